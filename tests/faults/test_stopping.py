"""An operator who stops the server should see nothing that looks like a crash."""

import os

from tests.harness import Server

# The server's own threads wake the event loop. Here they are still doing so while the worker ends.
LINGERING = """
import asyncio, os, threading, time

wake = asyncio.BaseEventLoop.call_soon_threadsafe

def linger(*arguments, **options):
    handle = wake(*arguments, **options)
    if os.path.exists(os.environ["STOPPING"]) and threading.current_thread().name.startswith("Dummy"):
        for _ in range(5_000):
            time.sleep(0.001)
    return handle

asyncio.BaseEventLoop.call_soon_threadsafe = linger
"""


def test_a_stop_is_quiet_while_a_thread_of_the_server_lingers(settings, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(LINGERING)
    server, stopping = Server(settings, tmp_path / "server.log"), tmp_path / "stopping"
    paths = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    server.environment |= {"PYTHONPATH": paths, "STOPPING": str(stopping)}
    server.start()
    stopping.touch()
    assert server.stop() == 0
    assert [line.split()[0] for line in server.log.read_text().splitlines() if line] == ["Serving"]
