"""The app: three pages around one visitor's session."""

import gc
import os
from collections.abc import Callable
from functools import cache

import streamlit as st

from explorer.memory import process
from explorer.ui import components
from explorer.ui.workarounds import add_head_scripts, keep_downloads, keep_own_settings, remember_theme
from explorer.web_files import WEB

# Visitors already run side by side, and idle BLAS threads would spin on the cores that they need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A full collection stops a whole class for a quarter of a second, so make it rare. Young garbage goes as usual.
gc.set_threshold(700, 10, 200)
process.share_one_heap()
keep_own_settings()
keep_downloads()
remember_theme()
add_head_scripts()


def main() -> None:
    components.start()
    # The icon and the pages both load NumPy. On a cold server, the browser fetches plotly.js meanwhile.
    st.set_page_config("Ridge & Lasso Explorer", str(WEB / "icon.svg"), layout="wide")
    _pages()()


@cache
def _pages() -> Callable[[], None]:
    """Imported once, since after a push the same import would bring the next version's."""
    from explorer.ui import pages

    return pages.run
