"""A view as one HTML file that works offline, drawn by the same modules as the app."""

import base64
import html
import json
from importlib.resources import files
from string import Template

from explorer.charts.paths import Paths
from explorer.notation import count
from explorer.settings import SCALING_NAMES, Settings
from explorer.web_files import MODULES, STYLE, text_of

_STYLE = text_of("colors.css") + STYLE
_PAGE = Template(text_of("offline.html"))


def offline_page(content: bytes, paths: Paths, settings: Settings, title: str, credit: str = "") -> str:
    """`content` is what views/offline.py encodes."""
    design = paths.problem.design
    about = (
        f"Saved with the {settings.model.title} fit, on {SCALING_NAMES[settings.scaling].lower()} predictors. "
        f"This file contains the data ({count(len(paths.problem.drawn), 'row')} of {design.response_name} "
        f"and its predictors, with any names of the rows). {credit}"
    )
    return _PAGE.substitute(
        title=html.escape(title),
        about=html.escape(about),
        size="max(17px, 1.25vw)" if settings.projector else "15px",
        style=_STYLE,
        plotly=(files("plotly") / "package_data" / "plotly.min.js").read_text(encoding="utf-8"),
        modules=json.dumps(MODULES).replace("<", r"\u003c"),
        scene=base64.b64encode(content).decode(),
    )
