"""The address that the session is at. web/history.js puts it in the address bar, and web/address.js its fragment."""

from collections.abc import Mapping

import streamlit as st

from explorer.session import links
from explorer.session.session import Session


def link_to(page: str, query: Mapping[str, str]) -> str:
    """Relative to the app's address."""
    return ("" if page == "explore" else page) + (links.Link(query).text() if query else "")


def whole_number(session: Session, query: Mapping[str, str], key: str, usual: int, least: int, most: int) -> int:
    text = query.get(key, str(usual))
    if text.isdecimal() and len(text) < 20 and least <= int(text) <= most:
        return int(text)
    session.problem = f"This link is damaged, so another value is used for: {key}."
    return usual


def write_address(session: Session, query: Mapping[str, str]) -> None:
    """Streamlit passes the query to a host's page, and to the next session after a restart.

    A host drops the fragment with that, so it waits until the fragment has been read.
    """
    if query != session.address and session.half_open is None:
        st.query_params.from_dict(links.to_link(query).query)  # first, as a click can end the run here
        session.address = query


def for_browser(session: Session, settled: bool) -> dict[str, object]:
    """What is to be in the address bar. A fragment of None asks the browser for it instead."""
    if session.half_open is not None:
        return {"address": None, "fragment": None}
    link = links.to_link(session.address or {})
    return {
        "address": link_to(session.page, link.query) if settled and session.address is not None else None,
        "fragment": {"checksum": link.query.get(links.MORE, ""), "text": link.fragment},
    }
