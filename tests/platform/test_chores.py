import threading
from contextlib import ExitStack
from types import SimpleNamespace

from flask import Flask, current_app

from webapp.platform import chores, traffic


def test_a_chore_that_fails_is_tried_again_in_the_apps_context(caplog):
    app, seen, done = Flask("chores"), [], threading.Event()
    app.extensions["database"] = "the database"

    def work(database):
        seen.append((database, current_app.name))
        if len(seen) == 1:
            raise ValueError
        done.set()
        threading.Event().wait()

    chores.add(app, chores.Chore(work, 0))
    chores.start(app)
    assert done.wait(60)
    assert seen == [("the database", "chores")] * 2
    assert "A chore failed" in caplog.text


def test_a_backlog_does_whole_batches_and_keeps_what_comes_meanwhile():
    done = []

    def work(_database, names):
        done.append(names)
        backlog.add("a")

    backlog = chores.Backlog(work, traffic.Traffic(), at_a_time=2)
    for name in "abacde":
        backlog.add(name)
    backlog(None)
    assert done == [["a", "b"], ["c", "d"]]
    backlog(None)
    assert done[2:] == [["e", "a"]]


def test_work_gives_way_to_a_rush_but_not_for_ever(monkeypatch):
    clock, requests = [0.0], traffic.Traffic()
    timer = SimpleNamespace(
        monotonic=lambda: clock[0], sleep=lambda seconds: clock.append(clock.pop() + seconds)
    )
    monkeypatch.setattr(traffic, "time", timer)
    with ExitStack() as in_hand:
        for _ in range(traffic.RUSH):
            assert not requests.in_a_rush
            in_hand.enter_context(requests.counting())
        requests.give_way()
        assert round(clock[0]) == traffic.LONGEST_WAIT_SECONDS
    assert requests.in_a_rush
    requests.give_way()
    assert not requests.in_a_rush
