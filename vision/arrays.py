"""Names for the arrays that this package passes around."""

from typing import Any, TypeAlias

import numpy.typing as npt

Array: TypeAlias = npt.NDArray[Any]
Frame: TypeAlias = npt.NDArray[Any]  # height x width x 3, 8-bit BGR
