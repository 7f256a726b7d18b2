"""bayesdrill serve"""

import socket
from functools import partial
from pathlib import Path

import click
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from webapp.questions.bank import Bank
from webapp.questions.text import counted
from webapp.study.database import UnusableDatabase
from webapp.study.migrations import open_database
from webapp.web.app import create_app
from webapp.web.settings import Settings

_THREADS = 4
"""Enough to keep a worker busy while a request waits for the disk."""
_CONNECTIONS = 4_096
_SECONDS_TO_FINISH = 10


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Use 0.0.0.0 to let other devices in.")
@click.option(
    "--port", default=8000, show_default=True, type=click.IntRange(1, 65535), help="The port to listen on."
)
@click.option(
    "--workers", default=1, show_default=True, type=click.IntRange(1), help="How many processes serve."
)
@click.option(
    "--bank",
    "banks",
    multiple=True,
    type=click.Path(exists=True, file_okay=False, resolve_path=True, path_type=Path),
    help="A folder of templates to add to the built-in bank. May be repeated.",
)
def serve(host: str, port: int, workers: int, banks: tuple[Path, ...]) -> None:
    """Serve the practice app."""
    address = _free_address(host, port)
    settings = Settings.from_environment(banks)
    try:
        open_database(settings.database_url())  # So that a fault is told once, and not by every worker.
    except UnusableDatabase as error:
        raise click.ClickException(str(error)) from error
    bank = Bank(banks)
    for finding in bank.findings:
        click.echo(f"Left out: {finding}", err=True)
    server = Granian(
        "bayesdrill",
        address=address,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=_THREADS,
        backpressure=_CONNECTIONS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=_SECONDS_TO_FINISH,
        log_level=LogLevels.error,
    )
    shown = f"[{host}]" if ":" in host else host
    click.echo(
        f"Serving {counted(len(bank.templates), 'template')} at http://{shown}:{port} (Ctrl+C stops it)"
    )
    server.serve(target_loader=partial(create_app, settings), wrap_loader=False)


def _free_address(host: str, port: int) -> str:
    """The host's numeric address. Granian would share a taken port, so a clash is looked for here."""
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        socket.create_server(address, family=family).close()
    except OSError as error:
        raise click.ClickException(
            f"Cannot listen on {host}, port {port}: {(error.strerror or str(error)).partition(' (')[0]}. "
            "If another program has the port, stop it or choose another with --port."
        ) from error
    return str(address[0])
