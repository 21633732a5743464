"""The Lessons page. A step is data: this shows whichever one the link names."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

import streamlit as st

from explorer.charts.scene import announced, element, encode
from explorer.lessons.course import LESSONS
from explorer.lessons.step import Step, explanation
from explorer.model.penalties import CLASSIC
from explorer.session import links
from explorer.session.session import Session
from explorer.settings import CONTROLS, USUALLY_HIDDEN
from explorer.ui import components, scenes, waiting
from explorer.ui.address import whole_number, write_address
from explorer.ui.widgets import act, alert, bound, bound_list, say, small_table
from explorer.views import page as parts

_PLACES = [(key, number) for key, lesson in LESSONS.items() for number in range(1, len(lesson.steps) + 1)]
_SMALL = 4  # rows; a table this short is written out


def arrive(session: Session, query: Mapping[str, str]) -> None:
    key = query.get("lesson", _PLACES[0][0])
    known = key if key in LESSONS else _PLACES[0][0]
    number = whole_number(session, query, "step", 1, 1, len(LESSONS[known].steps))
    problem = session.problem if key == known else "This link names a lesson that is not here."
    _go(session, (known, number))
    session.problem, session.large_type = problem, query.get("projector") == "1"


def page(session: Session) -> None:
    key, number = session.lesson_step or _PLACES[0]
    step_now = LESSONS[key].steps[number - 1]
    write_address(session, {"lesson": key, "step": str(number)} | ({"projector": "1"} if session.large_type else {}))
    if session.large_type:
        components.enlarge()

    with st.container(horizontal=True, key="lesson", gap="medium", height="stretch"):
        with st.container(width=440 if session.large_type else 380, key="lesson_text"):
            with st.container(key="lesson_nav"):
                _chooser(session, key, number)
            committed = _question(session, step_now, _PLACES.index((key, number)))
        with st.container(gap="xsmall", key="lesson_figure", height="stretch"):
            _figure(session, step_now, committed)
            _footer(session)


def _go(session: Session, place: tuple[str, int]) -> None:
    session.lesson_step = place
    session.show(LESSONS[place[0]].steps[place[1] - 1].settings)


def _chooser(session: Session, key: str, number: int) -> None:
    titles = {name: f"{index}. {lesson.title}" for index, (name, lesson) in enumerate(LESSONS.items(), 1)}
    chosen = bound_list("lesson_choice", titles, key, lambda name: _go(session, (name, 1)))
    st.selectbox("Lesson", format_func=titles.__getitem__, label_visibility="collapsed", **chosen)
    at = _PLACES.index((key, number))
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        st.button("Back", disabled=not at, on_click=act(lambda: _go(session, _PLACES[at - 1])))
        st.caption(f"Step {number} of {len(LESSONS[key].steps)}", width="content")
        st.button(
            "Next",
            disabled=at + 1 == len(_PLACES),
            on_click=act(lambda: _go(session, _PLACES[(at + 1) % len(_PLACES)])),
        )
    if session.problem:
        alert(session.problem)


def _question(session: Session, step: Step, at: int) -> bool:
    """Whether the student has committed to a prediction."""
    predictions = session.predictions
    made = predictions.get(at)
    guess = element("p.prose", f"You predict: {made}.") if made else None
    task = None if made is None else announced("p.notice", step.task)
    words = element("p.prose", step.text), element("p.prose.strong", step.question)
    components.scene("step", encode(element("div.step", announced("h2", step.title), *words, guess, task)))
    if made is None:
        with st.container(gap="xsmall"):
            for choice in step.choices:
                st.button(choice, width="stretch", wrap=True, on_click=act(partial(predictions.update, {at: choice})))
            st.button("Just show me", type="tertiary", on_click=act(lambda: predictions.update({at: ""})))
        return False
    with st.expander("The answer, and why", key=f"why {at}"):
        verdict = "" if not made else "✓ As you predicted: " if made == step.answer else "✗ In fact: "
        say(f"{verdict}{step.answer}.", "prose strong")
        with waiting.stoppable(session, "Computing the answer"):
            say(explanation(step), "prose")
        if at + 1 < len(_PLACES):
            st.button("Continue", on_click=act(lambda: _go(session, _PLACES[at + 1])))
        else:
            st.button(
                "That was the last lesson. Go on to Practice",
                wrap=True,
                on_click=act(lambda: setattr(session, "destination", ("practice", {}))),
            )
    return True


def _figure(session: Session, step: Step, committed: bool) -> None:
    """Before the prediction only the data shows, since the curves would give the answer away."""
    settings = session.settings
    scenes.controls(session, *parts.model_controls(settings, [*CLASSIC, step.settings.method]) if committed else ())
    view = parts.complete(step.view, with_controls=step.inputs, with_equation=False) if committed else step.preview
    paths = scenes.results(session, view, settings.hidden if committed else settings.hidden.union(CONTROLS))
    table = paths.problem.design.table
    if len(table) <= _SMALL and not (committed and settings.shift is not None):
        small_table({column.name: column.texts() for column in table.columns})


def _footer(session: Session) -> None:
    def open_in_explore() -> None:
        view = replace(session.settings, projector=bool(session.large_type), hide=USUALLY_HIDDEN)
        session.destination = "explore", links.to_query(view)

    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Open in Explore", on_click=act(open_in_explore))
        large = bound("large type", session.large_type, lambda on: setattr(session, "large_type", on))
        st.toggle("Large type", **large)
