"""`verify` across partitions.

Each partition is examined alone, and each row becomes a small entry under the digest of its
canonical form. A shuffle on that key brings every class of equivalent puzzles to one task, which
finds its copies and leaks.
"""

import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import dask.dataframe as dd
import numpy as np
import pandas as pd
from dask.delayed import delayed

from .. import _native
from .._arguments import Effort, effort, kinds, side
from .._auditing import LEAKED, OK, STATES, Totals, kept_rows, problems_of
from ._cluster import connected
from ._partitions import Folder, Reading, partitions, read

# How many findings of each kind a report lists.
LISTED = 1000

_DUPLICATE, _EQUIVALENT, _UNDECIDED = map(STATES.index, ("duplicate", "equivalent", "undecided"))
# The states of entries that are not audited rows.
_AGAINST, _SOLUTION, _AGAINST_SOLUTION = range(OK + 1, OK + 4)

# A row's place is its partition above its line, so that places sort as the rows do.
_LINE_BITS = 40
_NOWHERE = np.iinfo(np.int64).max

_CLASS = ["class_high", "class_low"]
_KEYS = np.dtype([(name, "<i8") for name in (*_CLASS, "exact", "solution_high", "solution_low")])


@dataclass(frozen=True, eq=False)
class Report(Totals):
    """An audit's counts, and the first thousand findings of each kind, in the order of the rows.

    `findings` has the columns `file`, `line`, `kind` and `cause`.
    """

    findings: pd.DataFrame = field(repr=False)


@dataclass
class _Tally:
    """What some classes add to a report."""

    counts: Counter[str | int]
    findings: pd.DataFrame


def _entries(high: Any, low: Any, exact: Any, place: Any, state: Any, cause: Any) -> pd.DataFrame:
    columns = {"class_high": high, "class_low": low, "exact": exact, "place": place}
    frame = pd.DataFrame({**columns, "state": state, "cause": cause})
    return frame.astype(dict.fromkeys(columns, "int64") | {"state": "uint8", "cause": "string"})


def _examine(
    part: Any, index: int, audited: bool, has_against: bool, reading: Reading, spend: Effort
) -> pd.DataFrame:
    """The entries of one partition."""
    rows = read(part, reading)
    place = rows.lines.astype(np.int64) + (index << _LINE_BITS)
    state = np.full(len(place), OK if audited else _AGAINST, np.uint8)
    cause = np.full(len(place), None, object)
    if audited:
        findings, _ = _native.verify(rows.puzzles, rows.solutions, None, spend)
        for row, kind, words, match in findings:
            # Copies are judged after the shuffle, when the earlier partitions are known.
            if match is None:
                state[row], cause[row] = kind, words
    answers = _native.keys(rows.puzzles, has_against, spend)
    keys, codes = np.frombuffer(answers.records, _KEYS), np.frombuffer(answers.statuses, np.uint8)
    readable = codes != _native.STATUSES.index("invalid")
    # An unreadable row has no class. Its place keeps it apart, and spreads such rows evenly.
    high = np.where(readable, keys["class_high"], place)
    entries = _entries(high, keys["class_low"], keys["exact"], place, state, cause)
    solved = keys[codes == _native.STATUSES.index("unique")]
    role = _SOLUTION if audited else _AGAINST_SOLUTION
    solutions = _entries(solved["solution_high"], solved["solution_low"], 0, 0, role, None)
    return pd.concat([entries if audited else entries[readable], solutions], ignore_index=True)


def _first(places: Any, among: Any, groups: Any) -> Any:
    """For each entry, the least place in its group, of those that `among` marks."""
    least = np.full(len(places), _NOWHERE)
    np.minimum.at(least, groups[among], places[among])
    return least[groups]


def _match(entries: pd.DataFrame, allowed: list[str]) -> _Tally:
    """Finds the copies and leaks among entries that hold the whole of each class."""
    state, place = entries["state"].to_numpy(copy=True), entries["place"].to_numpy()
    classes = entries.groupby(_CLASS, sort=False).ngroup().to_numpy()
    equals = entries.groupby([*_CLASS, "exact"], sort=False).ngroup().to_numpy()
    audited, against = state <= OK, state == _AGAINST

    same, like = _first(place, audited, equals), _first(place, audited, classes)
    copy_of = np.where(same < place, same, like)
    copied = np.isin(state, (OK, _UNDECIDED)) & (copy_of < place)
    state[copied] = np.where(same < place, _DUPLICATE, _EQUIVALENT)[copied]
    same, like = _first(place, against, equals), _first(place, against, classes)
    leaked = audited & (like != _NOWHERE)
    shared = (state == _SOLUTION) & (_first(place, state == _AGAINST_SOLUTION, classes) != _NOWHERE)

    counts = Counter[str | int](dict(enumerate(np.bincount(state[audited]).tolist())))
    counts[LEAKED], counts["rows"] = int(leaked.sum()), int(audited.sum())
    counts["ok"] = int(kept_rows(state, leaked, []).sum())
    counts["kept"] = int(kept_rows(state, leaked, allowed).sum())
    counts["shared"] = int(shared.sum())

    relation = np.where(state == _DUPLICATE, "duplicate of ", "equivalent to ")[copied]
    own = entries[["place", "cause"]].assign(kind=state, match=np.where(copied, copy_of, -1))
    own.loc[copied, "cause"] = relation
    leaks = own[leaked].assign(
        kind=LEAKED,
        match=np.where(same != _NOWHERE, same, like)[leaked],
        cause=np.where(same[leaked] != _NOWHERE, "leaked: the same as ", "leaked: equivalent to "),
    )
    return _Tally(counts, _in_order([own[state < OK], leaks]))


