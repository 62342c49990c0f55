"""Names for the arrays that this package passes around."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy.typing as npt

Array: TypeAlias = npt.NDArray[Any]
Frame: TypeAlias = npt.NDArray[Any]  # height x width x 3, 8-bit BGR
Shot: TypeAlias = tuple[Callable[[], Frame], float]  # a way to fetch a frame of a film, and its time there
