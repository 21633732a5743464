import msgspec
import numpy as np

from explorer import progress


def test_a_share_computed_with_numpy_can_be_sent_to_the_browser():
    heard = []
    with progress.watch(heard.append):
        progress.report(np.mean([True, False]))
        with progress.part(np.float64(0.25)):
            progress.report(1)
    assert msgspec.json.encode(heard) == b"[0.5,0.25]"
