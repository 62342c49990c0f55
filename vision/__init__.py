"""Cameras in, readings out. Frames never leave this package, only readings and JPEG bytes."""

import os

# On Windows, opening a camera takes many seconds unless this is set before cv2 is loaded.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")
