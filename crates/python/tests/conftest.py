import ninefold
import pytest


@pytest.fixture(scope="session")
def puzzles() -> list[str]:
    return ninefold.generate(60, seed=1)


@pytest.fixture(scope="session")
def solutions(puzzles: list[str]) -> list[str]:
    return [str(ninefold.solve(puzzle, solver="dlx")) for puzzle in puzzles]
