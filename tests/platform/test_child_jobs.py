import os
import pickle
import subprocess
import sys
import time
from contextlib import closing
from functools import partial

import pytest

from webapp.platform.child_jobs import Child, JobFailed, TooSlow


@pytest.fixture
def child():
    with closing(Child()) as made:
        yield made


def test_one_other_process_does_job_after_job(child):
    assert child.run(os.getpid, seconds=60) == child.run(os.getpid, seconds=60) != os.getpid()


@pytest.mark.parametrize("bytes_unsent", [0, 3])
def test_it_ends_quietly_if_its_parent_has_gone(bytes_unsent):
    job = pickle.dumps((os.getpid, 60, None))
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as unread:
        command = [sys.executable, "-m", Child.__module__, "0"]
        ended = subprocess.run(
            command, input=job[: len(job) - bytes_unsent], stdout=unread, stderr=subprocess.PIPE
        )
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("job", "seconds", "failure"),
    [(partial(time.sleep, 60), 0.1, TooSlow), (partial(int, "x"), 60, JobFailed)],
)
def test_a_job_that_fails_does_not_spoil_the_next(child, job, seconds, failure):
    with pytest.raises(JobFailed) as raised:
        child.run(job, seconds=seconds)
    assert raised.type is failure
    assert child.run(partial(pow, 2, 10), seconds=60) == 1024
