"""The contents page, and the links that lead from step to step."""

from collections.abc import Collection
from functools import cache
from urllib.parse import urlencode

from explorer.charts.scene import Node, announced, element, span
from explorer.lessons.course import LESSONS

Place = tuple[str, int]  # a lesson's key, and the number of a step in it
PLACES = [(key, number) for key, lesson in LESSONS.items() for number in range(1, len(lesson.steps) + 1)]


def query(place: Place | None, large: bool) -> dict[str, str]:
    """Of a step, or of the contents."""
    return ({"lesson": place[0], "step": str(place[1])} if place else {}) | ({"projector": "1"} if large else {})


def contents(tried: Collection[Place], last: Place | None, large: bool) -> Node:
    cards = (_card(index, key, tried, large) for index, key in enumerate(LESSONS, 1))
    words = f"Resume: {LESSONS[last[0]].steps[last[1] - 1].title}" if last else "Start the first lesson"
    return element(
        "div.contents",
        element(
            "div.introduction",
            element("div", announced("h2", "Lessons"), element("p", "In each step you predict, try it, and read why.")),
            _anchor("a.start", last or PLACES[0], large, words),
        ),
        element("div.cards", *cards),
    )


def navigation(place: Place, large: bool) -> Node:
    """Back and Next go on into the neighbouring lessons."""
    at, (key, number) = PLACES.index(place), place

    def button(label: str, to: int) -> Node:
        state = {"data_go": _link(PLACES[to], large)} if 0 <= to < len(PLACES) else {"aria_disabled": "true"}
        return element("button.action", label, type="button", **state)

    return element(
        "nav.steps",
        element("p", _anchor("a", None, large, "All lessons"), f" › {[*LESSONS].index(key) + 1}. {LESSONS[key].title}"),
        button("Back", at - 1),
        span(f"Step {number} of {len(LESSONS[key].steps)}"),
        button("Next", at + 1),
        aria_label="Steps",
    )


def _card(index: int, key: str, tried: Collection[Place], large: bool) -> Node:
    lesson, done = LESSONS[key], element("span.done", " ✓", role="img", aria_label="tried")
    steps = (
        element("li", _anchor("a", (key, number), large, step.title), done if (key, number) in tried else None)
        for number, step in enumerate(lesson.steps, 1)
    )
    return element(
        "section.card",
        _anchor("a.cover", (key, 1), large, _picture(key), element("h3", f"{index}. {lesson.title}")),
        element("p", lesson.about),
        element("ol", *steps),
    )


@cache
def _picture(key: str) -> Node:
    return LESSONS[key].picture([step.settings for step in LESSONS[key].steps])


def _link(place: Place | None, large: bool) -> str:
    return f"lessons?{urlencode(query(place, large))}".removesuffix("?")


def _anchor(selector: str, place: Place | None, large: bool, *children: Node) -> Node:
    return element(selector, *children, href=_link(place, large), data_go=_link(place, large))
