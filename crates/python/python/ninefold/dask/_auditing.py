"""`verify` across partitions.

Each partition is examined alone, and the engine deals its rows into shards, so that rows which
match get the same one. A shuffle brings the shards of one number to one task, where the engine
finds their copies and leaks.
"""

import json
import os
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import dask.dataframe as dd
import pandas as pd
from dask import config
from dask.delayed import delayed

from .. import _native
from .._arguments import Effort, effort, kinds, side
from .._auditing import Readings, Totals, totals_of, warn_of_gaps
from ._cluster import connected
from ._partitions import Folder, Reading, partitions, read

# How many findings of each kind a report lists.
LISTED = 1000

# The shuffle hashes a shard's number, so several for each task even out the load.
_SHARDS_IN_TASK = 8
_SPLITS = ("files", "against")
_NO_TEXT = {"dataframe.convert-string": False}
_COLUMNS = {"file": "string", "line": "int64", "kind": "string", "cause": "string"}


@dataclass(frozen=True, eq=False)
class Report(Totals):
    """An audit's counts, and the first thousand findings of each kind, in the order of the rows.

    `findings` has the columns `file`, `line`, `kind` and `cause`. `files` and `against` say how
    each partition was read.
    """

    findings: pd.DataFrame = field(repr=False)
    files: Readings = field(default_factory=list, repr=False)
    against: Readings = field(default_factory=list, repr=False)


@dataclass
class _Tally:
    """What some shards add to a report."""

    counts: Counter[str]
    problems: Counter[str]
    findings: pd.DataFrame
    # How each file was read, by its split and its name.
    files: dict[tuple[str, str], dict[str, Any]]


def _dealt(index: int, shards: list[bytes]) -> pd.DataFrame:
    frame = pd.DataFrame({"number": range(len(shards)), "partition": index, "rows": shards})
    return frame.astype({"number": "int64", "partition": "int64", "rows": object})


def _deal(
    name: str,
    part: Any,
    reading: Reading,
    audited: bool | None,
    index: int,
    count: int,
    spend: Effort,
) -> pd.DataFrame:
    return _dealt(index, _native.deal(read(name, part, reading), audited, count, spend))


def _table(findings: list[Any]) -> pd.DataFrame:
    return pd.DataFrame(findings, columns=list(_COLUMNS)).astype(_COLUMNS)


def _join(dealt: pd.DataFrame, index: int, allowed: list[str], folder: Folder | None) -> _Tally:
    shards = dealt.sort_values("partition")["rows"].tolist()
    text, findings = _native.join(shards, allowed, folder is not None, Effort(1, None))
    if folder is not None:
        folder.write(index, _table(findings))
    report = json.loads(text)
    totals = totals_of(report)
    files = {(split, it["file"]): it for split in _SPLITS for it in report[split]}
    problems = Counter(totals.pop("problems"))
    return _Tally(Counter(totals), problems, _table(report["findings"]), files)


def _merge(order: dict[str, int], *tallies: _Tally) -> _Tally:
    counts, problems = Counter[str](), Counter[str]()
    files = dict[tuple[str, str], dict[str, Any]]()
    for tally in tallies:
        for key, it in tally.files.items():
            known = files.get(key, {"rows": 0, "unreadable": 0, "first_unreadable": None})
            files[key] = it | {name: known[name] + it[name] for name in ("rows", "unreadable")}
            files[key]["first_unreadable"] = known["first_unreadable"] or it["first_unreadable"]
        counts.update(tally.counts)
        problems.update(tally.problems)
    findings = pd.concat([tally.findings for tally in tallies])
    # A row's leak comes after its own problem.
    findings = findings.assign(part=findings["file"].map(order), leak=findings["kind"] == "leaked")
    findings = findings.sort_values(["part", "line", "leak"])[list(_COLUMNS)]
    listed = findings.groupby("kind").head(LISTED).reset_index(drop=True)
    return _Tally(counts, problems, listed, files)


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
    other = Reading(puzzle_column, None, reading.size, if_present=True)
    audited = None if against is None else True
    parts = [(*it, reading, audited) for it in partitions(source, reading, "source")]
    order = delayed({name: index for index, (name, *_) in enumerate(parts)}, traverse=False)
    if against is not None:
        parts += [(*it, other, False) for it in partitions(against, other, "against")]
    folder = None if output is None else Folder.create(output)

    count = _SHARDS_IN_TASK * len(parts)
    dealt = [delayed(_deal)(*part, index, count, spend) for index, part in enumerate(parts)]
    # The shards are bytes, which Dask must not take for text.
    with connected(client) as cluster, cluster.as_current(), config.set(_NO_TEXT):
        frame = dd.from_delayed(dealt, meta=_dealt(0, [b""]), verify_meta=False)
        shards = frame.shuffle("number", ignore_index=True, shuffle_method="p2p")
        tallies = [
            delayed(_join)(part, index, allowed, folder)
            for index, part in enumerate(shards.to_delayed())
        ]
        while len(tallies) > 16:
            groups = [tallies[at : at + 16] for at in range(0, len(tallies), 16)]
            tallies = [delayed(_merge)(order, *group) for group in groups]
        total = cluster.compute(delayed(_merge)(order, *tallies)).result()
    keys = dict.fromkeys((_SPLITS[own is False], name) for name, _, _, own in parts)
    files, others = (
        [total.files[key] for key in keys if key[0] == split and key in total.files]
        for split in _SPLITS
    )
    if against is not None and not others:
        raise ValueError("against holds no rows, so no leak could be found")
    if folder is not None:
        folder.finish()
    warn_of_gaps(files, others)
    problems, findings = dict(total.problems), total.findings
    return Report(**total.counts, problems=problems, findings=findings, files=files, against=others)
