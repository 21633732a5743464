"""The browser's side of the page: the modules in web/, mounted as Streamlit components."""

import json
from collections.abc import Callable, Mapping
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import msgspec
import streamlit as st
from streamlit.components.v1 import declare_component

WEB = Path(__file__).parents[1] / "web"

# A v1 declaration is the one way to serve a package's folder as static files. Neither is ever mounted.
_ASSETS = {
    "web": declare_component("web", path=WEB).name,
    "plotly": declare_component("plotly", path=str(files("plotly") / "package_data")).name,
    "version": version("plotly"),
    "styles": sorted(file.name for file in (WEB / "styles").iterdir()),
}
_LOADER = f"const ASSETS = {json.dumps(_ASSETS)};\n{(WEB / 'loader.js').read_text(encoding='utf-8')}"
_PAGE_STYLE = f"<style>{(WEB / 'page.css').read_text(encoding='utf-8')}</style>"
_mount = st.components.v2.component("explorer", js=_LOADER, isolate_styles=False)
_channel = st.components.v2.component("channel", js=_LOADER, isolate_styles=False)


def start() -> None:
    """Style the page and have the browser begin to load the modules."""
    st.html(f'{_PAGE_STYLE}<h1 class="masthead">Ridge &amp; Lasso Explorer</h1>')
    _mount(key="preload", on_woken_change=lambda: None)


def enlarge() -> None:
    """For a projector. Type, lines and marks are all sized from the root's font."""
    st.html("<style>html { font-size: max(17px, 1.25vw) !important; --weight: 1.38; --around: 15.5rem; }</style>")


def scene(key: str, content: bytes, subject: Mapping[str, object] | None = None) -> None:
    """Every message from the scene names its `subject`, which goes on a line before the scene's own bytes."""
    _mount(key=key, data=msgspec.json.encode(subject) + b"\n" + content)


def channel(key: str, data: Mapping[str, object], on_messages: Callable[[], None]) -> None:
    """As bytes, since Streamlit would load pandas to search a dict for data frames."""
    _channel(key=key, data=msgspec.json.encode(data), on_outbox_change=on_messages)
