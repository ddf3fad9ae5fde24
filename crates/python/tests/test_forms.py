"""Each form of input gives its results in that form, and no row shifts."""

import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any

import ninefold
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from support import CLASHING, EMPTY, SMALL, SMALL_SOLUTION, cells

INTEGERS = ["i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", ">i4"]
STATUSES = ["invalid", "unique", "invalid", "multiple", "none", "unique", "unique", "unique"]


def listed(column: Any) -> list[Any]:
    values = column.to_pylist() if hasattr(column, "to_pylist") else list(column)
    return [None if it is pd.NA or it != it or it == "" else it for it in values]


def chunked(rows: list[Any]) -> Any:
    whole = pa.array(["padding", *rows])
    return pa.chunked_array([whole[1:3], whole[3:3], pa.array(rows[2:5]), whole[6:]])


TEXT: dict[str, Callable[[list[Any]], Any]] = {
    "list": list,
    "objects": lambda rows: np.array(rows, object),
    "unicode": lambda rows: np.array([it or "" for it in rows]),
    "string": pa.array,
    "large_string": lambda rows: pa.array(rows, pa.large_string()),
    "string_view": lambda rows: pa.array(rows, pa.string_view()),
    "dictionary": lambda rows: pa.array(rows).dictionary_encode(),
    "chunked": chunked,
    "pandas": lambda rows: pd.Series(rows, index=range(8, 0, -1)),
    "pandas_objects": lambda rows: pd.Series(rows, dtype=object),
    "pandas_python": lambda rows: pd.Series(rows, dtype="string[python]"),
    "pandas_arrow": lambda rows: pd.Series(rows, dtype=pd.ArrowDtype(pa.string())),
    "pandas_category": lambda rows: pd.Series(rows, dtype="category"),
    "polars": pl.Series,
    "polars_category": lambda rows: pl.Series(rows, dtype=pl.Categorical),
}


@pytest.mark.parametrize("form", TEXT)
def test_text_columns(form: str, puzzles: list[str], solutions: list[str]) -> None:
    spaced = ", ".join(puzzles[1].replace(".", "0"))
    given = TEXT[form]([None, puzzles[0], "né", EMPTY, CLASHING, SMALL, spaced, puzzles[2]])
    result = ninefold.solve(given)
    assert listed(result.status) == STATUSES
    expected = [None, solutions[0], None, None, None, SMALL_SOLUTION, *solutions[1:3]]
    assert listed(result.solutions) == expected
    assert sorted(result.errors) == [0, 2, 4]
    if "dictionary" not in form:
        assert type(result.solutions) is type(given)
    if isinstance(given, pd.Series):
        assert result.solutions.index.equals(given.index)
        assert result.status.index.equals(given.index)

    gap = -1 if isinstance(given, np.ndarray) else None
    assert listed(ninefold.count(given, limit=5).counts) == [gap, 1, gap, 5, 0, 1, 1, 1]
    ratings = ninefold.rate(given)
    assert [it is None for it in listed(ratings.rating)] == [1, 0, 1, 1, 1, 1, 0, 0]
    assert [it is None for it in listed(ratings.level)] == [it != "unique" for it in STATUSES]
    assert listed(ninefold.check(given, expected).valid) == [it == "unique" for it in STATUSES]
    assert listed(ninefold.verify(given).keep) == [it == "unique" for it in STATUSES]
    same = ninefold.equivalent(given, ninefold.augment(given, seed=1).puzzles).equivalent
    assert [bool(it) for it in listed(same)] == [it != "invalid" for it in STATUSES]


@pytest.mark.parametrize("form", TEXT)
def test_nothing_but_nulls(form: str) -> None:
    if form != "chunked":
        assert listed(ninefold.solve(TEXT[form]([None] * 8)).status) == ["invalid"] * 8


@pytest.mark.parametrize(
    "given", [[], np.zeros((0, 81), int), np.zeros((0, 81, 9)), pa.array([], pa.string())]
)
def test_no_rows(given: Any) -> None:
    assert len(ninefold.solve(given).solutions) == 0
    assert len(ninefold.rate(given).level) == len(ninefold.check(given, given).valid) == 0
    assert ninefold.verify(given).passed


