"""Open the hub's ports, start it, and serve it."""

import errno
import logging
import socket
from contextlib import ExitStack, suppress
from datetime import datetime
from pathlib import Path

from hub.devices.address import Address
from hub.errors import HubError, StorageError
from hub.inbox import Inbox
from hub.language.catalogue import Catalogue
from hub.runtime.app import App
from hub.settings import Settings, WebSettings
from hub.store.certificate import keep_fresh
from hub.store.folder import Folder
from web.server import Server, listen

SPARE_PORTS = 10


class ServedApp:
    """A hub with its ports open.

    It is running when its constructor returns. If that raises, all that it had opened is closed again.
    """

    def __init__(self, settings: Settings, catalogue: Catalogue, inbox: Inbox) -> None:
        with ExitStack() as opened:
            plain = opened.enter_context(_plain_listener(settings.web))
            secure = opened.enter_context(_secure_listener(settings.web))
            self.address = Address(settings.web.host, plain.getsockname()[1], secure.getsockname()[1])
            self._certificate = Folder(settings.data).certificate
            self.app = App(settings, self.address, catalogue, inbox, self._renew_certificate)
            opened.callback(self.app.close)
            listeners: dict[socket.socket, Path | None] = {plain: None}
            try:
                keep_fresh(self._certificate, self.app.latest_date)
                listeners[secure] = self._certificate
            except StorageError as error:
                secure.close()
                logging.warning("%s Until then no phone can be the camera.", error)
            self.server = Server(self.app.hub, listeners)
            opened.callback(self.server.close)
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    def _renew_certificate(self, now: datetime) -> None:
        """It may have been made under a wrong date."""
        if keep_fresh(self._certificate, now):
            self.server.reload_certificates()


def _plain_listener(web: WebSettings) -> socket.socket:
    try:
        return listen(web.host, web.port)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise HubError(f"Port {web.port} is in use. Stop what is using it, or choose another --port.") from error
        fix = "Check --host and --port."
        raise HubError(f"Cannot listen on {web.host}, port {web.port}: {error.strerror}. {fix}") from error


def _secure_listener(web: WebSettings) -> socket.socket:
    """The next free port will do in place of a busy one. It is the same after a restart, so a camera carries on."""
    for port in range(web.https_port, web.https_port + SPARE_PORTS) if web.port else ():
        with suppress(OSError, OverflowError):
            return listen(web.host, port)
    return listen(web.host, 0)
