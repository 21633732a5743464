"""The list of datasets and of the visitor's tables, which web/controls/table-list.js draws."""

import streamlit as st

from explorer.charts.scene import encode
from explorer.notation import count
from explorer.session.session import Session
from explorer.settings import OWN
from explorer.tables.datasets import DATASETS
from explorer.ui import assets, scenes

_PICTURES = assets.address("thumbnails.svg")


def show(session: Session) -> None:
    """Not a selectbox, which names its choice by a title, and titles change as soon as an edit makes a new table."""
    current = session.tag if session.settings.data == OWN else session.settings.data
    groups = {"Your tables": _own(session), "Examples": _bundled(False), "Tiny worked examples": _bundled(True)}
    listed = [{"title": title, "options": options} for title, options in groups.items() if options]
    with st.container(width=200):
        node = {"kind": "tables", "groups": listed, "value": current, "pictures": _PICTURES}
        scenes.show(session, "dataset", encode(node))


def _own(session: Session) -> list[dict[str, str]]:
    store, options = session.store, []
    if session.table is None:
        title = "A table that is not here" if store.searched else "Your table"
        options.append(_option(session.tag, title, "The link was made with it.", OWN))
    for tag, title in store.titles.items():
        own = store.tables[tag]
        size = f"{count(len(own.table), 'row')}, {count(len(own.table.columns), 'column')}"
        options.append(_option(tag, title, size if title.endswith(own.name) else f"{own.name}: {size}", OWN))
    return options


def _bundled(tiny: bool) -> list[dict[str, str]]:
    return [_option(key, each.title, each.shows, key) for key, each in DATASETS.items() if each.tiny == tiny]


def _option(key: str, title: str, shows: str, picture: str) -> dict[str, str]:
    return {"key": key, "title": title, "shows": shows, "picture": picture}
