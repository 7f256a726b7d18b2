"""A visitor without a browser, a real server, and templates whose answers are worked by hand."""

import asyncio
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import httpx
import psutil
from selectolax.lexbor import LexborHTMLParser

from webapp.resources import QUESTION_BANK

# The scores are 0.4 × 0.9 = 0.36 and 0.6 × 0.2 = 0.12, so the posterior is 0.36 / 0.48 = 0.75.
_FILTER = """\
title: A small filter
model: given
priors: {spam: 0.4, ham: 0.6}
likelihoods: {free: {spam: 0.9, ham: 0.2}}
ask: posterior
of: spam
"""
BANK = {
    "test-nat": _FILTER,
    "test-mcq": _FILTER + "type: mcq\n",
    # A fixed question scores only once. This one is new at each seed, and its answer is still 0.75.
    "test-numbered": _FILTER.replace("A small", "A numbered")
    + "variables: {n: {from: 1, to: 1000000, step: 1}}\ntext: This is filter {{ n }}.\n",
    "test-random": (QUESTION_BANK / "errors" / "filter-error.yaml").read_text(encoding="utf-8"),
}


def run_async(coroutine):
    """On a thread of its own: once a browser test has run, Playwright's event loop has this one."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, coroutine).result()


class Page:
    def __init__(self, response):
        self.response, self.status, self.html = response, response.status_code, response.text
        self.url = response.request.full_path
        self.dom = LexborHTMLParser(self.html)

    def text(self, selector="main"):
        return " ".join(" ".join(node.text() for node in self.dom.css(selector)).split())

    def control(self, tag, name):
        [found] = [node for node in self.dom.css(tag) if " ".join(node.text().split()) == name]
        return found


class Visitor:
    """Keeps cookies and follows redirects. Each call gives a Page, so an old one is another tab."""

    def __init__(self, app):
        self.client = app.test_client()

    def get(self, url):
        return Page(self.client.get(url, follow_redirects=True))

    def follow(self, page, link):
        return self.get(page.control("a", link).attributes["href"])

    def press(self, page, button, headers=None, **fields):
        """Sends the button's form with its hidden fields and those given."""
        form = pressed = page.control("button", button)
        while form.tag != "form":
            form = form.parent
        data = {}
        for node in (*form.css("input[type=hidden]"), pressed):
            if "name" in node.attributes:
                data.setdefault(node.attributes["name"], []).append(node.attributes["value"] or "")
        url = urljoin(page.url, pressed.attributes.get("formaction") or form.attributes.get("action") or "")
        return Page(self.client.post(url, data=data | fields, headers=headers, follow_redirects=True))

    @property
    def person(self):
        with self.client.session_transaction() as session:
            return session["person"]


class Remote(Visitor):
    """A Visitor of a real server. Close its `client`."""

    def __init__(self, server):
        def note_address(request):
            request.full_path = request.url.raw_path.decode()

        hooks = {"request": [note_address]}
        self.client = httpx.Client(base_url=server.url, event_hooks=hooks, timeout=60, trust_env=False)


class Server:
    """`bayesdrill serve` in a process of its own. It can be stopped and started again on the same port."""

    def __init__(self, settings, log):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.url, self.log = f"http://127.0.0.1:{self.port}", log
        banks = [f"--bank={bank}" for bank in settings.banks]
        main = "from webapp.cli import main; main()"
        self.command = [sys.executable, "-c", main, "serve", f"--port={self.port}", *banks]
        self.environment = os.environ | {
            "BAYESDRILL_HOME": str(settings.home),
            "BAYESDRILL_DATABASE_URL": settings.postgresql or "",
        }

    def start(self, *options):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, *options], env=self.environment, stdout=log, stderr=log
            )
        deadline = time.monotonic() + 300
        while self.process.poll() is None and time.monotonic() < deadline:
            try:
                httpx.get(f"{self.url}/healthz", trust_env=False).raise_for_status()
                return
            except httpx.TransportError:
                time.sleep(0.1)
        self.stop()
        raise AssertionError(f"The server did not start:\n{self.log.read_text()}")

    def stop(self):
        self.process.terminate()
        return self.process.wait(120)

    def workers(self):
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if "spawn_main" in " ".join(child.cmdline())]
