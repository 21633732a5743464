"""Everything that a visitor does, timed in Chromium beside the stock app."""

import time
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from benchmarks import shapes
from benchmarks.report import show
from explorer.views import TABS
from tests.browser.harness import Server, Tab, launch

STOCK = Path(__file__).with_name("stock") / "app.py"


def new_tab(browser, server):
    tab = Tab(browser, server.url)
    tab.page.set_default_timeout(120_000)
    tab.page.add_init_script(path=Path(__file__).with_name("probe.js"))
    return tab


def timed(tab, action, event="click", outcome="fit", detail=None, times=1):
    elapsed = []
    for _ in range(times):
        tab.page.evaluate("(given) => probe.arm(...given)", [event, outcome, detail])
        action()
        elapsed.append(tab.page.evaluate("probe.elapsed"))
        tab.settle()
    return median(elapsed)


def cpu_for_each_step(tab, server, steps):
    process = psutil.Process(server.process.pid)
    before = sum(process.cpu_times()[:2])
    for step in range(steps):
        tab.slider.press(("ArrowRight", "ArrowLeft")[step % 2])
        tab.page.wait_for_timeout(200)
        tab.settle()
    return 1000 * (sum(process.cpu_times()[:2]) - before) / steps


def frame_rate(tab):
    tab.page.mouse.move(*tab.along_slider(0.5))
    tab.page.mouse.down()
    sent = len(tab.sent)
    rate = tab.slider.evaluate("(slider) => probe.frameRate(slider)")
    assert len(tab.sent) == sent, "A message was sent during the drag."
    tab.page.mouse.move(*tab.along_slider(0.45))
    tab.page.mouse.up()
    tab.settle()
    return rate


def stock(browser, server, shape):
    tab = new_tab(browser, server).open(f"?shape={shape}", ".gtitle")
    step = timed(tab, lambda: tab.slider.press("ArrowRight"), "keydown", "stock", times=7)
    results = {"stock: λ step, ms": step, "stock: server CPU, ms": cpu_for_each_step(tab, server, 6)}
    tab.context.close()
    return results


def ours(browser, server, shape):
    tab, content = new_tab(browser, server).open("?method=lasso&edit=1"), shapes.csv(shape)
    page, values = tab.page, iter(range(100))

    def click(text):
        return lambda: page.get_by_text(text, exact=True).first.click()

    def retype(box):
        box.fill(f"{next(values)}.37")
        page.keyboard.press("Enter")

    def switch():
        page.get_by_role("radiogroup", name="Method").get_by_role("radio", checked=False).first.click()

    file = {"name": "table.csv", "mimeType": "text/csv", "buffer": content}
    results = {"upload, ms": timed(tab, lambda: page.set_input_files("input[type=file]", file), "change")}
    tab.type_lambda("1")  # small enough that the edited predictor is in the fit
    results["edit a cell, ms"] = timed(tab, lambda: retype(page.locator(".grid input")), "keydown", times=5)
    results["scroll the grid, frames/s"] = page.locator(".grid .viewport").evaluate("(grid) => probe.scrollRate(grid)")
    tab.press("Close the data")
    results["drag λ, frames/s"] = frame_rate(tab)
    results["λ step, ms"] = timed(tab, lambda: tab.slider.press("ArrowLeft"), "keydown", times=7)
    results["server CPU for a settled λ, ms"] = cpu_for_each_step(tab, server, 20)
    for name, action in (("toggle", click("Penalize the intercept")), ("method", switch)):
        results[f"{name}, to numbers and first movement, ms"] = timed(tab, action, outcome="moved", times=8)
        results[f"{name}, to the last axis, ms"] = timed(tab, action, times=4)
    results["type λ, ms"] = timed(tab, lambda: retype(page.get_by_label("Type a value of λ")), "keydown", times=5)

    tab.type_lambda("0.1")  # small enough that the slopes are not all zero
    results["choose the elastic net, ms"] = timed(tab, click("Elastic net"))
    mix = page.get_by_role("slider", name="mix")
    results["mix step, ms"] = timed(tab, lambda: mix.press("ArrowRight"), "keydown", times=5)
    results["drag λ with the elastic net, frames/s"] = frame_rate(tab)
    tab.click("Lasso")

    rates = []
    for name, views in [*TABS.items()][::-1]:
        for place, view in enumerate(views.values()):
            results[f"open {view.title}, ms"] = timed(tab, click(view.title if place else name), outcome="view")
            rates.append(frame_rate(tab))
    results["drag λ in the slowest view, frames/s"] = min(rates)

    tab.press("Download")
    for name in ("table.csv", "whole path", "A page to keep"):
        began = time.perf_counter()
        tab.download(name).path()
        results[f"download {name}, ms"] = 1000 * (time.perf_counter() - began)
    tab.context.close()
    return results


def the_rest(browser, server):
    tab = new_tab(browser, server).open()
    page, (x, y) = tab.page, tab.spot("fit", 4, 46)
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate("probe.countFits()")
    began, moves = time.perf_counter(), 0
    while time.perf_counter() - began < 3:
        moves += 1
        page.mouse.move(x + moves % 50, y + moves % 37)
    results = {"fits a second while a point is dragged": page.evaluate("probe.fits") / (time.perf_counter() - began)}
    page.mouse.up()
    tab.settle()
    for name, shown in (
        ("Lessons", ".card"),
        ("Start the first lesson", ".step"),
        ("Just show me", "[data-chart=bars]"),
        ("Next", ".view > [data-chart=lines]"),
        ("Practice", ".stForm"),
    ):
        results[f"{name}, ms"] = timed(tab, page.get_by_text(name, exact=True).click, outcome="shown", detail=shown)
    results["Check, ms"] = timed(tab, page.get_by_text("Check", exact=True).click, outcome="shown", detail=".notice")
    tab.context.close()
    return results


def run(names: list[str]) -> None:
    with sync_playwright() as playwright, Server() as server, Server(STOCK) as baseline:
        browser = launch(playwright)
        names = names or [*shapes.USUAL, *shapes.OTHERS[:2]]
        show("Page", {shape: stock(browser, baseline, shape) | ours(browser, server, shape) for shape in names})
        show("Other pages", {"": the_rest(browser, server)})
