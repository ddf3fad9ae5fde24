"""Threads, signals, forks and the command."""

import multiprocessing
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import ninefold
import pytest
from support import COMMAND, EMPTY, SMALL, SMALL_SOLUTION

# Each would run for hours.
ENDLESS = [
    "ninefold.count('.' * 81, limit=2**60)",
    "ninefold.count(['.' * 81] * 1000, limit=2**60)",
    "ninefold.generate(10**10)",
]


@pytest.mark.parametrize("call", ENDLESS)
def test_ctrl_c_interrupts_and_the_engine_goes_on(call: str) -> None:
    script = f"""
import os, signal, threading, ninefold
signal.signal(signal.SIGINT, signal.default_int_handler)
# The timer can fire only if the call lets go of the GIL.
threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
try:
    {call}
except KeyboardInterrupt:
    print(ninefold.solve({SMALL!r}))
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.stdout.decode().strip(), done.stderr) == (SMALL_SOLUTION, b"")


def test_ctrl_c_ends_the_command() -> None:
    with subprocess.Popen(
        [*COMMAND, "count", "--all", "--limit", str(2**60), EMPTY],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout is not None
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(60) == -signal.SIGINT
        finally:
            process.kill()


def test_the_command_is_installed() -> None:
    program = Path(sys.executable).with_name("ninefold")
    solved = subprocess.run([program, "solve", SMALL], capture_output=True, text=True)
    assert (solved.returncode, solved.stdout) == (0, SMALL_SOLUTION + "\n")
    assert subprocess.run([program, "solve", EMPTY], capture_output=True).returncode == 1
    assert subprocess.run([program, "sovle"], capture_output=True).returncode == 2
    checked = subprocess.check_output([program, "cross-check", "--random", "200"], text=True)
    assert checked.endswith("200 puzzles, seed 0: no disagreement\n")


def _load(puzzles: list[str]) -> tuple[list[str], int, str]:
    solved, kept = ninefold.solve(puzzles, threads=3), ninefold.verify(puzzles, threads=3).kept
    return solved.solutions, kept, ninefold.augment(puzzles[0]).puzzles


@pytest.mark.filterwarnings("ignore:.*fork")
def test_forked_workers(puzzles: list[str], solutions: list[str]) -> None:
    _load(puzzles)
    # The fork comes while another thread is deep in the engine.
    busy = threading.Thread(target=lambda: ninefold.count([EMPTY] * 9, limit=2**60, timeout=0.1))
    busy.start()
    time.sleep(0.02)
    with multiprocessing.get_context("fork").Pool(2, maxtasksperchild=1) as pool:
        results = pool.map_async(_load, [puzzles] * 4, chunksize=1).get(60)
    busy.join()
    assert [result[:2] for result in results] == [(solutions, len(puzzles))] * 4
    assert len({result[2] for result in results}) == 4


def test_numpy_is_all_that_it_imports() -> None:
    script = f"import sys, ninefold; ninefold.solve([{SMALL!r}]); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"pandas", "pyarrow", "polars", "dask"} & set(modules)
