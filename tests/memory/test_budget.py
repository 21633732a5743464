import threading
from contextlib import ExitStack, contextmanager

import pytest

from explorer import progress
from explorer.errors import FullError
from explorer.memory.budget import LIGHT, Budget, Queue
from explorer.memory.needs import DEAREST_FIT, MB


class Held:
    """A process that holds this many MB, of which each of `spare` can be given up."""

    def __init__(self, size, *spare):
        self.size, self.spare = size, list(spare)
        self.budget = Budget(690 * MB, lambda: self.size * MB, Queue(give_up=[self.give_up]))

    def give_up(self):
        while self.spare:
            self.size -= self.spare.pop(0)
            yield


class WaitingError(Exception):
    pass


def stop(_):
    raise WaitingError


def must_wait(budget, need):
    try:
        with progress.watch(stop), budget.turn(need):
            return False
    except WaitingError:
        return True


@contextmanager
def elsewhere(budget, need):
    """Work in another thread. It gives the event of its start, and goes on until the block ends."""
    started, done = threading.Event(), threading.Event()

    def work():
        with budget.turn(need):
            started.set()
            done.wait()

    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        yield started
    finally:
        done.set()
        thread.join(30)


def test_heavy_work_runs_side_by_side_only_while_it_fits():
    budget = Held(200).budget
    with elsewhere(budget, 300 * MB) as started:
        started.wait()
        assert not must_wait(budget, 100 * MB)
        assert must_wait(budget, 200 * MB)
        assert budget.invite()  # the wait was stopped, and left nothing behind
    assert not must_wait(budget, 400 * MB)


def test_work_that_waits_starts_once_there_is_room():
    budget = Held(200).budget
    with ExitStack() as first:
        first.enter_context(elsewhere(budget, 300 * MB)).wait()
        with elsewhere(budget, 300 * MB) as second:
            assert not second.wait(0.2)
            assert not budget.invite()
            assert not must_wait(budget, LIGHT)  # light work passes the queue
            first.close()
            assert second.wait(30)


def test_light_work_is_bounded_too_and_leaves_room_for_the_lightest():
    budget = Held(200).budget
    with elsewhere(budget, LIGHT) as started:
        started.wait()
        assert must_wait(budget, LIGHT)
        assert not must_wait(budget, 3 * MB)


def test_large_files_are_invited_one_at_a_time():
    budget = Held(200).budget
    assert budget.invite() and not budget.invite()
    budget.arrived()
    assert budget.invite()


def test_no_more_is_given_up_than_it_takes():
    held = Held(600, 100, 100, 100)
    with held.budget.turn(150 * MB):
        assert held.spare == [100]


def test_a_newcomer_is_refused_while_those_who_are_here_can_still_fit():
    budget, table = Held(0).budget, Held(0)
    budget.used = lambda: budget.ceiling - DEAREST_FIT + 1
    budget.expect(table, DEAREST_FIT - 1)
    with pytest.raises(FullError, match="The server is full"), budget.turn(20 * MB, newcomer=True):
        pass
    with budget.turn(DEAREST_FIT - 1), budget.turn(MB, newcomer=True):
        assert budget.queue.running
    table.budget = None  # its last reference cycle
    del table
    with budget.turn(20 * MB, newcomer=True):
        assert budget.queue.running


def test_work_that_takes_more_than_it_said_is_stopped_at_the_ceiling(monkeypatch):
    monkeypatch.setattr("explorer.memory.budget._LOOK_EVERY", -1)
    held, heard = Held(200), []
    with pytest.raises(FullError), progress.watch(heard.append), held.budget.turn(20 * MB):
        for step in range(10):
            held.size += 100
            progress.report(step / 10)
    assert heard == [0, 0.1, 0.2, 0.3, 0.4]


def test_turns_that_are_kept_together_end_together():
    budget = Held(200).budget
    with ExitStack() as page:
        page.enter_context(budget.together())
        with budget.turn(300 * MB):
            pass
        with elsewhere(budget, 300 * MB) as other:
            assert not other.wait(0.2)
            page.close()
            assert other.wait(30)