@pytest.mark.parametrize("dtype", INTEGERS)
@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_arrays(dtype: str, shape: Any, puzzles: list[str], solutions: list[str]) -> None:
    given, expected = cells(puzzles, dtype), cells(solutions, dtype)
    bad = [10, np.iinfo(dtype).max, np.iinfo(dtype).min or 11, 257 if given.itemsize > 1 else 12]
    given[1:5, 7], expected[1:5] = np.array(bad, dtype), 0
    given, expected = given.reshape(-1, *shape), expected.reshape(-1, *shape)
    for view in (given, np.asfortranarray(given), np.repeat(given, 2, axis=0)[::2]):
        result = ninefold.solve(view)
        assert result.solutions.dtype == given.dtype
        assert np.array_equal(result.solutions, expected)
        assert result.status[:6].tolist() == ["unique", *["invalid"] * 4, "unique"]
    assert "r1c8" in result.errors[4]
    assert np.array_equal(ninefold.solve(given[0]), expected[0])
    assert np.array_equal(ninefold.solve(given[9:18]).solutions, expected[9:18])


def one_hot(grids: Any, shape: tuple[int, ...], first: bool, dtype: Any) -> Any:
    depth = 10 if 10 in shape else 9
    hot = np.eye(10, dtype=dtype)[grids][..., 10 - depth :]
    return (hot.swapaxes(1, 2) if first else hot).reshape(-1, *shape)


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, np.float32])
@pytest.mark.parametrize(
    ("shape", "first"),
    [(it, False) for it in [(81, 9), (81, 10), (9, 9, 9), (9, 9, 10)]]
    + [((9, 9, 9), True), ((10, 9, 9), True)],
)
def test_one_hot(
    dtype: Any, shape: Any, first: bool, puzzles: list[str], solutions: list[str]
) -> None:
    given, expected = (one_hot(cells(it), shape, first, dtype) for it in (puzzles, solutions))
    assert np.array_equal(ninefold.solve(given[0]), expected[0])
    assert ninefold.solve(given[0].tolist()) == expected[0].tolist()
    rows, answers = [None, *given[:2].tolist()], [None, *expected[:2].tolist()]
    assert ninefold.solve(rows).solutions == answers
    assert ninefold.solve(pa.array(rows)).solutions.to_pylist() == answers
    given[1] = 1
    result = ninefold.solve(given)
    assert result.solutions.dtype == given.dtype
    assert result.status[:3].tolist() == ["unique", "invalid", "unique"]
    assert np.array_equal(result.solutions[2:], expected[2:])
    assert ninefold.check(given, expected).valid[2:].all()


@pytest.mark.parametrize("shape", [(81,), (9, 9)])
def test_lists(shape: Any, puzzles: list[str], solutions: list[str]) -> None:
    given, expected = (cells(it).reshape(-1, *shape).tolist() for it in (puzzles, solutions))
    assert ninefold.solve(given[0]) == expected[0]
    assert ninefold.solve(given[:9]).solutions == expected[:9]
    rows, answers = (
        [None, given[0], given[1][:-1], given[2]],
        [None, expected[0], None, expected[2]],
    )
    for column in (
        rows,
        pa.array(rows),
        pa.chunked_array([rows]),
        pl.Series(rows),
        pd.Series(rows),
    ):
        result = ninefold.solve(column)
        assert type(result.solutions) is type(column)
        to_list = getattr(result.solutions, "to_list", lambda it=result: listed(it.solutions))
        assert to_list() == answers


def test_fixed_size_lists(puzzles: list[str], solutions: list[str]) -> None:
    kind = pa.list_(pa.int8(), 81)
    given, expected = (pa.array([*cells(it).tolist(), None], kind) for it in (puzzles, solutions))
    assert ninefold.solve(given[1:]).solutions.equals(expected[1:])
    assert ninefold.solve(pl.Series(given)).solutions.equals(pl.Series(expected))