def _in_order(findings: list[pd.DataFrame]) -> pd.DataFrame:
    typed = [it.astype({"kind": "uint8", "cause": "string"}) for it in findings]
    # A row's leak comes after its own problem.
    ranked = pd.concat(typed).assign(leak=lambda it: it["kind"] == LEAKED)
    return ranked.sort_values(["place", "leak"], ignore_index=True).drop(columns="leak")


def _in_words(findings: pd.DataFrame, names: tuple[str, ...]) -> pd.DataFrame:
    def where(places: Any) -> tuple[Any, Any]:
        files = pd.Series(np.array(names, object)[places >> _LINE_BITS], dtype="string")
        return files, pd.Series(places & ((1 << _LINE_BITS) - 1))

    findings = findings.reset_index(drop=True)
    (file, line), match = where(findings["place"].to_numpy()), findings["match"].to_numpy()
    other_file, other_line = where(np.maximum(match, 0))
    other = (other_file + ":" + other_line.astype("string")).where(match >= 0, "")
    kind = pd.Series(np.array(STATES)[findings["kind"].to_numpy()], dtype="string")
    cause = findings["cause"] + other
    return pd.DataFrame({"file": file, "line": line, "kind": kind, "cause": cause})


def _judge(
    entries: pd.DataFrame, index: int, allowed: list[str], names: Any, folder: Folder | None
) -> _Tally:
    tally = _match(entries, allowed)
    if folder is not None:
        folder.write(index, _in_words(tally.findings, names))
    return _merge(tally)


def _merge(*tallies: _Tally) -> _Tally:
    findings = _in_order([tally.findings for tally in tallies])
    counts = sum((tally.counts for tally in tallies), Counter[str | int]())
    return _Tally(counts, findings.groupby("kind").head(LISTED))


def verify(
    source: Any,
    *,
    against: Any = None,
    allow: str | Iterable[str] = (),
    output: str | os.PathLike[str] | None = None,
    puzzle_column: str | None = None,
    solution_column: str | None = None,
    size: int | None = None,
    timeout: float | None = None,
    client: Any = None,
) -> Report:
    """Audits a partitioned dataset, with copies and leaks across all partitions.

    `source` and `against` are each a path, a folder, a glob, a list of these or a Dask DataFrame.
    `output` names a new folder for every finding, as Parquet.
    """
    allowed, spend = kinds(allow), effort(1, timeout)
    reading = Reading(puzzle_column, solution_column, side(size))
    other = Reading(puzzle_column, None, reading.size)
    parts = [(*it, True, reading) for it in partitions(source, reading, "source")]
    if against is not None:
        parts += [(*it, False, other) for it in partitions(against, other, "against")]
    names = tuple(name for name, *_ in parts)
    folder = None if output is None else Folder.create(output)

    examined = [
        delayed(_examine)(part, index, audited, against is not None, how, spend)
        for index, (_, part, audited, how) in enumerate(parts)
    ]
    with connected(client) as cluster, cluster.as_current():
        entries = dd.from_delayed(examined, meta=_entries(*[[]] * 6), verify_meta=False)
        classes = entries.shuffle("class_high", ignore_index=True, shuffle_method="p2p")
        shared_names = delayed(names, traverse=False)
        tallies = [
            delayed(_judge)(part, index, allowed, shared_names, folder)
            for index, part in enumerate(classes.to_delayed())
        ]
        while len(tallies) > 1:
            tallies = [delayed(_merge)(*tallies[at : at + 16]) for at in range(0, len(tallies), 16)]
        total = cluster.compute(tallies[0]).result()
    return Report(
        rows=total.counts["rows"],
        ok=total.counts["ok"],
        kept=total.counts["kept"],
        problems=problems_of(total.counts),
        shared_solutions=total.counts["shared"],
        findings=_in_words(total.findings, names),
    )
