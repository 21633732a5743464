"""The Practice page: one exercise at a time, from the seed in the link."""

import secrets
from collections.abc import Mapping

import streamlit as st

from explorer.lessons.practice import Exercise, check, exercise_set, printable_sheet
from explorer.session.session import Session
from explorer.settings import BOUNDS
from explorer.ui.address import whole_number, write_address
from explorer.ui.sharing import download
from explorer.ui.widgets import act, alert, bound_buttons, say, small_table

_LAST_SEED = int(BOUNDS["seed"][1])


def arrive(session: Session, query: Mapping[str, str]) -> None:
    seed, number = session.exercise or (secrets.randbelow(10_000), 1)
    seed = whole_number(session, query, "seed", seed, 0, _LAST_SEED)
    usual = 1 if "seed" in query else number
    session.exercise = seed, whole_number(session, query, "exercise", usual, 1, len(exercise_set(seed)))


def page(session: Session) -> None:
    assert session.exercise
    seed, number = session.exercise
    exercises = exercise_set(seed)
    write_address(session, {"seed": str(seed), "exercise": str(number)})

    def go(seed: int, number: int) -> None:
        session.exercise, session.problem = (seed, number), ""

    with st.container(horizontal_alignment="center"), st.container(width=760):
        if session.problem:
            alert(session.problem)
        chosen = bound_buttons("exercise", number, lambda value: go(seed, value))
        st.pills(f"Exercises of set {seed}", range(1, len(exercises) + 1), required=True, wrap=True, **chosen)
        with st.container(key="exercise"):
            _exercise(exercises[number - 1], f"{seed} {number}")
        with st.container(horizontal=True):
            st.button("Back", disabled=number == 1, on_click=act(lambda: go(seed, number - 1)))
            st.button("Next", disabled=number == len(exercises), on_click=act(lambda: go(seed, number + 1)))
            st.space("stretch")
            st.button("New numbers", on_click=act(lambda: go(secrets.randbelow(10_000), number)))
            download("Printable sheet with answers", f"practice-{seed}.html", lambda: printable_sheet(seed))
        say("Everyone who opens this page's link gets the same numbers. No answer or score is stored.")


def _exercise(exercise: Exercise, key: str) -> None:
    st.header(exercise.title, anchor=False)
    say(exercise.prompt, "prose")
    if exercise.table:
        small_table(exercise.table)
    with st.form(f"answers {key}", border=False):
        answers = []
        for index, part in enumerate(exercise.parts):
            name = f"answer {key} {index}"
            if part.choices:
                given = st.radio(part.label, part.choices, index=None, key=name, persist_state="session")
            else:
                given = st.text_input(part.label, key=name, width=300, autocomplete="off", persist_state="session")
            answers.append((part, given, st.empty()))
        checked = st.form_submit_button("Check")
    for part, given, slot in answers:
        if given or (checked and not any(typed for _, typed, _ in answers)):
            verdict = check(part, given or "")
            with slot:
                say(
                    f"{'✓' if verdict.correct else '✗'} {verdict.message}",
                    "notice",
                    "status" if verdict.correct else "alert",
                )
    with st.expander("Show a worked solution", key=f"solution {key}"):
        for line in exercise.solution:
            say(line, "prose")
