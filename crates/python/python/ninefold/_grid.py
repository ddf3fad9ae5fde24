"""A grid that a notebook draws."""

from typing import Any, Self

from . import _native
from ._forms import one_line


def framed(svg: str, width: int = 360) -> str:
    """Gives a picture a size, since it would otherwise fill the page."""
    return svg.replace("<svg ", f'<svg width="{width}" height="{width}" ', 1)


class Grid(str):
    """A puzzle or a solution on one line: a string that a notebook displays as a picture.

    It is made from one grid in any form.
    """

    __slots__ = ()

    def __new__(cls, grid: Any, *, size: int | None = None) -> Self:
        return super().__new__(cls, one_line(grid, size))

    def __reduce__(self) -> tuple[Any, ...]:
        return grid_of, (str(self),)

    def svg(self) -> str:
        """The grid as an SVG document."""
        return framed(_native.picture(self))

    def _repr_svg_(self) -> str:
        return self.svg()


def grid_of(line: str) -> Grid:
    """A line that the engine wrote, which needs no second reading."""
    return str.__new__(Grid, line)


def drawable(result: Any) -> Any:
    """A result that is one grid as a string becomes a `Grid`."""
    return grid_of(result) if type(result) is str else result
