"""A small external solver: ninefold bench --external 'mine=python3 examples/solver.py'."""

import sys
from collections.abc import Iterator

HOUSES = [{("row", i // 9), ("column", i % 9), (i // 27, i % 9 // 3)} for i in range(81)]
PEERS = [[j for j in range(81) if j != i and HOUSES[i] & HOUSES[j]] for i in range(81)]
DIGITS = set("123456789")


def solve(grid: str, steps: Iterator[int]) -> str | None:
    """A solution, none, or "unknown" once the steps run out: some sparse puzzles take years."""
    if next(steps, None) is None:
        return "unknown"
    blanks = [(DIGITS - {grid[j] for j in PEERS[i]}, i) for i in range(81) if grid[i] == "."]
    if not blanks:
        return grid
    digits, i = min(blanks, key=lambda blank: len(blank[0]))
    trials = (solve(grid[:i] + digit + grid[i + 1 :], steps) for digit in sorted(digits))
    return next(filter(None, trials), None)


for line in sys.stdin:
    clash = any(line[i] == line[j] != "." for i in range(81) for j in PEERS[i])
    print((not clash and solve(line.strip(), iter(range(2000)))) or "none", flush=True)
