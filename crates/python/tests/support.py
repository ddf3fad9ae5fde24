"""Grids, and the command line as the reference."""

import json
import subprocess
import sys
from pathlib import Path
from typing import Any

import numpy as np

COMMAND = [sys.executable, "-m", "ninefold"]
ROOT = Path(__file__).parents[3]

SMALL, SMALL_SOLUTION = "1..4..1..3..4..3", "1234341223414123"
EMPTY = "." * 81
CLASHING = "11" + "." * 79


def command(*arguments: object, lines: list[str] | None = None) -> str:
    words, given = [*COMMAND, *map(str, arguments)], "".join(f"{it}\n" for it in lines or [])
    done = subprocess.run(words, input=given, capture_output=True, text=True, timeout=60)
    assert done.returncode in (0, 1), done.stderr
    return done.stdout


def command_json(*arguments: object, lines: list[str]) -> list[Any]:
    return [json.loads(line) for line in command(*arguments, "--json", lines=lines).splitlines()]


def cells(lines: list[str], dtype: Any = np.uint8) -> Any:
    return np.array([[int(it.replace(".", "0"), 36) for it in line] for line in lines], dtype)
