"""The Lessons page: its contents, or the step that the link names."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.charts.scene import Node, announced, element, encode
from explorer.lessons import contents
from explorer.lessons.contents import PLACES, Place
from explorer.lessons.course import LESSONS
from explorer.lessons.step import Step, explanation
from explorer.model.penalties import CLASSIC
from explorer.session import links
from explorer.session.session import Session
from explorer.settings import CONTROLS, USUALLY_HIDDEN
from explorer.ui import components, scenes, waiting
from explorer.ui.address import whole_number, write_address
from explorer.ui.widgets import act, alert, bound, say
from explorer.views import page as parts

_SMALL = 4  # rows; a table this short is written out


def arrive(session: Session, query: Mapping[str, str]) -> None:
    """A link with `step` alone is to the first lesson."""
    session.lesson_step, session.large_type = None, query.get("projector") == "1"
    key = query.get("lesson", PLACES[0][0])
    if key not in LESSONS:
        session.problem = "This link names a lesson that is not here."
    elif query.keys() & {"lesson", "step"}:
        number = whole_number(session, query, "step", 1, 1, len(LESSONS[key].steps))
        session.lesson_step = session.last_step = key, number
        problem = session.problem
        session.show(LESSONS[key].steps[number - 1].settings)
        session.problem = problem


def tools(session: Session) -> None:
    def open_in_explore() -> None:
        view = replace(session.settings, projector=session.large_type, hide=USUALLY_HIDDEN)
        session.destination = "explore", links.to_query(view)

    if session.lesson_step:
        st.button("Open in Explore", type="tertiary", on_click=act(open_in_explore))
    st.toggle("Large type", **bound("large type", session.large_type, partial(setattr, session, "large_type")))


def page(session: Session) -> None:
    place, large = session.lesson_step, session.large_type
    write_address(session, contents.query(place, large))
    if large:
        components.enlarge()
    if session.problem:
        alert(session.problem)
    if place is None:
        components.scene("contents", encode(contents.contents(session.predictions, session.last_step, large)))
        return
    step, made = LESSONS[place[0]].steps[place[1] - 1], session.predictions.get(place)
    with st.container(horizontal=True, key="lesson", gap="medium", height="stretch"):
        with st.container(key="lesson_text", gap="xsmall"):
            components.scene("step", encode(_text(session, place, step, made)))
            _choices(session, place, step) if made is None else _answer(session, place, step, made)
        with st.container(gap="xxsmall", key="lesson_figure", height="stretch"):
            _figure(session, step, committed=made is not None)


def _text(session: Session, place: Place, step: Step, made: str | None) -> Node:
    """`made` is the student's prediction, which is empty if they skipped it."""
    moved = made is not None and step.settings.shift is not None  # so that the table's values are no longer shown
    return element(
        "div.step",
        contents.navigation(place, session.large_type),
        announced("h2", step.title),
        element("p.prose", step.text),
        None if moved else _values(session),
        element("p.prose.strong", step.question),
        element("p.prose", f"You predict: {made}.") if made else None,
        None if made is None else announced("p.notice.task", step.task),
    )


def _values(session: Session) -> Node | None:
    table = session.table
    if table is None or len(table) > _SMALL:
        return None
    rows = (
        element("tr", element("th", column.name, scope="row"), *(element("td", text) for text in column.texts()))
        for column in table.columns
    )
    return element("table.given", *rows)


def _choices(session: Session, place: Place, step: Step) -> None:
    for choice in step.choices:
        predict = partial(session.predictions.update, {place: choice})
        st.button(choice, width="stretch", wrap=True, on_click=act(predict))
    st.button("Just show me", type="tertiary", on_click=act(lambda: session.predictions.update({place: ""})))


def _answer(session: Session, place: Place, step: Step, made: str) -> None:
    at = PLACES.index(place)
    if at + 1 < len(PLACES):
        label, onward = "Continue", ("lessons", contents.query(PLACES[at + 1], session.large_type))
    else:
        label, onward = "That was the last lesson. Go on to Practice", ("practice", {})
    with st.expander("The answer, and why", key=f"why {at}"):
        verdict = "" if not made else "✓ As you predicted: " if made == step.answer else "✗ In fact: "
        say(f"{verdict}{step.answer}.", "prose strong")
        with waiting.stoppable(session, "Computing the answer"):
            say(explanation(step), "prose")
        st.button(label, wrap=True, on_click=act(lambda: setattr(session, "destination", onward)))


def _figure(session: Session, step: Step, committed: bool) -> None:
    """Before the prediction only the data shows, since the curves would give the answer away."""
    settings = session.settings
    scenes.controls(session, *parts.model_controls(settings, [*CLASSIC, step.settings.method]) if committed else ())
    view = parts.complete(step.view, with_controls=step.inputs, with_equation=False) if committed else step.preview
    scenes.results(session, view, settings.hidden if committed else settings.hidden.union(CONTROLS))
