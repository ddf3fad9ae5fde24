"""A small external solver: ninefold bench --external 'mine=python3 examples/solver.py'."""

import sys

HOUSES = [{("row", i // 9), ("column", i % 9), (i // 27, i % 9 // 3)} for i in range(81)]
PEERS = [[j for j in range(81) if j != i and HOUSES[i] & HOUSES[j]] for i in range(81)]
DIGITS = set("123456789")


def solve(grid: str) -> str | None:
    blanks = [(DIGITS - {grid[j] for j in PEERS[i]}, i) for i in range(81) if grid[i] == "."]
    if not blanks:
        return grid if all(grid[i] != grid[j] for i in range(81) for j in PEERS[i]) else None
    digits, i = min(blanks, key=lambda blank: len(blank[0]))
    return next(filter(None, (solve(grid[:i] + d + grid[i + 1 :]) for d in sorted(digits))), None)


for line in sys.stdin:
    print(solve(line.strip()) or "none", flush=True)
