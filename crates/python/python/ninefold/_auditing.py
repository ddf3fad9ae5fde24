"""`verify`."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

import numpy as np

from . import _native
from ._arguments import effort, kinds
from ._forms import form_of

# What a row can be by itself, or beside earlier rows: a kind's index, or the last for no problem.
STATES = [*_native.KINDS, "ok"]
OK, LEAKED = STATES.index("ok"), STATES.index("leaked")


@dataclass(frozen=True, eq=False)
class Totals:
    """The counts of an audit, as in the command line's JSON."""

    rows: int
    ok: int
    kept: int
    problems: dict[str, int]
    shared_solutions: int

    @property
    def passed(self) -> bool:
        """Whether no row has a problem but allowed ones."""
        return self.kept == self.rows


@dataclass(frozen=True, eq=False)
class Report(Totals):
    """An audit's counts, and a column for each fact about a row.

    `status` is `ok` or the row's own kind of problem; `leaked` stands beside it. `copy_of` is the
    earlier row that a copy repeats, and `leak_of` the row of `against` that a leak matches. `keep`
    is true for the rows with no problem but allowed ones.
    """

    status: Any = field(repr=False)
    leaked: Any = field(repr=False)
    keep: Any = field(repr=False)
    copy_of: Any = field(repr=False)
    leak_of: Any = field(repr=False)
    errors: dict[int, str] = field(repr=False)


def totals_of(report: Mapping[str, Any]) -> dict[str, Any]:
    return {it.name: report[it.name] for it in fields(Totals)}


def verify(
    puzzles: Any,
    solutions: Any = None,
    *,
    against: Any = None,
    allow: str | Iterable[str] = (),
    size: int | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Report:
    """Audits a dataset: improper puzzles, wrong solutions, copies, and leaks from `against`.

    The kinds in `allow` are counted, but neither fail the audit nor drop a row.
    """
    form, allowed, spend = form_of(puzzles, size), kinds(allow), effort(threads, timeout)
    stated = None if solutions is None else form_of(solutions, size, like=form).column
    if stated is not None and len(stated) != len(form):
        raise ValueError(f"give a solution for each puzzle, not {len(stated)} for {len(form)}")
    other = None if against is None else form_of(against, size).column
    report, findings, kept = _native.verify(form.column, stated, other, allowed, spend)

    states, errors = np.full(len(form), OK, np.uint8), dict[int, str]()
    copy_of, leak_of = np.full((2, len(form)), -1, np.int64)
    for row, kind, cause, match in findings:
        errors[row] = f"{errors[row]}; {cause}" if row in errors else cause
        if kind != LEAKED:
            states[row] = kind
        if match is not None:
            (leak_of if kind == LEAKED else copy_of)[row] = match
    leaked = leak_of >= 0
    return Report(
        **totals_of(json.loads(report)),
        status=form.labels(states, STATES),
        leaked=form.numbers(leaked),
        keep=form.numbers(np.frombuffer(kept, np.bool_)),
        copy_of=form.numbers(copy_of, copy_of >= 0),
        leak_of=form.numbers(leak_of, leaked),
        errors=errors,
    )
