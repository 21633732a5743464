import threading

from explorer.caching import cached_property


def test_a_slow_property_does_not_hold_up_that_of_another_instance():
    begun, done = threading.Event(), threading.Event()

    class Table:
        @cached_property
        def fit(self):
            begun.set()
            return done.wait(5) if self is slow else object()

    slow, quick = Table(), Table()
    thread = threading.Thread(target=lambda: slow.fit)
    thread.start()
    begun.wait()
    assert quick.fit is quick.fit
    done.set()
    thread.join()
    assert slow.fit is True
