"""The app: three pages around one visitor's session."""

import gc
import os
from collections.abc import Callable
from functools import cache

import streamlit as st

from explorer.memory import process
from explorer.ui import components, workarounds
from explorer.web_files import WEB

# Visitors already run side by side, and idle BLAS threads would spin on the cores that they need.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# A full collection stops a whole class for half a second. So make it rare, and let a run's garbage die young.
gc.set_threshold(10_000, 10, 30)
process.share_one_heap()
workarounds.keep_own_settings()
workarounds.keep_downloads()
workarounds.remember_theme()
workarounds.keep_component_values_plain()
workarounds.add_head_scripts()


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
