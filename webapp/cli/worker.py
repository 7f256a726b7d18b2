"""What runs in each process that `bayesdrill serve` starts. The parent never imports the app."""

import gc
import multiprocessing
import os
import signal
import socket
import threading
from wsgiref.types import WSGIApplication

import click

from webapp.web.settings import Settings


def load(settings: Settings, url: str, first: socket.socket) -> WSGIApplication:
    """`first` holds one byte for all the workers, and the one that reads it speaks for them."""
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    gc.disable()  # Nearly all that is made from here on is kept for life, so searching it is wasted time.
    from webapp.questions.text import counted
    from webapp.web.app import create_app

    app = create_app(settings)
    gc.freeze()
    gc.enable()
    if first.recv(1):
        bank = app.extensions["bank"]
        for finding in bank.findings:
            click.echo(f"Left out: {finding}", err=True)
        click.echo(f"Serving {counted(len(bank.templates), 'template')} at {url} (Ctrl+C stops it)")
    return app


def _stop_with_parent() -> None:
    """A worker that outlived a killed parent would keep the port from the next start."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
