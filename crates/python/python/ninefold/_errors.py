"""What a single puzzle raises where a row of a batch gets a status."""


class PuzzleError(ValueError):
    """Something is wrong with a puzzle."""


class InvalidPuzzle(PuzzleError):
    """The puzzle cannot be read."""


class NoSolution(PuzzleError):
    """The puzzle has no solution."""


class MultipleSolutions(PuzzleError):
    """The puzzle has several solutions."""


class GaveUp(PuzzleError):
    """The engine ran out of time, or has no method for this puzzle."""


class TooFewPuzzles(RuntimeError):
    """`generate` ended early. `puzzles` holds those that it made."""

    def __init__(self, message: str, puzzles: list[str] | None = None) -> None:
        super().__init__(message)
        self.puzzles = puzzles or []


def error_for(status: str, cause: str | None) -> PuzzleError:
    if status == "invalid":
        return InvalidPuzzle(cause)
    if status == "none":
        return NoSolution("the puzzle has no solution" + (f", since {cause}" if cause else ""))
    if status == "multiple":
        return MultipleSolutions("the puzzle has several solutions")
    return GaveUp(cause or "the search gave up before it could tell")
