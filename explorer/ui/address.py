"""Reading and writing the query in the address bar."""

from collections.abc import Mapping

import streamlit as st

from explorer.session.session import Session


def arrival(session: Session, page: str) -> Mapping[str, str] | None:
    """The query to open, if the visitor has just come to this page or has gone back or forward."""
    query, session.returned_to = session.returned_to, None
    if session.page != page:
        if session.page == "explore":
            session.explore_settings = session.settings
        session.page, session.address, session.drawn, session.problem = page, None, None, ""
        return st.query_params.to_dict()
    return query


def whole_number(session: Session, query: Mapping[str, str], key: str, usual: int, least: int, most: int) -> int:
    text = query.get(key, str(usual))
    if text.isdecimal() and len(text) < 20 and least <= int(text) <= most:
        return int(text)
    session.problem = f"This link is damaged, so another value is used for: {key}."
    return usual


def write_address(session: Session, query: Mapping[str, str]) -> None:
    if query != session.address:
        session.address = query
        st.query_params.from_dict(query)
