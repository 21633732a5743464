from explorer.charts.phrases import change, percent
from tests.views.reading import written


def test_a_share_is_never_rounded_to_all_or_nothing():
    expected = {
        0: "0%",
        7.62e-7: "less than 0.1%",
        0.0123: "1.2%",
        0.4048: "40%",
        0.995: "99.5%",
        0.9995: "99.95%",
        0.99999: "more than 99.99%",
        1: "100%",
        1.001: "just over 100%",
        12.345: "1,235%",
    }
    node = percent(list(expected))
    assert [written(node, stop) for stop in range(len(expected))] == list(expected.values())


def test_a_change_never_goes_from_a_number_to_the_same_number():
    node = change(4207.0, [4207, 4207.2, 4209, 0])
    assert [written(node, stop) for stop in range(4)] == [
        "stays at 4,207",
        "barely moves from 4,207",
        "rises from 4,207 to 4,209",
        "falls from 4,207 to 0",
    ]
