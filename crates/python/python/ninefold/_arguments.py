"""Checks of the arguments that are not puzzles."""

import secrets
from collections.abc import Iterable
from datetime import timedelta
from numbers import Integral, Real
from typing import NamedTuple

from . import _native

MAX_THREADS = 1024
_CENTURY = 100 * 365 * 86400


class Effort(NamedTuple):
    """What a call may spend, as the engine takes it."""

    threads: int | None
    timeout: timedelta | None


def whole(name: str, value: object, low: int, high: int) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    if not low <= int(value) <= high:
        raise ValueError(f"{name} must be from {low} to {high}, not {value}")
    return int(value)


def effort(threads: object, timeout: object = None) -> Effort:
    count = None if threads is None else whole("threads", threads, 1, MAX_THREADS)
    if timeout is None:
        return Effort(count, None)
    if isinstance(timeout, bool) or not isinstance(timeout, Real):
        raise TypeError(f"timeout must be a number of seconds, not {type(timeout).__name__}")
    if timeout <= 0 or timeout != timeout:
        raise ValueError(f"timeout must be above 0 seconds, not {timeout}")
    return Effort(count, timedelta(seconds=float(timeout)) if timeout < _CENTURY else None)


def side(size: object) -> int | None:
    return None if size is None else whole("size", size, 1, 25)


def seed_or_new(seed: object) -> int:
    # A generator in this process would repeat itself in each forked worker.
    return secrets.randbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1)


def kinds(allow: str | Iterable[str]) -> list[str]:
    """Kinds of problem by their names, with `-` or `_` and in either letter case."""
    given = [allow] if isinstance(allow, str) else list(allow)
    names = [str(name).lower().replace("-", "_") for name in given]
    for name in names:
        if name not in _native.KINDS:
            known = ", ".join(_native.KINDS)
            raise ValueError(f"{name!r} is not a kind of problem; the kinds are {known}")
    return names
