"""`generate`."""

from collections.abc import Iterable
from numbers import Real
from typing import Any, NamedTuple, TypeAlias, TypedDict, Unpack, overload

from . import _native
from ._arguments import effort, kinds, seed_or_new, side, whole
from ._errors import TooFewPuzzles
from ._forms import form_of
from ._grid import Grid, grid_of

Span: TypeAlias = str | float | tuple[float | None, float | None]

MAX_PUZZLES = 2**40


class Wanted(TypedDict, total=False):
    """The keywords that say which puzzles to generate."""

    level: str | None
    rating: Span | None
    technique: str | None
    clues: Span | None
    symmetry: str | None
    minimal: bool
    pattern: str | None
    size: int | None
    seed: int | None
    scale: str
    once: bool


class Order(NamedTuple):
    """The same, as the engine takes them."""

    level: str | None
    rating: str | None
    technique: str | None
    clues: str | None
    symmetry: str | None
    minimal: bool
    pattern: str | None
    size: int | None
    seed: int
    scale: str
    once: bool


def order_of(wanted: Wanted) -> Order:
    for name, value in wanted.items():
        if name not in Order._fields:
            raise TypeError(f"generate() got an unexpected keyword argument {name!r}")
        is_word = name in ("level", "technique", "symmetry", "pattern", "scale")
        if is_word and not isinstance(value, str | None):
            raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    return Order(
        wanted.get("level"),
        _written("rating", wanted.get("rating")),
        wanted.get("technique"),
        _written("clues", wanted.get("clues")),
        wanted.get("symmetry"),
        bool(wanted.get("minimal")),
        wanted.get("pattern"),
        side(wanted.get("size")),
        seed_or_new(wanted.get("seed")),
        wanted.get("scale") or "se",
        bool(wanted.get("once")),
    )


def _written(name: str, span: Any) -> str | None:
    """A range as the command line writes it, from that, one value or `(low, high)`."""
    if span is None or isinstance(span, str):
        return span
    ends = list(span) if isinstance(span, tuple | list) else [span]
    if len(ends) not in (1, 2) or not all(end is None or isinstance(end, Real) for end in ends):
        raise TypeError(f"{name} must be a number or a pair (low, high), not {span!r}")
    return "..".join("" if end is None else f"{float(end):g}" for end in (ends[0], ends[-1]))


def run_of(order: Order, count: int, allow: str | Iterable[str]) -> _native.Run:
    allowed = set(kinds(allow))
    if allowed - {"equivalent"}:
        raise ValueError("generate can allow only 'equivalent'")
    return _native.Run(order, count, bool(allowed))


def raise_if_short(run: _native.Run, wanted: int, puzzles: list[str]) -> None:
    if cause := run.shortfall():
        raise TooFewPuzzles(f"made {run.made()} of {wanted}: {cause}", puzzles)


@overload
def generate(
    n: None = None,
    *,
    exclude: Any = ...,
    allow: str | Iterable[str] = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **wanted: Unpack[Wanted],
) -> Grid: ...
@overload
def generate(
    n: int,
    *,
    exclude: Any = ...,
    allow: str | Iterable[str] = ...,
    timeout: float | None = ...,
    threads: int | None = ...,
    **wanted: Unpack[Wanted],
) -> list[str]: ...
def generate(
    n: int | None = None,
    *,
    exclude: Any = None,
    allow: str | Iterable[str] = (),
    timeout: float | None = None,
    threads: int | None = None,
    **wanted: Unpack[Wanted],
) -> Grid | list[str]:
    """A puzzle with one solution; with `n`, a list of that many, no two equivalent.

    `scale`, `level`, `rating`, `technique`, `once`, `clues`, `symmetry`, `minimal`, `pattern`,
    `size` and `seed` are the command line's, and a seed gives the same puzzles there. A range is
    `(low, high)`, with both ends included. Nothing made is equivalent to a puzzle in `exclude`. It
    raises `TooFewPuzzles` if `timeout` ends the run, or a small size runs out.
    """
    count = 1 if n is None else whole("n", n, 0, MAX_PUZZLES)
    order, spend = order_of(wanted), effort(threads, timeout)
    run = run_of(order, count, allow)
    if exclude is not None:
        run.exclude(form_of(exclude, order.size).column, spend)
    puzzles = run.make(spend)
    raise_if_short(run, count, puzzles)
    return grid_of(puzzles[0]) if n is None else puzzles
