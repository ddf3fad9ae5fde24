"""The package keeps the promises of release `fae4287`. Add to these tests, and change nothing."""

import dataclasses
import inspect
from typing import Any

import ninefold
import ninefold.dask
import pytest
from support import CLASHING, EMPTY, SMALL, SMALL_SOLUTION

X_WING = ".....258......6973..89..4...9....3..3..6.5..2..2....4...6..12..8192......578....."

EFFORT = "size timeout threads"
# The positional parameters in their order, and then the keywords.
SIGNATURES = {
    ninefold.solve: ("puzzles", f"first solver {EFFORT}"),
    ninefold.count: ("puzzles", f"limit solver {EFFORT}"),
    ninefold.rate: ("puzzles", f"canonical deep {EFFORT}"),
    ninefold.explain: ("puzzles", f"next deep {EFFORT}"),
    ninefold.canonical: ("puzzles", "size threads"),
    ninefold.equivalent: ("a b", "size threads"),
    ninefold.augment: ("puzzles solutions", "seed size threads"),
    ninefold.check: ("puzzles answers", EFFORT),
    ninefold.verify: ("puzzles solutions", f"against allow {EFFORT}"),
    ninefold.generate: ("n", "exclude allow timeout threads wanted"),
    ninefold.Grid: ("grid", "size"),
    ninefold.dask.verify: (
        "source",
        "against allow output puzzle_column solution_column size timeout client",
    ),
    ninefold.dask.rate: ("source", "output canonical deep puzzle_column size timeout client"),
    ninefold.dask.generate: ("n", "output exclude allow timeout client wanted"),
}

TOTALS = "rows ok kept problems shared_solutions"
RATING = "rating pearl diamond level hardest techniques complete"
FIELDS = {
    ninefold.Solutions: "solutions status errors",
    ninefold.Counts: "counts complete status errors",
    ninefold.Rating: RATING,
    ninefold.Ratings: f"{RATING} status errors",
    ninefold.Explanation: "status steps grid message",
    ninefold.Step: "technique title rating look why placements eliminations",
    ninefold.Canonicals: "canonical automorphisms status errors",
    ninefold.Equivalences: "equivalent status errors",
    ninefold.Augmented: "puzzles solutions status errors",
    ninefold.Check: "valid accuracy blank_accuracy",
    ninefold.Checks: "valid accuracy blank_accuracy status errors",
    ninefold.Report: f"{TOTALS} status leaked keep copy_of leak_of errors",
    ninefold.dask.Report: f"{TOTALS} findings",
}


@pytest.mark.parametrize("function", SIGNATURES)
def test_arguments(function: Any) -> None:
    positional, keywords = (names.split() for names in SIGNATURES[function])
    names = list(inspect.signature(function).parameters)
    assert names[: len(positional)] == positional
    assert set(keywords) <= set(names)


@pytest.mark.parametrize("result", FIELDS)
def test_fields(result: Any) -> None:
    released = FIELDS[result].split()
    assert [it.name for it in dataclasses.fields(result)][: len(released)] == released


def test_errors() -> None:
    for error in ("GaveUp", "InvalidPuzzle", "MultipleSolutions", "NoSolution"):
        assert getattr(ninefold, error).__mro__[1:3] == (ninefold.PuzzleError, ValueError)
    assert issubclass(ninefold.TooFewPuzzles, RuntimeError)


def test_seeds() -> None:
    assert ninefold.generate(technique="x-wing", seed=1) == X_WING
    assert ninefold.generate(2, seed=5, rating=(7, 7.5), symmetry="none") == [
        ".......4....3.7.....1...3656...298..2..1......5.7..41.8.....2...94......3..8.6.9.",
        "8....2......13..6.....4958......6.4.51......2.3.....5.1.9........2.8.9.1.5....4..",
    ]
    assert ninefold.generate(2, seed=4, level="hard", clues="24..26", minimal=True) == [
        "9..1....4..4.835........893.68.........7.1.........64.895........743.9..3....2..8",
        "9.....6..654.1..3.....5....4..2.7.5...........8.5.9..7....3.....1..9.546..7.....8",
    ]
    assert ninefold.augment([SMALL] * 2, seed=7).puzzles == [".4..1..3..3.4..1", ".34.4......2.23."]


def test_results() -> None:
    rows = [X_WING, EMPTY, CLASHING, "1", SMALL]
    statuses = ["unique", "multiple", "none", "invalid", "unique"]
    solved, counted = ninefold.solve(rows), ninefold.count(rows, limit=5)
    assert (solved.status, solved.solutions[1:]) == (statuses, [None, None, None, SMALL_SOLUTION])
    assert (counted.counts, counted.complete) == (
        [1, 5, 0, None, 1],
        [True, False, True, False, True],
    )
    rated = ninefold.rate(rows)
    assert (rated.rating, rated.level) == (
        [3.2, *[None] * 4],
        ["expert", None, None, None, "medium"],
    )
    assert [it.status for it in ninefold.explain(rows)] == ["solved", *statuses[1:4], "solved"]
    (hint,) = ninefold.explain(SMALL, next=True).steps
    assert (hint.title, hint.rating, hint.placements) == ("Hidden single", None, [("r2c1", 3)])
    assert ninefold.check(SMALL, "1234341223414113") == ninefold.Check(False, 15 / 16, 0.9)
    report = ninefold.verify([*rows, SMALL], against=[X_WING])
    kinds = ["ok", "multiple_solutions", "no_solution", "unreadable", "ok", "duplicate"]
    assert (report.status, report.copy_of[5], report.leak_of[0]) == (kinds, 4, 0)
    assert (report.rows, report.ok, report.shared_solutions, report.passed) == (6, 1, 1, False)
    single = (ninefold.solve(SMALL), ninefold.canonical(SMALL), ninefold.augment(SMALL).puzzles)
    assert all(isinstance(it, ninefold.Grid) for it in single)
