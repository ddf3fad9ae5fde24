"""Tells what a Python list holds: one grid or many, as text, as cells or one-hot."""

from typing import Any

import numpy as np

from .arrays import numeric_form
from .base import Array, Form, sides
from .lists import Nested, Strings, Unpacked, is_sequence

_MAX_SIDE = 25


def list_form(items: Any, size: int | None, like: Form | None) -> Form:
    """A list that may be one grid, or a batch."""
    first = next((it for it in items if it is not None), None)
    if not is_sequence(first):
        is_grid = 1 < len(items) <= _MAX_SIDE**2 and _are_cells(items)
        return Nested([items], size, single=True) if is_grid else rows_form(items, size, like)
    # The shapes that may be one one-hot grid, such as (81, 9) and (9, 9, 10).
    shape = (len(items), *_shape(first))
    is_flat = len(shape) == 2 and any(shape in [(n * n, n), (n * n, n + 1)] for n in sides(size))
    if is_flat or (len(shape) == 3 and max(shape) <= _MAX_SIDE + 1):
        array = _regular(items)
        if array is not None and array.max() == 1:
            return Unpacked(numeric_form(array, size, like))
    if _is_square(items, size):
        return Nested([items], size, single=True)
    return rows_form(items, size, like)


def rows_form(rows: Any, size: int | None, like: Form | None = None) -> Form:
    """A batch. The first row that could be a grid decides between text, cells and one-hot."""
    first = next((it for it in rows if isinstance(it, str | bytes) or is_sequence(it)), None)
    if first is None and any(it is not None and str(it) not in ("nan", "<NA>") for it in rows):
        kind = type(next(it for it in rows if it is not None)).__name__
        raise TypeError(f"each of these {len(rows)} rows must be a string or a list, not {kind}")
    if not is_sequence(first):
        return Strings(rows, size)
    shape = _shape(first)
    is_one_hot = len(shape) > 2 or (len(shape) == 2 and shape[0] in (n * n for n in sides(size)))
    if not is_one_hot or shape == (16, 16):
        return Nested(rows, size)
    # A row of another shape has every channel set, which makes it invalid.
    bad, arrays = np.ones(shape, np.bool_), map(_regular, rows)
    stacked = np.stack([bad if it is None or it.shape != shape else it for it in arrays])
    return Unpacked(numeric_form(stacked, size, like, batch=True))


def _shape(value: Any) -> tuple[int, ...]:
    """The lengths along the first items, which end even if a list holds itself."""
    shape: list[int] = []
    while len(shape) < 4 and is_sequence(value) and len(value):
        shape.append(len(value))
        value = value[0]
    return tuple(shape)


def _regular(items: Any) -> Array | None:
    try:
        array = np.asarray(items)
    except ValueError:
        return None
    return array if array.dtype.kind in "iufb" and array.size else None


def _is_cell(value: object) -> bool:
    return isinstance(value, int | np.integer) or (isinstance(value, str) and len(value) < 2)


def _are_cells(values: Any) -> bool:
    """Whether most of these are cells. A blank may be `None`."""
    given = [it for it in values if it is not None]
    return 2 * sum(map(_is_cell, given)) > len(given) and any(str(it) for it in given)


def _is_square(items: Any, size: int | None) -> bool:
    """Whether the lists are the lines of one grid, sound or not, and not a grid each."""
    if len(items) > _MAX_SIDE + 1 or any(len(_shape(it)) > 1 for it in items):
        return False
    lines = [it for it in items if is_sequence(it)]
    length = sorted(map(len, lines))[len(lines) // 2]
    if length == len(items) == 16 and size is None:
        cells = [cell for line in lines for cell in line if isinstance(cell, int | np.integer)]
        return not any(cells) or bool(max(cells) > 4)
    return length in sides(size) and length not in [it * it for it in sides(size)]
