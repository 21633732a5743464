"""The same fit elsewhere: λ in other conventions, and scripts that reproduce the coefficients."""

from functools import partial

import streamlit as st

from explorer.charts.scene import element, encode, live, scrolling, table
from explorer.charts.study import Study
from explorer.export.conventions import conventions
from explorer.export.python_script import python_script
from explorer.export.r_script import r_script
from explorer.session.handlers import type_lambda
from explorer.session.session import Session
from explorer.ui import components, sharing
from explorer.ui.widgets import act, say
from explorer.ui.workarounds import widget_value


def view(session: Session, study: Study) -> None:
    settings, design = session.settings, study.sample.design
    session.drawn = None  # the scripts hold λ, so a new one needs the whole page
    known = {each.name: each for each in conventions(design.y, settings.model)}

    def translate() -> None:
        if (text := widget_value("theirs")).strip():
            type_lambda(session, text, known[widget_value("convention")].factor)

    with st.form("translate", border=False), st.container(horizontal=True, vertical_alignment="bottom"):
        st.selectbox("I have a value from", known, key="convention", width=190)
        st.text_input("Its alpha or lambda", key="theirs", width=150)
        st.form_submit_button("Show that fit", on_click=act(translate))

    rows = [
        [
            each.name,
            f"{each.symbol} = {each.formula}",
            live(each.factor * study.lambdas, digits=7),
            element("p.aside.trap", each.note),
        ]
        for each in known.values()
    ]
    translations = scrolling("λ elsewhere", table(["Where", "is called", "and is now", "Take care"], rows))
    components.scene("scene_elsewhere", encode(element("div.view", translations), study.lambdas))

    say("Save table.csv and a script in one folder. The script prints the coefficients shown above.", "prose")
    sharing.table_download(design.table, "script")
    unique = bool(study.paths[settings.penalized].unique[study.lambdas.searchsorted(settings.lam)])
    scripts = (("Python", "fit.py", python_script), ("R", "fit.R", r_script))
    for column, (language, name, write) in zip(st.columns(2), scripts, strict=True):
        script = write(design, settings.model, settings.lam, unique)
        with column:
            sharing.download(f"Download the {language} script ({name})", name, partial(str, script))
            st.code(script, language=language.lower())
