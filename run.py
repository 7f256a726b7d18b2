#!/usr/bin/env python3
"""Set up .venv if need be, then run bayesdrill from this checkout.

python3 run.py              serve the app
python3 run.py test         run all the tests; further arguments go to pytest
python3 run.py COMMAND ...  run any bayesdrill command, such as `list` or `serve --port 9000`
"""

import hashlib
import os
import re
import shutil
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / "python")
BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PACKAGE_MANAGERS = {
    "apt-get": [["update"], ["install", "-y", "chromium"]],
    "dnf": [["install", "-y", "chromium"]],
    "pacman": [["-S", "--noconfirm", "chromium"]],
}

# In this order, because pip also finds no matching distribution when it cannot connect.
CAUSES = (
    (("No space left",), "The disk is full."),
    (("Permission denied", "Access is denied", "Read-only file"), "You may not write to this folder."),
    (
        ("CERTIFICATE_VERIFY_FAILED",),
        "The package index's certificate was refused. A proxy may be the cause.",
    ),
    (
        ("ConnectionError", "ProxyError", "timed out"),
        "The package index cannot be reached. Check the network.",
    ),
    (
        ("401 Client Error", "403 Client Error", "429 Client Error", "Server Error", "error responses"),
        "The package index refused or failed. Check pip's index and proxy settings, or try again later.",
    ),
    (
        ("No matching distribution", "Failed building wheel", "subprocess-exited-with-error"),
        "The package that is named above does not come built for this Python on this computer. "
        "A 64-bit Python that is one release behind the newest usually has it.",
    ),
)


def succeeds(*command: str) -> bool:
    return subprocess.run(command, check=False).returncode == 0


def make_venv() -> None:
    try:
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    except OSError as error:
        sys.exit(f"{VENV} cannot be made: {error.strerror}. Move this folder to where you can write.")
    except subprocess.CalledProcessError:
        sys.exit("This Python comes without pip. On Debian or Ubuntu, install python3-venv and try again.")


def cause(complaint: str) -> str:
    """What to do about what pip said."""
    found = (advice for signs, advice in CAUSES if any(sign in complaint for sign in signs))
    return next(found, "pip's reason is above.")


def install(extra: str) -> None:
    """Install the project, unless that has been done since its requirements last changed."""
    stamp = VENV / f"installed-{extra or 'app'}"
    requirements = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() == requirements:
        return
    print("Setting up .venv. This happens once, and takes a minute or so.", flush=True)
    if not shutil.which("pip", path=str(BIN)):
        make_venv()
    target = f"{ROOT}[{extra}]" if extra else str(ROOT)
    # An older release that comes built is better than a newer one that needs a compiler.
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--prefer-binary", "--editable", target]
    with tempfile.TemporaryDirectory() as folder:
        (log := Path(folder) / "pip.log").touch()
        # Unlike options, these reach the pip that pip starts.
        logging = os.environ | {"PIP_LOG": str(log), "PIP_PROGRESS_BAR": "off"}
        outcome = subprocess.run(
            pip, check=False, env=logging, stderr=subprocess.PIPE, text=True, errors="replace"
        )
        # Only its log tells an index that refuses from one that has no such package.
        refusals = re.findall("Could not fetch URL.*", log.read_text(encoding="utf-8", errors="replace"))
    if outcome.returncode:
        complaint = "\n".join([outcome.stderr, *refusals[-1:]])
        sys.exit(f"{complaint}\nThe packages could not be installed. {cause(complaint)}")
    stamp.write_text(requirements)


def install_browser() -> None:
    """Use a Chromium on PATH; or else Playwright's own; or, if that cannot be had, the system's."""
    if any(map(shutil.which, BROWSERS)) or succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        return
    manager = next(filter(shutil.which, PACKAGE_MANAGERS), None)
    if manager:
        print(f"Playwright's Chromium could not be downloaded. Installing one with {manager}.", flush=True)
        as_root = ["sudo"] if os.geteuid() else []
        for arguments in PACKAGE_MANAGERS[manager]:
            succeeds(*as_root, manager, *arguments)
    if not any(map(shutil.which, BROWSERS)):
        sys.exit("The browser tests need Chromium. Install it, and try again.")


def hand_over(*command: str) -> None:
    """Become the command, so that Ctrl-C and other signals reach it directly."""
    if os.name == "nt":
        sys.exit(subprocess.run(command, check=False).returncode)
    os.execv(command[0], command)


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 - this script may be started by any Python
        sys.exit("bayesdrill needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("test")
        install_browser()
        os.chdir(ROOT)
        os.environ["PATH"] = f"{BIN}{os.pathsep}{os.environ.get('PATH', '')}"
        hand_over(
            PYTHON,
            "-m",
            "pytest",
            "--numprocesses=auto",
            "--maxprocesses=4",
            "--dist=worksteal",
            *arguments[1:],
        )
    install("")
    serving = not arguments or (arguments[0].startswith("--") and arguments[0] not in ("--help", "--version"))
    hand_over(str(BIN / "bayesdrill"), *(["serve"] if serving else []), *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
