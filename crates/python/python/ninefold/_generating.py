"""`generate`."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from datetime import timedelta
from numbers import Real
from typing import Any, NamedTuple, TypeAlias, TypedDict, Unpack, overload

from . import _native
from ._arguments import Effort, effort, kinds, seed_or_new, side, whole
from ._errors import TooFewPuzzles
from ._forms import form_of
from ._grid import Grid, grid_of

Span: TypeAlias = str | float | tuple[float | None, float | None]
Attempts: TypeAlias = list[str | None]

MAX_PUZZLES = 2**40
_LARGEST_ROUND = 1 << 16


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


class Order(NamedTuple):
    """The same, as the engine takes them."""

    level: str | None
    rating: tuple[str, str] | None
    technique: str | None
    clues: tuple[int, int] | None
    symmetry: str | None
    minimal: bool
    pattern: str | None
    size: int | None
    seed: int


def order_of(wanted: Wanted) -> Order:
    for name, value in wanted.items():
        if name not in Order._fields:
            raise TypeError(f"generate() got an unexpected keyword argument {name!r}")
        is_word = name in ("level", "technique", "symmetry", "pattern")
        if is_word and not isinstance(value, str | None):
            raise TypeError(f"{name} must be a string, not {type(value).__name__}")
    rating = _ends("rating", wanted.get("rating"), 20)
    clues = _ends("clues", wanted.get("clues"), 625)
    if clues and not all(end.is_integer() and 0 <= end < 2**31 for end in clues):
        raise ValueError(f"clues must be whole numbers of cells, not {wanted['clues']!r}")
    return Order(
        wanted.get("level"),
        rating and (f"{rating[0]:g}", f"{rating[1]:g}"),
        wanted.get("technique"),
        clues and (int(clues[0]), int(clues[1])),
        wanted.get("symmetry"),
        bool(wanted.get("minimal")),
        wanted.get("pattern"),
        side(wanted.get("size")),
        seed_or_new(wanted.get("seed")),
    )


def _ends(name: str, span: Any, most: float) -> tuple[float, float] | None:
    """Reads `(LOW, HIGH)` or `"LOW..HIGH"`, inclusive and with either end open; or one value."""
    if span is None:
        return None
    if isinstance(span, str):
        try:
            ends = [float(end) if end.strip() else None for end in re.split(r"\.\.=?|-", span)]
        except ValueError:
            raise ValueError(f"{name} must be written LOW..HIGH, not {span!r}") from None
    else:
        ends = list(span) if isinstance(span, tuple | list) else [span]
    if len(ends) not in (1, 2) or not all(end is None or isinstance(end, Real) for end in ends):
        raise TypeError(f"{name} must be a number or a pair (low, high), not {span!r}")
    low, high = float(ends[0] or 0), float(most if ends[-1] is None else ends[-1])
    if low > high:
        raise ValueError(f"the low end of {name} is above the high end")
    return low, high


def sieve_for(generator: _native.Generator, allow: str | Iterable[str]) -> _native.Sieve:
    allowed = set(kinds(allow))
    if allowed - {"equivalent"}:
        raise ValueError("generate can allow only 'equivalent'")
    return _native.Sieve(generator, bool(allowed))


def _ranges(wanted: int, least: int) -> Iterator[tuple[int, int]]:
    """Attempts up to the number wanted, and then a little at a time to make up for repeats."""
    start = 0
    while True:
        stop = start + min(max(wanted - start, start // 8, least), _LARGEST_ROUND)
        yield start, stop
        start = stop


def sift(sieve: _native.Sieve, rounds: Iterator[Attempts], wanted: int) -> Iterator[list[str]]:
    """The new puzzles of each round, until there are enough. The rounds end if time runs out."""
    made = 0
    while made < wanted:
        attempts = None if sieve.has_run_dry() else next(rounds, None)
        if attempts is None:
            cause = "no new class of puzzle turns up; allow='equivalent' permits repeats"
            cause = cause if made else "no such puzzle turns up"
            cause = cause if sieve.has_run_dry() else "out of time"
            raise TooFewPuzzles(f"made {made} of {wanted}: {cause}")
        puzzles = sieve.admit(attempts, wanted - made)
        made += len(puzzles)
        yield puzzles


def gather(rounds: Iterator[list[str]]) -> list[str]:
    puzzles: list[str] = []
    try:
        for new in rounds:
            puzzles += new
    except TooFewPuzzles as error:
        error.puzzles = puzzles
        raise
    return puzzles


def _rounds(generator: _native.Generator, wanted: int, spend: Effort) -> Iterator[Attempts]:
    began, threads = time.monotonic(), spend.threads or os.cpu_count() or 1
    for start, stop in _ranges(wanted, 1 if wanted == 1 else threads):
        left = spend.timeout
        if left is not None:
            left = max(left - timedelta(seconds=time.monotonic() - began), timedelta(0))
        attempts = generator.attempts(start, stop, spend._replace(timeout=left))
        yield attempts
        if len(attempts) < stop - start:
            return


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

    `level`, `rating`, `technique`, `clues`, `symmetry`, `minimal`, `pattern`, `size` and `seed` are
    the command line's, and a seed gives the same puzzles there. A range is `(low, high)`, with both
    ends included. Nothing made is equivalent to a puzzle in `exclude`. It raises `TooFewPuzzles` if
    `timeout` ends the run, or a small size runs out.
    """
    count = 1 if n is None else whole("n", n, 0, MAX_PUZZLES)
    order, spend = order_of(wanted), effort(threads, timeout)
    generator = _native.Generator(order)
    sieve = sieve_for(generator, allow)
    if exclude is not None:
        sieve.exclude(form_of(exclude, order.size).column, spend)
    puzzles = gather(sift(sieve, _rounds(generator, count, spend), count))
    return grid_of(puzzles[0]) if n is None else puzzles
