"""Reading and writing the address bar. web/address.js does so for its fragment."""

from collections.abc import Mapping

import streamlit as st

from explorer.session import links
from explorer.session.session import Session


def arrival(session: Session, page: str) -> Mapping[str, str] | None:
    """The query to open, if the visitor has just come to this page or has gone back or forward."""
    query, session.returned_to = session.returned_to, None
    if session.page != page:
        if session.page == "explore":
            session.explore_settings = session.settings
        session.page, session.address, session.drawn, session.problem = page, None, None, ""
        session.half_open = None
        return st.query_params.to_dict() if query is None else query
    if query is not None:
        session.address = None  # the address is no longer the one last written
    return query


def whole_number(session: Session, query: Mapping[str, str], key: str, usual: int, least: int, most: int) -> int:
    text = query.get(key, str(usual))
    if text.isdecimal() and len(text) < 20 and least <= int(text) <= most:
        return int(text)
    session.problem = f"This link is damaged, so another value is used for: {key}."
    return usual


def write_address(session: Session, query: Mapping[str, str]) -> None:
    """Writing the query drops the fragment, so it waits until that has been read."""
    if query != session.address and session.half_open is None:
        st.query_params.from_dict(links.to_link(query).query)  # first, as a click can end the run here
        session.address = query


def fragment(session: Session) -> dict[str, str] | None:
    """What web/address.js is to keep in the address. None asks it for the fragment instead."""
    if session.half_open is not None:
        return None
    link = links.to_link(session.address or {})
    return {"checksum": link.query.get(links.MORE, ""), "text": link.fragment}
