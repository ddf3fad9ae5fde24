from collections.abc import Sequence
from typing import Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from ._arguments import Effort
from ._generating import Order

__all__ = [
    "KINDS",
    "LEVELS",
    "STATUSES",
    "TECHNIQUES",
    "VERSION",
    "Answers",
    "Column",
    "Generator",
    "Sieve",
    "canonical",
    "check",
    "count",
    "equivalent",
    "explain",
    "keys",
    "picture",
    "rate",
    "read",
    "run",
    "solve",
    "step_pictures",
    "transform",
    "verify",
]

_Bytes: TypeAlias = NDArray[np.uint8]

VERSION: str
STATUSES: list[str]
LEVELS: list[str]
TECHNIQUES: list[str]
KINDS: list[str]

@final
class Column:
    def __new__(
        cls,
        parts: Sequence[_Bytes],
        offsets: _Bytes,
        nulls: _Bytes | None,
        width: int,
        size: int | None,
    ) -> Self: ...
    def __len__(self) -> int: ...
    def lines(self) -> list[str | None]: ...
    def flaws(self) -> int: ...

@final
class Answers:
    @property
    def statuses(self) -> bytes: ...
    @property
    def records(self) -> bytes: ...
    @property
    def errors(self) -> list[tuple[int, str]]: ...
    @property
    def grids(self) -> _Bytes: ...
    @property
    def padded(self) -> bool: ...

@final
class Generator:
    def __new__(cls, order: Order) -> Self: ...
    def attempts(self, start: int, stop: int, effort: Effort) -> list[str | None]: ...

@final
class Sieve:
    def __new__(cls, generator: Generator, repeats_allowed: bool) -> Self: ...
    def exclude(self, puzzles: Column, effort: Effort) -> None: ...
    def admit(self, attempts: Sequence[str | None], most: int) -> list[str]: ...
    def has_run_dry(self) -> bool: ...

def read(
    name: str,
    file: bytes | str,
    puzzle_column: str | None,
    solution_column: str | None,
    size: int | None,
) -> tuple[Column, Column, bytes]: ...
def solve(puzzles: Column, solver: str, first: bool, effort: Effort) -> Answers: ...
def count(puzzles: Column, solver: str, limit: int, effort: Effort) -> Answers: ...
def check(puzzles: Column, answers: Column, effort: Effort) -> Answers: ...
def rate(puzzles: Column, canonical: bool, deep: bool, effort: Effort) -> Answers: ...
def canonical(puzzles: Column, effort: Effort) -> Answers: ...
def equivalent(a: Column, b: Column, effort: Effort) -> Answers: ...
def transform(grids: Column, seed: int, effort: Effort) -> Answers: ...
def keys(puzzles: Column, with_solutions: bool, effort: Effort) -> Answers: ...
def verify(
    puzzles: Column, solutions: Column | None, against: Column | None, effort: Effort
) -> tuple[list[tuple[int, int, str, int | None]], int]: ...
def explain(puzzles: Column, most: int, deep: bool, effort: Effort) -> list[str]: ...
def picture(grid: str) -> str: ...
def step_pictures(puzzle: str, start: int, stop: int, deep: bool) -> list[str]: ...
def run(arguments: Sequence[str]) -> int: ...
