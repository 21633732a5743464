"""Draws explorer/web/thumbnails.svg, which the list of datasets shows: `python -m scripts.draw_thumbnails`."""

from pathlib import Path

import numpy as np

from explorer import fit
from explorer.model import Floats
from explorer.settings import OWN
from explorer.tables.datasets import DATASETS, load
from explorer.tables.design import encode

FILE = Path(__file__).parents[1] / "explorer" / "web" / "thumbnails.svg"
WIDTH, HEIGHT, MARGIN = 64, 48, 7
MOST_POINTS = 130
TINY_Y = np.array([-1.0, 11.0])  # one range for the tiny examples, or all their lines would look alike


def thumbnails() -> str:
    symbols = {key: _scatter(key) for key in DATASETS}
    symbols[OWN] = _stroke("M14 11h36v26H14zM14 19h36M14 28h36M26 11v26M38 11v26", "muted", 1.2)
    lines = (f'<symbol id="{key}" viewBox="0 0 {WIDTH} {HEIGHT}">{marks}</symbol>\n' for key, marks in symbols.items())
    return f'<svg xmlns="http://www.w3.org/2000/svg">\n<title>The datasets</title>\n{"".join(lines)}</svg>\n'


def _scatter(key: str) -> str:
    """The response against the predictor that follows it most closely, with their least-squares line."""
    dataset = DATASETS[key]
    design = encode(load(key), dataset.response, dataset.predictors)
    y = design.y
    x = max(design.X.T, key=lambda x: round(abs(np.corrcoef(x, y)[0, 1]), 9), default=np.ones(len(y)))
    x_range, y_range = (np.append(x, [0, 3]), TINY_Y) if dataset.tiny else (x, y)

    def path(xs: Floats, ys: Floats, form: str) -> str:
        left = MARGIN + (WIDTH - 2 * MARGIN) * (xs - x_range.min()) / np.ptp(x_range)
        top = MARGIN + (HEIGHT - 2 * MARGIN) * (y_range.max() - ys) / np.ptp(y_range)
        return "".join(form.format(f"{a + 1e-6:.1f} {b + 1e-6:.1f}") for a, b in zip(left, top, strict=True))

    ends = np.array([x_range.min(), x_range.max()]) + np.ptp(x_range) * np.array([-1, 1])
    axis = _stroke("M" + path(ends, np.zeros(2), " {}"), "ghost", 1) * dataset.tiny
    line = _stroke("M" + path(ends, fit(x, y, 0).predict(ends), " {}"), "free", 1.6)
    every = -(-len(y) // MOST_POINTS)
    return axis + line + _stroke(path(x[::every], y[::every], "M{}h0"), "ink", 1.5 if len(y) > 30 else 3.4)


def _stroke(path: str, color: str, width: float) -> str:
    return f'<path d="{path}" style="fill:none;stroke:var(--{color});stroke-width:{width};stroke-linecap:round"/>'


if __name__ == "__main__":
    FILE.write_text(thumbnails(), encoding="utf-8")
