"""Where the work runs."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from distributed import Client, LocalCluster, default_client

from .._arguments import MAX_THREADS, whole

LOOPBACK = "127.0.0.1"


def local_cluster(workers: int | None = None) -> LocalCluster:
    """Starts a worker process for each core, on the loopback interface, with no dashboard."""
    return LocalCluster(
        n_workers=None if workers is None else whole("workers", workers, 1, MAX_THREADS),
        threads_per_worker=1,
        processes=True,
        protocol="tcp",
        # Dask looks for an outward address of its own unless it is given one.
        host=LOOPBACK,
        dashboard_address=None,
        # The scheduler serves its health page even with no dashboard, by default on a fixed port.
        scheduler_kwargs={"dashboard_address": f"{LOOPBACK}:0"},
    )


@contextmanager
def connected(client: Any) -> Iterator[Client]:
    """The client given; one for a cluster or an address; the current one; or a new local one."""
    if isinstance(client, Client):
        yield client
    elif client is not None:
        if not isinstance(client, str | os.PathLike) and not hasattr(client, "scheduler_address"):
            kind = type(client).__name__
            raise TypeError(f"client must be a Client, a cluster or an address, not {kind}")
        with Client(client, set_as_default=False) as own:
            yield own
    elif (current := _current()) is not None:
        yield current
    else:
        with local_cluster() as cluster, Client(cluster, set_as_default=False) as own:
            yield own


def _current() -> Client | None:
    try:
        client: Client = default_client()
    except ValueError:
        return None
    return client
