"""The visitor's session and the widgets' values, in Streamlit's keeping."""

from typing import Any

import streamlit as st
from streamlit.runtime.scriptrunner import get_script_run_ctx
from streamlit.runtime.uploaded_file_manager import UploadedFile

from explorer.session.files import File
from explorer.session.session import Session


def current_session() -> Session:
    """Not for callbacks: see `widget_value`."""
    if "session" not in st.session_state:
        st.session_state["session"] = Session()
    session: Session = st.session_state["session"]
    return session


def widget_value(key: str) -> Any:
    """For callbacks. Any use of st.session_state ends one, for good, if the visitor has clicked again meanwhile."""
    context = get_script_run_ctx()
    return context.session_state.filtered_state.get(key) if context else None


def fragment_alone() -> bool:
    return bool((context := get_script_run_ctx()) and context.fragment_ids_this_run)


def draw_page() -> None:
    """For callbacks. A click that coincides with a message arrives as a run of the channel's fragment alone."""
    if fragment_alone():
        st.rerun()


def take_upload(key: str) -> File | None:
    """An uploader's file, once: Streamlit's copy is freed, and the uploader then yields a DeletedFile."""
    upload, context = widget_value(key), get_script_run_ctx()
    if not isinstance(upload, UploadedFile) or context is None:
        return None
    context.uploaded_file_mgr.remove_file(context.session_id, upload.file_id)  # type: ignore[attr-defined]
    return File(upload.getvalue(), upload.name)
