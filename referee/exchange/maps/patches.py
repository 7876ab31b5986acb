"""Patches of pixels that touch each other."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage


def numbered(marked: NDArray[Any]) -> NDArray[np.int32]:
    """Each marked pixel gets the number of its patch, from 1, and any other 0."""
    numbers = np.zeros(marked.shape, np.int32)
    ndimage.label(marked, output=numbers)
    return numbers
