"""`rate`, `explain` and `generate` on HoDoKu's scale."""

import ninefold
import numpy as np
import pytest

SMALL = "1..4..1..3..4..3"


@pytest.fixture(scope="module")
def puzzle() -> str:
    return str(ninefold.generate(scale="hodoku", technique="w-wing", once=True, seed=1))


def test_the_steps_add_up_to_the_score(puzzle: str) -> None:
    rating, steps = (
        ninefold.rate(puzzle, scale="hodoku"),
        ninefold.explain(puzzle, scale="hodoku").steps,
    )
    assert (rating.level, rating.hardest, rating.techniques["w-wing"]) == ("hard", "w-wing", 1)
    assert rating.score == sum(step.score for step in steps)
    assert ninefold.rate(SMALL, scale="hodoku") == ninefold.HodokuRating(
        None, None, None, {}, False
    )


def test_a_batch_has_columns(puzzle: str) -> None:
    one = ninefold.rate(puzzle, scale="hodoku")
    ratings = ninefold.rate([puzzle, "." * 81], scale="hodoku")
    assert (list(ratings.score), list(ratings.status)) == (
        [one.score, None],
        ["unique", "multiple"],
    )
    array = np.array([[int(symbol) for symbol in puzzle.replace(".", "0")]] * 2)
    assert list(ninefold.rate(array, scale="hodoku").techniques["w-wing"]) == [1, 1]


def test_open_steps_are_listed_and_drawn(puzzle: str) -> None:
    marks = puzzle
    while (hint := ninefold.explain(marks, scale="hodoku", next=True)).steps[0].placements:
        marks = hint.marks
    wings = ninefold.explain(marks, scale="hodoku", all=True, technique="w-wing")
    assert hint.steps[0] in wings.steps
    assert wings.marks == marks
    assert "=>" in wings.steps[-1].eureka
    assert "W-Wing" in wings.steps[-1].svg()
    chain = ninefold.explain(marks, scale="hodoku", technique="forcing-chain").steps[0]
    assert len(chain.frames()) == chain._repr_html_().count("<figure") > 1


def test_wrong_arguments_name_their_cause(puzzle: str) -> None:
    with pytest.raises(ValueError, match="se or hodoku"):
        ninefold.rate(puzzle, scale="other")
    with pytest.raises(ValueError, match="scale hodoku"):
        ninefold.explain(puzzle, all=True)
    with pytest.raises(ValueError, match="unfair"):
        ninefold.generate(scale="hodoku", level="expert")
