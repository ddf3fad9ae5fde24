"""`verify`."""

import json
import os
import re
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, TypeAlias

import numpy as np

from . import _native
from ._arguments import effort, kinds, side
from ._forms import form_of
from ._forms.arrays import OneHot

# What a row can be by itself, or beside earlier rows: a kind's index, or the last for no problem.
STATES = [*_native.KINDS, "ok"]
OK, LEAKED = STATES.index("ok"), STATES.index("leaked")

# How each input was read, as in the command line's JSON.
Readings: TypeAlias = list[dict[str, Any]]

# A folder, a pattern or an extension after a word.
_NAME = re.compile(r"[A-Za-z]{2}.*[/\\*]|[/\\*].*[A-Za-z]{2}|\.[A-Za-z][A-Za-z0-9]{1,9}$")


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
        """Whether no row has a problem but allowed ones, and all of `against` could be read."""
        against: Readings = getattr(self, "against", [])
        return self.kept == self.rows and not any(it["unreadable"] for it in against)


def warn_of_gaps(files: Readings, against: Readings) -> None:
    """Tells the caller of `verify` what the audit did not look at."""
    for it in files + against:
        for name in it["unexamined"]:
            message = f"{it['file']}: {name!r} holds grids too, and was not examined"
            warnings.warn(message, stacklevel=3)
    for it in against:
        if it["unreadable"]:
            message = f"unreadable rows of `against` may hide a leak: {it['first_unreadable']}"
            warnings.warn(message, stacklevel=3)


@dataclass(frozen=True, eq=False)
class Report(Totals):
    """An audit's counts, and a column for each fact about a row.

    `status` is `ok` or the row's own kind of problem; `leaked` stands beside it. `copy_of` is the
    earlier row that a copy repeats, and `leak_of` the row of `against` that a leak matches, or its
    line in a file. `keep` is true for the rows with no problem but allowed ones.

    `files` and `against` say how each input was read: its `rows`, those `unreadable`, its
    `puzzle_column` and `solution_column`, the `encodings` inferred, and the fields `unexamined`.
    """

    status: Any = field(repr=False)
    leaked: Any = field(repr=False)
    keep: Any = field(repr=False)
    copy_of: Any = field(repr=False)
    leak_of: Any = field(repr=False)
    errors: dict[int, str] = field(repr=False)
    files: Readings = field(default_factory=list, repr=False)
    against: Readings = field(default_factory=list, repr=False)


def totals_of(report: Mapping[str, Any]) -> dict[str, Any]:
    return {it.name: report[it.name] for it in fields(Totals)}


def _paths(given: Any, size: int | None) -> list[str]:
    """The paths that an argument names. A string that is no grid and has a path's look is one."""

    def is_path(it: object) -> bool:
        if not isinstance(it, str):
            return isinstance(it, os.PathLike)
        looks = "\n" not in it and len(it) < 4096 and (os.path.exists(it) or _NAME.search(it))
        return bool(looks) and form_of(it, size).column.lines() == [None]

    items = given if isinstance(given, list | tuple) else [given]
    return [os.fsdecode(it) for it in items] if all(map(is_path, items)) else []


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

    `puzzles` may be a file, a folder or a pattern, and `against` one or a list of them. The kinds
    in `allow` are counted, but neither fail the audit nor drop a row.
    """
    allowed, spend, size = kinds(allow), effort(threads, timeout), side(size)
    stated = None
    if not isinstance(puzzles, list | tuple) and (paths := _paths(puzzles, size)):
        column, stated, _ = _native.read_file(paths[0], paths[0], (None, None), size, False)
        # The results for a file are arrays.
        form = form_of(np.empty((0, 81), np.uint8))
    else:
        paths, form = [], form_of(puzzles, size)
        column = form.column
    if solutions is not None:
        stated = form_of(solutions, size, like=form).column
    if stated is not None and len(stated) != len(column):
        raise ValueError(f"give a solution for each puzzle, not {len(stated)} for {len(column)}")
    other: _native.Column | tuple[list[str], int | None] | None = None
    if against is not None:
        others = _paths(against, size)
        other = (others, size) if others else form_of(against, size).column
    text, findings, kept = _native.verify(column, stated, other, allowed, spend)
    report = json.loads(text)
    for it in report["files"]:
        it["file"] = paths[0] if paths else it["file"]
        if isinstance(form, OneHot):
            it["encodings"] = [f"one-hot, channels {'first' if form.layout[2] else 'last'}"]

    states, errors = np.full(len(column), OK, np.uint8), dict[int, str]()
    copy_of, leak_of = np.full((2, len(column)), -1, np.int64)
    for row, kind, cause, match in findings:
        errors[row] = f"{errors[row]}; {cause}" if row in errors else cause
        if kind != LEAKED:
            states[row] = kind
        if match is not None:
            (leak_of if kind == LEAKED else copy_of)[row] = match
    leaked = leak_of >= 0
    warn_of_gaps(report["files"], report["against"])
    return Report(
        **totals_of(report),
        status=form.labels(states, STATES),
        leaked=form.numbers(leaked),
        keep=form.numbers(np.frombuffer(kept, np.bool_)),
        copy_of=form.numbers(copy_of, copy_of >= 0),
        leak_of=form.numbers(leak_of, leaked),
        errors=errors,
        files=report["files"],
        against=report["against"],
    )
