"""Record docs/demo.gif from the running app: python -m scripts.record_demo"""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.harness import ROOT, Server, Tab, launch

frames, durations = [], []


def capture(tab: Tab, milliseconds: int) -> None:
    tab.page.wait_for_timeout(40)
    frames.append(Image.open(io.BytesIO(tab.page.screenshot())).convert("RGB"))
    durations.append(milliseconds)


def slide(tab: Tab, start: float, end: float) -> None:
    tab.page.mouse.move(*tab.along_slider(start))
    tab.page.mouse.down()
    for share in np.linspace(start, end, int(45 * abs(end - start))):
        tab.page.mouse.move(*tab.along_slider(share))
        capture(tab, 90)
    tab.page.mouse.up()
    capture(tab.settle(), 900)


def flip(tab: Tab, control: str) -> None:
    tab.page.get_by_text(control, exact=True).click()
    for _ in range(3):
        capture(tab, 80)
    tab.settle().page.wait_for_timeout(300)
    capture(tab, 1500)


with Server() as server, sync_playwright() as playwright:
    tab = Tab(launch(playwright), server.url, height=768).open()
    capture(tab, 1800)
    slide(tab, 0.63, 0.9)
    slide(tab, 0.9, 0.36)
    flip(tab, "Penalize the intercept")
    slide(tab, 0.36, 0.7)
    tab.click("Penalize the intercept").click("Lasso").choose("Dataset", "Diabetes").click("Coefficients")
    slide(tab, 0.3, 0.68)

sample = Image.fromarray(np.vstack([np.asarray(frame) for frame in frames[::8]]))
palette = sample.quantize(255, Image.Quantize.MEDIANCUT)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(ROOT / "docs/demo.gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
