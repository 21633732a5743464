import re
from pathlib import Path

import pytest

from tests.web.safari_16 import IN_CSS, IN_JAVASCRIPT

PACKAGE = Path(__file__).parents[2] / "explorer"
RULES = {".js": IN_JAVASCRIPT, ".css": IN_CSS, ".html": IN_JAVASCRIPT | IN_CSS}


def too_new(text, rules):
    code = re.sub(r"(?s:/\*.*?\*/)|(?m:(^|\s)// .*)", "", text)
    return [(what, found[0]) for what, pattern in rules.items() for found in re.finditer(pattern, code)]


def test_the_browsers_code_uses_nothing_that_safari_16_lacks():
    files = [file for file in PACKAGE.rglob("*") if file.suffix in RULES and file.name != "polyfills.js"]
    found = {file.name: too_new(file.read_text(encoding="utf-8"), RULES[file.suffix]) for file in files}
    assert {"chart.js", "offline.html", "sheet.css"} <= found.keys()
    assert {name: uses for name, uses in found.items() if uses} == {}


@pytest.mark.parametrize(
    "code",
    [
        "pen.reset();",
        "new OffscreenCanvas(1, 1)",
        "seen.keys().map(String)",
        "/(?<!a)b/.test(text)",
        "a { color: light-dark(#fff, #000); }",
        "a {\n  & b {}\n}",
        "@media (width < 900px) {}",
    ],
)
def test_the_check_notices(code):
    assert too_new(code, RULES[".html"])
