"""Predict ___ from ___. After an upload it is a question, until the visitor confirms it."""

import streamlit as st

from explorer.session import grid, table_actions
from explorer.session.session import Session
from explorer.tables.table import Table
from explorer.ui.widgets import act, bound_buttons, bound_list, say

_NAMED = 8  # columns, for each reason


def bar(session: Session, table: Table) -> None:
    settings, tag = session.settings, session.tag
    asking = tag in session.unconfirmed and not table.blank
    ids = dict(zip(table.names, table.column_ids, strict=True))
    label = dict(zip(table.names, grid.labels(table.names), strict=True)).__getitem__
    numeric = [column.name for column in table.columns if column.numeric]
    others = [name for index, name in enumerate(table.names) if index != settings.response]
    response = bound_list(
        "response",
        numeric,
        table.names[settings.response],
        lambda name: table_actions.choose_response(session, ids[name]),
        ids,
    )
    predictors = bound_buttons(
        "predictors",
        [table.names[index] for index in settings.predictors],
        lambda names: table_actions.choose_predictors(session, [ids[name] for name in names]),
        ids,
    )
    with st.container(key="column_question" if asking else "column_answer", gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            st.html('<p class="prose strong">Predict</p>', width="content")
            st.selectbox("Response", format_func=label, label_visibility="collapsed", width=220, **response)
            st.html('<p class="prose strong">from</p>', width="content")
            st.multiselect(
                "Predictors",
                others,
                format_func=label,
                placeholder="nothing: fit the baseline alone",
                label_visibility="collapsed",
                wrap=False,
                **predictors,
            )
            if asking:
                st.button("Yes, that is right", type="primary", on_click=act(lambda: session.unconfirmed.discard(tag)))
        if asking:
            say(f"Is this what you want to predict? It began as a guess.{_left_out(session)}", role="status")


def _left_out(session: Session) -> str:
    groups = [
        f"{', '.join(names[:_NAMED])}{f' and {len(names) - _NAMED:,} more' * (len(names) > _NAMED)} ({reason})"
        for reason, names in table_actions.left_out(session).items()
    ]
    return f" Left out: {'; '.join(groups)}." if groups else ""
