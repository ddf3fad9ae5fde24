"""Times `solve` on a million puzzles in each form, side by side with the Rust library.

cargo build --release -p ninefold-python --example reference
python crates/python/benches/overhead.py target/release/examples/reference [PUZZLES.txt]
"""

import argparse
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import ninefold
import numpy as np
import pyarrow as pa


def forms(lines: list[str]) -> dict[str, Any]:
    text = "".join(lines).replace(".", "0").encode()
    cells, column = np.frombuffer(text, np.uint8).reshape(-1, 81) - ord("0"), pa.array(lines)
    chunks = [column[start : start + 1000] for start in range(0, len(lines), 1000)]
    return {
        "NumPy, uint8": cells,
        "Arrow, strings": column,
        "Arrow, chunks of 1,000": pa.chunked_array(chunks),
        "NumPy, int64": cells.astype(np.int64),
    }


def measure(reference: Path, file: Path, lines: list[str], rounds: int) -> dict[str, list[float]]:
    """Takes turns between the contestants, so that a change in load touches them all."""
    given = forms(lines)
    times: dict[str, list[float]] = {name: [] for name in ["Rust library", *given]}
    pipe = subprocess.PIPE
    with subprocess.Popen([reference, file], stdin=pipe, stdout=pipe, text=True) as rust:
        assert rust.stdin is not None
        assert rust.stdout is not None
        for turn in range(rounds):
            print(file=rust.stdin, flush=True)
            seconds, unique = rust.stdout.readline().split()
            assert int(unique) == len(lines)
            times["Rust library"].append(float(seconds))
            for name, puzzles in given.items():
                start = time.perf_counter()
                result = ninefold.solve(puzzles)
                times[name].append(time.perf_counter() - start)
                assert turn or np.all(ninefold.check(puzzles, result.solutions).valid)
                del result
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path)
    parser.add_argument("puzzles", type=Path, nargs="?", help="proper 9x9 puzzles, one a line")
    parser.add_argument("--rows", type=int, default=1_000_000)
    parser.add_argument("--rounds", type=int, default=7)
    args = parser.parse_args()
    base = args.puzzles.read_text().split() if args.puzzles else ninefold.generate(10_000, seed=1)
    repeated = (base * (args.rows // len(base) + 1))[: args.rows]
    lines = ninefold.augment(repeated, seed=1).puzzles
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "puzzles.txt")
        file.write_text("\n".join(lines))
        times = measure(args.reference.resolve(), file, lines, args.rounds)
    for name, seconds in times.items():
        ratio = median(seconds) / median(times["Rust library"])
        print(f"{name:24} {median(seconds) * 1000:8.0f} ms {ratio:6.2f}x")


if __name__ == "__main__":
    main()