def test_other_spellings_and_sizes(puzzles: list[str], solutions: list[str]) -> None:
    lines = [puzzles[0][at : at + 9] for at in range(0, 81, 9)]
    assert ninefold.solve("\r\n".join(lines) + "\n") == solutions[0]
    assert ninefold.solve(puzzles[0].encode()) == solutions[0].encode()
    assert "".join(map("".join, ninefold.solve([list(it) for it in lines]))) == solutions[0]
    assert ninefold.solve(lines) == [solutions[0][at : at + 9] for at in range(0, 81, 9)]
    assert ninefold.solve(iter(puzzles)).solutions == solutions
    for size in (4, 6, 8, 16):
        puzzle = ninefold.generate(size=size, level="easy", seed=1)
        solution = cells([ninefold.solve(puzzle.lower(), size=size)]).reshape(size, size)
        square, asked = cells([puzzle]).reshape(size, size), 8 if size == 8 else None
        assert np.array_equal(ninefold.solve(square, size=asked), solution)
        assert ninefold.solve(square.tolist(), size=asked) == solution.tolist()


@pytest.mark.parametrize("bad", [[1, 2], [[0] * 9], "", "1", 5, float("nan"), [], {}])
def test_a_bad_first_row_decides_nothing(bad: Any, puzzles: list[str]) -> None:
    for rows in (puzzles, cells(puzzles).tolist(), cells(puzzles).reshape(-1, 9, 9).tolist()):
        for count in (1, 8):
            assert ninefold.solve([bad, *rows[:count]]).status == ["invalid", *["unique"] * count]


def test_arrays_of_symbols(puzzles: list[str], solutions: list[str]) -> None:
    for dtype in (object, "U1"):
        result = ninefold.solve(np.array([list(puzzles[0]), list(EMPTY)], dtype))
        assert result.solutions.shape == (2, 81)
        assert "".join(result.solutions[0]) == solutions[0]


def test_results_pickle(puzzles: list[str]) -> None:
    for function in (ninefold.solve, ninefold.rate, ninefold.explain):
        result = function(puzzles[0])
        copy = pickle.loads(pickle.dumps(result))
        assert (copy, type(copy)) == (result, type(result))


@pytest.mark.parametrize(
    ("given", "error", "cause"),
    [
        (None, TypeError, "NoneType"),
        (5, TypeError, "int"),
        ({EMPTY}, TypeError, "set"),
        (Path("puzzles.txt"), TypeError, "read the file"),
        ({"puzzle": EMPTY}, TypeError, "one column"),
        (pd.DataFrame({"puzzle": [EMPTY]}), TypeError, "one column"),
        (pl.DataFrame({"puzzle": [EMPTY]}), TypeError, "one column"),
        (pa.table({"puzzle": [EMPTY]}), TypeError, "one column"),
        (pd.Series([4.3e78]), TypeError, "dtype=str"),
        (pa.array([1.5]), TypeError, "double"),
        (np.zeros((2, 81)), TypeError, "float64"),
        (np.zeros((2, 81), complex), TypeError, "complex"),
        (np.zeros((2, 80), int), ValueError, r"shape \(2, 80\)"),
        (np.array(5), ValueError, "shape"),
        (np.full((2, 81, 9), 0.1), ValueError, "argmax"),
        ([0] * 80, ValueError, "80 cells"),
        ([0.5] * 81, TypeError, "float"),
        ([[0] * 9] * 8, ValueError, "no grid"),
        ([2**70] + [0] * 80, ValueError, "r1c1"),
        ("", ValueError, "empty"),
        (EMPTY[1:], ValueError, "80 cells"),
        ("\ud800" + EMPTY, ValueError, "cells|position"),
        (EMPTY + "\n" + EMPTY, ValueError, "2 puzzles"),
        pytest.param("1" * 10**7, ValueError, "longer than the limit", id="long"),
    ],
)
def test_wrong_arguments(given: Any, error: type[Exception], cause: str) -> None:
    for function in (ninefold.solve, ninefold.rate, ninefold.explain, ninefold.Grid):
        with pytest.raises(error, match=cause):
            function(given)


@pytest.mark.parametrize(
    "option",
    [
        {"threads": 0},
        {"threads": "2"},
        {"threads": 10**6},
        {"timeout": -1},
        {"timeout": np.nan},
        {"size": 7},
        {"size": -1},
        {"solver": "best"},
        {"limit": 0},
        {"limit": 2**64},
    ],
)
def test_wrong_options(option: dict[str, Any]) -> None:
    with pytest.raises((TypeError, ValueError), match=next(iter(option))):
        ninefold.count(SMALL, **option)
