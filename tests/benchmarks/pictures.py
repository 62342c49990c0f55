"""Peak memory of a hub that is sent a picture of each kind at the limit, beside one sent a small one. Linux only."""

import io
import math
import re
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from hub.api.tray import PHOTO
from tests.support.hubs import BARE, ROOT, Hub
from vision.capture.pictures import MOST_MEGAPIXELS

THROW = Image.open(ROOT / "tests/fixtures/throw.jpg")
TURNED = Image.Exif()
TURNED[0x0112] = 3
KINDS = {
    "JPEG": ("RGB", "JPEG", {}),
    "progressive JPEG": ("RGB", "JPEG", {"progressive": True}),
    "progressive CMYK JPEG": ("CMYK", "JPEG", {"progressive": True, "quality": 50}),
    "PNG, turned, with alpha": ("RGBA", "PNG", {"exif": TURNED, "compress_level": 1}),
    "GIF": ("L", "GIF", {}),
    "WebP": ("RGB", "WEBP", {"method": 0}),
    "lossless WebP with alpha": ("RGBA", "WEBP", {"lossless": True, "method": 0, "quality": 0}),
    "AVIF": ("RGB", "AVIF", {"speed": 10}),
    "AVIF, 4:4:4, with alpha": ("RGBA", "AVIF", {"speed": 10, "subsampling": "4:4:4"}),
    "compressed TIFF": ("RGB", "TIFF", {"compression": "tiff_adobe_deflate"}),
    "compressed TIFF of one strip": ("RGB", "TIFF", {"compression": "tiff_adobe_deflate", "strip_size": 2**30}),
}


def saved(megapixels, mode, kind, options):
    zoom = math.sqrt(megapixels * 10**6 / (THROW.width * THROW.height))
    size = int(THROW.width * zoom), int(THROW.height * zoom)
    image = THROW.convert(mode).resize(size, Image.Resampling.NEAREST)
    if mode == "RGBA":
        image.putpixel((0, 0), (0, 0, 0, 0))
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def peak(content):
    assert len(content) <= PHOTO.most_bytes
    with TemporaryDirectory() as folder, Hub(Path(folder) / "data", *BARE) as hub:
        hub.act("start", game="dice", players=["Ana", "Ben"], options={"first_seat": 1})
        _, answer = hub.send("/api/photo", content)
        status = Path(f"/proc/{hub.process.pid}/status").read_text()
    return f"{int(re.search(r'VmHWM:.*?([0-9]+)', status)[1]) * 1024 / 1e6:.0f} MB; {answer}"


warnings.simplefilter("ignore", Image.DecompressionBombWarning)
print("a small JPEG:", peak(saved(0.2, *KINDS["JPEG"])))
for name, way in KINDS.items():
    print(f"{name}, {MOST_MEGAPIXELS} megapixels:", peak(saved(MOST_MEGAPIXELS, *way)), flush=True)
