"""The certificate that the hub makes for itself, since a browser lends its camera only to an https page."""

import ssl
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID

from hub.files import write_whole

NAME = "mafia-hub.local"
LIFE = timedelta(days=800)  # Apple's devices take none that lasts longer than 825
SLACK = timedelta(days=30)


def keep_fresh(file: Path, now: datetime) -> bool:
    """Make it anew if it is damaged, near its end or not valid yet, and say whether that was needed.

    Otherwise it is kept, so that a phone need accept it only once.
    """
    now = now.astimezone(UTC)
    with suppress(Exception):  # damage raises classes of the library's own, which share no base
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(file, password="")  # as the server will
        certificate = x509.load_pem_x509_certificate(file.read_bytes())
        certificate.verify_directly_issued_by(certificate)
        if certificate.not_valid_before_utc < now < certificate.not_valid_after_utc - SLACK:
            return False
    write_whole(file, _made(now - SLACK))
    return True


def _made(start: datetime) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, NAME)])
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number(), start, start + LIFE)
        .add_extension(x509.SubjectAlternativeName([x509.DNSName(NAME)]), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + certificate.public_bytes(pem)
