"""`augment` and `check`, for training and evaluation."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from . import _native
from ._arguments import effort, seed_or_new
from ._forms import Outcome, form_of, paired
from ._grid import drawable


@dataclass(frozen=True, eq=False)
class Augmented:
    """Transformed puzzles, and their solutions if any were given.

    `status`, which is `ok` or `invalid`, is `None` for a single puzzle.
    """

    puzzles: Any
    solutions: Any
    status: Any
    errors: dict[int, str]


@dataclass(frozen=True)
class Check:
    """Whether an answer solves its puzzle, and its share of right cells: of all, and of blanks."""

    valid: bool
    accuracy: float
    blank_accuracy: float

    def __bool__(self) -> bool:
        return self.valid


@dataclass(frozen=True, eq=False)
class Checks:
    """A column for each field of `Check`. `status` is the puzzle's, as from `solve`."""

    valid: Any
    accuracy: Any
    blank_accuracy: Any
    status: Any
    errors: dict[int, str]

    def __bool__(self) -> bool:
        raise ValueError("a batch has an answer for each row, in `valid`")


def augment(
    puzzles: Any,
    solutions: Any = None,
    *,
    seed: int | None = None,
    size: int | None = None,
    threads: int | None = None,
) -> Augmented:
    """Gives each puzzle a random transformation, and its solution the same one.

    A row's transformation depends only on the seed and the row's index.
    """
    form, seed, spend = form_of(puzzles, size), seed_or_new(seed), effort(threads)
    stated = None if solutions is None else form_of(solutions, size, like=form)
    if stated is not None and (len(stated), stated.single) != (len(form), form.single):
        raise ValueError(f"give a solution for each puzzle, not {len(stated)} for {len(form)}")
    outcome = Outcome(form, _native.transform(form.column, seed, spend))
    present, moved = outcome.having("ok"), None
    if stated is not None:
        other = Outcome(stated, _native.transform(stated.column, seed, spend))
        unpaired = present & (other.records()["side"] != outcome.records()["side"])
        for row in np.flatnonzero(unpaired).tolist():
            cause = other.errors.get(row, "its size is not the puzzle's")
            outcome.errors[row] = f"the solution cannot be read: {cause}"
        outcome.codes = np.where(unpaired, _native.STATUSES.index("invalid"), outcome.codes)
        present = outcome.require("ok")
        moved = other.grids(present)
    grids = outcome.grids(outcome.require("ok"))
    status = None if form.single else outcome.status()
    return Augmented(drawable(grids), drawable(moved), status, outcome.errors)


def check(
    puzzles: Any,
    answers: Any,
    *,
    size: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Any:
    """Marks one proposed answer, as a `Check`; for a batch, `Checks`.

    Any solution of a puzzle is valid, and a wrong answer is compared with the nearest one. An
    answer that cannot be read scores zero. A single puzzle pairs with each of many answers.
    """
    asked = form_of(puzzles, size)
    given = form_of(answers, size, like=asked)
    form = paired(asked, given, "puzzles and answers")
    outcome = Outcome(form, _native.check(asked.column, given.column, effort(threads, timeout)))
    records = outcome.records()
    marked, valid = records["marked"], records["valid"]
    accuracy, blank_accuracy = records["accuracy"], records["blank_accuracy"]
    if form.single:
        if not marked[0]:
            outcome.require()
        return Check(bool(valid[0]), float(accuracy[0]), float(blank_accuracy[0]))
    return Checks(
        form.numbers(valid),
        form.numbers(accuracy, marked),
        form.numbers(blank_accuracy, marked),
        outcome.status(),
        outcome.errors,
    )
