"""What runs in each process that `bayesdrill serve` starts. The parent never imports the app."""

import gc
import multiprocessing
import os
import signal
import socket
import threading
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import click
from werkzeug.wsgi import ClosingIterator

from webapp.web.settings import Settings


def load(settings: Settings, url: str, first: socket.socket) -> WSGIApplication:
    """`first` holds one byte for all the workers, and the one that reads it speaks for them."""
    threading.Thread(target=_stop_with_parent, daemon=True).start()
    from webapp.questions.text import counted
    from webapp.web.app import create_app

    app = create_app(settings)
    gc.collect()
    gc.freeze()  # What is left is kept for life, and searching it again would stall requests.
    if first.recv(1):
        bank = app.extensions["bank"]
        for finding in bank.findings:
            click.echo(f"Left out: {finding}", err=True)
        click.echo(f"Serving {counted(len(bank.templates), 'template')} at {url} (Ctrl+C stops it)")
    return partial(_in_one_piece, app)


def _in_one_piece(app: WSGIApplication, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
    """Granian sends a list at once, and anything else piece by piece between threads. Files still stream."""
    body = app(environ, start)
    if not isinstance(body, ClosingIterator):
        return body
    with closing(body):
        return list(body)


def _stop_with_parent() -> None:
    """A worker that outlived a killed parent would keep the port from the next start."""
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os.kill(os.getpid(), signal.SIGTERM)
