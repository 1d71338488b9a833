"""NumPy's integers and arrays as Python's own, which never overflow and which JSON can hold."""

from typing import Any

import numpy as np


def without_numpy(given: Any) -> Any:
    """Also within lists, tuples and the values of dicts."""
    if isinstance(given, np.integer | np.bool_):
        return given.item()
    if isinstance(given, np.ndarray):
        return [without_numpy(each) for each in given] if given.ndim else without_numpy(given[()])
    if type(given) in (list, tuple):
        return type(given)(map(without_numpy, given))
    if type(given) is dict:
        return {key: without_numpy(value) for key, value in given.items()}
    return given
