import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from explorer import progress
from explorer.memory import budget
from explorer.memory.run_queue import RunQueue

LONG = 30  # seconds, which no test waits for


@pytest.fixture
def start():
    """Starts a run that lasts until it is told to end. Returns the events of its beginning and of its end."""
    ends = []

    def start(queue):
        def run():
            with queue.in_order():
                began.set()
                end.wait(LONG)

        began, end = threading.Event(), threading.Event()
        ends.append(end)
        threading.Thread(target=run).start()
        return began, end

    yield start
    for end in ends:
        end.set()


def test_a_run_waits_for_the_short_one_before_it(start):
    queue = RunQueue(short=LONG)
    first_began, first_end = start(queue)
    assert first_began.wait(5)
    second_began, _ = start(queue)
    assert not second_began.wait(0.1)
    first_end.set()
    assert second_began.wait(5)


def test_nobody_waits_for_runs_that_hang(start):
    queue = RunQueue(short=0.01)
    assert all(began.wait(5) for began, _ in [start(queue) for _ in range(5)])


def test_a_run_that_fails_lets_the_next_begin(start):
    queue = RunQueue(short=LONG)
    with pytest.raises(ZeroDivisionError), queue.in_order():
        _ = 1 / 0
    assert start(queue)[0].wait(5)


def test_long_work_lets_the_next_run_begin(start):
    queue = RunQueue(short=LONG, longest_pause=0.01)
    with queue.in_order():
        began, _ = start(queue)
        queue.give_way()
        assert began.wait(5)


@pytest.mark.parametrize(("longest_pause", "goes_on"), [(LONG, False), (0.01, True)])
def test_long_work_pauses_for_a_short_run_but_not_for_ever(start, longest_pause, goes_on):
    queue = RunQueue(LONG, longest_pause)
    began, end = start(queue)
    assert began.wait(5)
    with ThreadPoolExecutor() as threads:
        resumed = threading.Event()
        threads.submit(lambda: (queue.give_way(), resumed.set()))
        assert resumed.wait(5 if goes_on else 0.1) == goes_on
        end.set()
        assert resumed.wait(5)


def test_heavy_work_gives_way_at_its_reports(start, monkeypatch):
    queue = RunQueue(short=LONG, longest_pause=0.01)
    monkeypatch.setattr(budget, "RUNS", queue)
    with queue.in_order(), budget.Budget().turn(2 * budget.LIGHT):
        began, _ = start(queue)
        assert not began.wait(0.1)
        progress.report()
        assert began.wait(5)
