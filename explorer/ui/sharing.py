"""Share, Download and Present. What is in each menu is made only while it is open."""

import html
from collections.abc import Callable

import streamlit as st

from explorer.errors import DataError, FitError
from explorer.export.page import offline_page
from explorer.export.results import coefficients_csv, path_csv
from explorer.memory import needs
from explorer.memory.budget import BUDGET
from explorer.session import links
from explorer.session.scene_cache import need_of
from explorer.session.session import Session
from explorer.settings import CHARTS, CONTROLS, NUMBERS, Settings
from explorer.tables.datasets import DATASETS
from explorer.tables.table import Table
from explorer.tables.writer import write_csv
from explorer.ui import components, waiting
from explorer.ui.widgets import act, alert, bound_buttons, say, setting
from explorer.ui.workarounds import widget_value
from explorer.views import VIEWS, offline

_FRAME = 'title="Ridge and lasso explorer" width="100%" height="720" style="border: 0" allow="clipboard-write"'


def menus(session: Session) -> None:
    def pressed_share() -> None:
        if widget_value("share"):
            session.store.shared = session.own

    for label, content, on_change in (
        ("Share", _share, pressed_share),
        ("Download", _downloads, lambda: None),
        ("Present", _present, lambda: None),
    ):
        menu = st.popover(label, type="tertiary", key=label.lower(), on_change=act(on_change))
        if menu.open:
            with menu:
                content(session)


def is_open() -> bool:
    return any(map(widget_value, ("share", "download", "present")))


def download(label: str, name: str, make: Callable[[], str | bytes], need: int = 0, key: str = "") -> None:
    """The file is made when it is asked for, once there is the memory that it needs."""
    st.download_button(label, BUDGET.turn(need)(make), name, key=f"download {name} {key}", on_click="ignore")


def table_download(table: Table, key: str = "") -> None:
    download("Download the table (table.csv)", "table.csv", lambda: write_csv(table), needs.saving(table), key)


def _share(session: Session) -> None:
    query, own = session.query(), session.own
    link = links.to_link(query)
    with st.container(width=420, gap="xsmall"):
        if "cells" in query:
            alert("This link contains your data. Anyone who has the link can read the whole table.")
        elif own and own.fits_in_link:  # an edit arrived after the press
            say("This link holds only the settings.")
            st.button("Put my table in the link", on_click=act(lambda: setattr(session.store, "shared", session.own)))
        elif own:
            alert("Your table is too large for a link, so this one holds only the settings. Send the file with it.")
            table_download(own.table, "share")
        elif session.table is None:
            say("This link holds only the settings, as their table is not here.")
        else:
            say("This link restores the whole view.")
        if link.fragment:
            say("It is long, and some chat programs cut long links short. Try it once you have sent it.")
        components.copyable("code", "Copy link", "", link.text())
        say(f"For a course page, the same link{', with your data,' * ('cells' in query)} in a frame:")
        frame = f'{html.escape(link.text(embed="true"))}" {_FRAME}></iframe>'
        components.copyable("samp", "Copy HTML", '<iframe src="', frame)


def _downloads(session: Session) -> None:
    if session.table is not None:
        table_download(session.table)
    try:
        with waiting.fitting(session):
            paths = session.paths()
            path = paths[session.settings.penalized]
    except (DataError, FitError):
        return
    design, dataset = paths.problem.design, DATASETS.get(session.settings.data)
    title, credit = (dataset.title, dataset.credit) if dataset else (design.response_name, "")
    need = need_of(paths.problem)
    download(
        "The coefficients at this λ (CSV)",
        "coefficients.csv",
        lambda: coefficients_csv(design, path.at(session.settings.lam)),
        need,
    )
    download(
        "The whole path (CSV)", "path.csv", lambda: path_csv(design, paths.whole(path.model.penalize_intercept)), need
    )

    def page() -> str:
        return offline_page(offline.content(paths, session.settings), paths, session.settings, title, credit)

    download("A page to keep (HTML)", "ridge-lasso.html", page, need)
    say("The page works offline, with its slider and switches, and contains the data.")
    say("For an image of a chart, press the downward arrow at its top right.")


def _present(session: Session) -> None:
    st.toggle("Projector mode: large type and thick lines", **setting(session, "projector"))
    settings = session.settings
    if not settings.projector:
        return
    for label, parts in _parts_on_screen(settings).items():

        def keep(shown: list[str], parts: dict[str, str] = parts) -> None:
            session.change(hide=(session.settings.hide | set(parts)) - set(shown))

        shown = bound_buttons(f"shown {label}", [part for part in parts if part not in settings.hide], keep, parts)
        st.pills(label, parts, selection_mode="multi", format_func=parts.__getitem__, **shown)


def _parts_on_screen(settings: Settings) -> dict[str, dict[str, str]]:
    if settings.view == "overview":
        return {"Charts": CHARTS, "Numbers": NUMBERS, "Controls": CONTROLS}
    numbers = {part: name for part, name in NUMBERS.items() if part != "sentence"}
    return ({"Numbers": numbers} if VIEWS[settings.view].equation else {}) | {"Controls": CONTROLS}
