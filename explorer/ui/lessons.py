"""The Lessons page. A step is data: this shows whichever one the link names."""

from dataclasses import replace

import streamlit as st
from streamlit.navigation.page import StreamlitPage

from explorer.charts.scene import element, encode, landmark
from explorer.lessons.course import LESSONS
from explorer.lessons.step import Step, explanation
from explorer.tables import links
from explorer.ui import components, controls, views
from explorer.ui.visit import Visit
from explorer.ui.widgets import alert, arrival, bound, say, small_table, whole_number, write_address

_PLACES = [(key, number) for key, lesson in LESSONS.items() for number in range(1, len(lesson.steps) + 1)]
_SMALL = 4  # rows; a table this short is written out


def page(visit: Visit, explore: StreamlitPage, practice: StreamlitPage) -> None:
    state = st.session_state
    if (query := arrival(visit, "lessons")) is not None:
        key, number = state.get("place", _PLACES[0])
        wanted = query.get("lesson", key)
        _go(visit, (wanted, 1) if "lesson" in query and wanted in LESSONS else (key, number))
        key, number = state["place"]
        if (step := whole_number(visit, query, "step", number, 1, len(LESSONS[key].steps))) != number:
            _go(visit, (key, step))
        if wanted not in LESSONS:
            visit.problem = "This link names a lesson that is not here."
        state["large"] = query.get("projector", "1" * state.get("large", visit.parked.projector)) == "1"
    key, number = state["place"]
    step_now = LESSONS[key].steps[number - 1]
    write_address(visit, {"lesson": key, "step": str(number)} | ({"projector": "1"} if state["large"] else {}))
    if state["large"]:
        components.enlarge()

    with st.container(horizontal=True, key="lesson", gap="medium"):
        with st.container(width=440 if state["large"] else 380, key="lesson_text"):
            with st.container(key="lesson_nav"):
                _chooser(visit, key, number)
            committed = _question(visit, step_now, _PLACES.index((key, number)), practice)
        with st.container(gap="xsmall", key="lesson_figure"):
            _figure(visit, step_now, committed)
            _footer(visit, explore)
    controls.hint(visit)


def _go(visit: Visit, place: tuple[str, int]) -> None:
    st.session_state["place"] = place
    visit.show(LESSONS[place[0]].steps[place[1] - 1].settings)


def _chooser(visit: Visit, key: str, number: int) -> None:
    titles = {name: f"{index}. {lesson.title}" for index, (name, lesson) in enumerate(LESSONS.items(), 1)}
    chosen = bound("lesson_choice", key, lambda name: _go(visit, (name, 1)))
    st.selectbox("Lesson", titles, format_func=titles.__getitem__, label_visibility="collapsed", **chosen)
    at = _PLACES.index((key, number))
    with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
        st.button("Back", disabled=not at, on_click=lambda: _go(visit, _PLACES[at - 1]))
        st.caption(f"Step {number} of {len(LESSONS[key].steps)}", width="content")
        st.button(
            "Next", disabled=at + 1 == len(_PLACES), on_click=lambda: _go(visit, _PLACES[(at + 1) % len(_PLACES)])
        )
    if visit.problem:
        alert(visit.problem)


def _question(visit: Visit, step: Step, at: int, practice: StreamlitPage) -> bool:
    """Whether the student has committed to a prediction."""
    predictions = st.session_state.setdefault("predictions", {})
    made = predictions.get(at)
    guess = element("p.prose", f"You predict: {made}.") if made else None
    task = None if made is None else landmark("p.notice", step.task)
    words = element("p.prose", step.text), element("p.prose.strong", step.question)
    components.scene("step", encode(element("div.step", landmark("h2", step.title), *words, guess, task)))
    if made is None:
        with st.container(gap="xsmall"):
            for choice in step.choices:
                st.button(choice, width="stretch", wrap=True, on_click=predictions.update, args=({at: choice},))
            st.button("Just show me", type="tertiary", on_click=predictions.update, args=({at: ""},))
        return False
    with st.expander("The answer, and why", key=f"why {at}"):
        verdict = "" if not made else "✓ As you predicted: " if made == step.answer else "✗ In fact: "
        say(f"{verdict}{step.answer}.", "prose strong")
        say(explanation(step), "prose")
        if at + 1 < len(_PLACES):
            st.button("Continue", on_click=_go, args=(visit, _PLACES[at + 1]))
        elif st.button("That was the last lesson. Go on to Practice", wrap=True):
            st.switch_page(practice)
    return True


def _figure(visit: Visit, step: Step, committed: bool) -> None:
    """Before the prediction only the data shows, since the curves would give the answer away."""
    study, settings = visit.study(), visit.settings
    with st.container(horizontal=True, vertical_alignment="center", key="lesson_controls"):
        if committed:
            controls.model_controls(visit)
    if committed and step.inputs:
        views.own_controls(visit, study, settings.view)
    controls.slider(visit, study, committed and settings.shows("slider"))
    components.scene("stage", visit.studio.scene(step.scene if committed else step.preview, study, settings))
    table = study.sample.design.table
    if len(table) <= _SMALL and not (committed and settings.shift is not None):
        small_table({column.name: column.texts() for column in table.columns})


def _footer(visit: Visit, explore: StreamlitPage) -> None:
    with st.container(horizontal=True, vertical_alignment="center"):
        if st.button("Open in Explore"):
            st.switch_page(
                explore,
                query_params=links.to_query(
                    replace(visit.settings, projector=st.session_state["large"], hide=frozenset())
                ),
            )
        large = bound("large type", st.session_state["large"], lambda on: st.session_state.update(large=on))
        st.toggle("Large type", **large)
