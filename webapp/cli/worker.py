"""What runs in each process that `bayesdrill serve` starts. The parent never imports the app."""

import atexit
import gc
import multiprocessing
import os
import signal
import socket
import sys
import threading

import click

from webapp.cli.gateway import Gateway
from webapp.platform.settings import Settings
from webapp.platform.storage.database import Database

_POSTGRESQL_WRITERS = 2
"""One works while the other waits for the disk. A third would take its time from the pages."""
_SECONDS_BETWEEN_LOOKS = 1
_SECONDS_BETWEEN_THREAD_SWITCHES = 0.0005
"""A thread that holds the database gives up the interpreter at every row, and must get it back soon."""
_OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""More than a page makes. At Python's own 700, objects that are about to go are searched several times."""


def load(settings: Settings, url: str, first: socket.socket) -> Gateway:
    """`first` holds one byte for all the workers, and the one that reads it speaks for them."""
    # Granian's threads abort with a Rust panic if they call Python while it is being taken down.
    # This runs after requests have finished, and after whatever the app itself does at exit.
    # Granian tells a crash by the worker's ending unasked, so the status hides none.
    atexit.register(os._exit, 0)
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    from webapp.app import create_app
    from webapp.engine.problem.text import counted
    from webapp.platform import chores

    app = create_app(settings)
    if not (is_sqlite := app.extensions["database"].is_sqlite):
        chores.add(app, chores.Chore(_stay_connected, _SECONDS_BETWEEN_LOOKS))
    chores.start(app)
    tune_interpreter()
    if first.recv(1):
        bank = app.extensions["bank"]
        for finding in bank.findings:
            click.echo(f"Left out: {finding}", err=True)
        click.echo(f"Serving {counted(len(bank.templates), 'template')} at {url} (Ctrl+C stops it)")
    return Gateway(app, app.extensions["traffic"], writers=1 if is_sqlite else _POSTGRESQL_WRITERS)


def tune_interpreter() -> None:
    """Once the app is loaded."""
    gc.collect()
    gc.freeze()  # What is left is kept for life, and searching it again would stall requests.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(_SECONDS_BETWEEN_THREAD_SWITCHES)


def _stay_connected(database: Database) -> None:
    """A restore knows of an idle server by its connection, which PostgreSQL may have dropped."""
    database.read().close()


def _stop_with_parent() -> None:
    """A worker that outlived a killed parent would keep the port from the next start."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
