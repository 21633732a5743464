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


with Server() as server, sync_playwright() as playwright:
    tab = Tab(launch(playwright), server.url, height=750).open()
    capture(tab, 1500)
    slide(tab, 0.36, 0.8)
    slide(tab, 0.8, 0.25)
    tab.click("Penalize the intercept").page.wait_for_timeout(600)
    capture(tab, 1500)
    slide(tab, 0.25, 0.75)

palette = frames[-1].quantize(128, Image.Quantize.FASTOCTREE)
first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
first.save(ROOT / "docs/demo.gif", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
