"""The app in a Chromium that has lost what Safari 16 lacks. Its engine is still Chromium's."""

import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect
from pytest import approx

from explorer import fit
from tests.browser.harness import ROOT
from tests.web.safari_16 import FUNCTIONS, GLOBALS, ITERATOR_METHODS, METHODS

MISSING = [
    *(f"Iterator.prototype.{name}" for name in ITERATOR_METHODS),
    *(f"{owner}.prototype.{name}" for owner, names in METHODS.items() for name in names),
    *FUNCTIONS,
    *(f"window.{name}" for name in GLOBALS),
]
REFUSE = """window.NativeRegExp ??= RegExp;
{
    const checked = ([pattern, flags]) => {
        if (%s) throw new SyntaxError("Invalid regular expression");
        return [pattern, flags];
    };
    window.RegExp = new Proxy(RegExp, {
        apply: (original, _, given) => original(...checked(given)),
        construct: (original, given) => new original(...checked(given)),
    });
}"""
SAFARI_16 = "".join(f"delete {name};" for name in MISSING) + REFUSE % "flags?.includes('v')"


@pytest.fixture
def old_tab(new_tab):
    new_tab().open("practice", ready="h1")  # the polyfills are served once the app has run

    def open_tab(**options):
        tab = new_tab(**options)
        tab.context.add_init_script(SAFARI_16)
        return tab

    return open_tab


def test_the_app_and_the_page_to_keep_work(old_tab, tmp_path):
    tab = old_tab().open().upload("x,y\n1,5\n2,7\n3,10\n").enter("y", 3, "12").click("Lasso").type_lambda("2")
    assert tab.page.evaluate("[].keys().map ?? CanvasRenderingContext2D.prototype.reset") is None
    assert tab.readout("rss") == approx(fit([1, 2, 3], [5, 7, 12], 2, method="lasso").rss)
    tab.click("Code").choose("I have a value from", "glmnet")
    tab.press("Download").download("A page to keep").save_as(tmp_path / "kept.html")
    tab.open("lessons", ready="h1").open("practice", ready="input")

    kept = old_tab(offline=True).open((tmp_path / "kept.html").as_uri())
    expect(kept.page.locator(".chart[aria-busy=false]")).to_have_count(3)
    assert kept.readout("lambda") == 2


def test_streamlits_patterns_match_the_same_without_the_v_flag(tab):
    scripts = (files("streamlit") / "static" / "static" / "js").iterdir()
    text = "".join(file.read_text(encoding="utf-8") for file in scripts if file.name.startswith("index."))
    patterns = re.findall(r"RegExp\((`[^`$]*(?:\$(?!\{)[^`$]*)*`),`[a-z]*v[a-z]*`\)", text)
    assert len(patterns) > 20
    tab.page.evaluate(f"() => {{ {SAFARI_16} {(ROOT / 'explorer/web/head/polyfills.js').read_text('utf-8')} }}")
    differing = tab.page.evaluate(
        f"""(sample) => [{",".join(patterns)}].filter((pattern) =>
            sample.replace(RegExp(pattern, "gv"), "<$&>") !== sample.replace(NativeRegExp(pattern, "gv"), "<$&>"))""",
        "".join(map(chr, range(0x2100))) + " a[0] b[] it's %2f Infinity",
    )
    assert differing == []


def test_a_browser_that_is_older_still_is_told_so(old_tab):
    tab = old_tab()
    tab.context.add_init_script(REFUSE % "pattern === '(?<=a)'")
    tab.page.route("**/static/js/**", lambda route: route.fulfill(content_type="text/javascript", body=""))
    tab.page.goto(tab.url + "lessons")
    tab.shows("update to 16.4 or later")


def test_the_colours_follow_the_theme_without_light_dark(tab):
    def colours():
        return tab.page.evaluate(
            """() => [getComputedStyle(document.querySelector('.scene')).color,
                document.querySelector('.plot')._fullLayout.xaxis.gridcolor]"""
        )

    light, dark = ["rgb(28, 35, 48)", "rgb(238, 240, 244)"], ["rgb(233, 236, 241)", "rgb(34, 39, 49)"]
    tab.open()
    assert colours() == light
    tab.page.emulate_media(color_scheme="dark")
    tab.settle()
    assert colours() == dark
    tab.open("?embed=true&embed_options=light_theme")  # Streamlit's theme counts, and not the system's
    assert colours() == light
