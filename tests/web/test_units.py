"""The unit tests of explorer/web, under Node's own runner. Without pytest: `node --test tests/web/*.test.js`."""

from pathlib import Path

import pytest


@pytest.mark.parametrize("file", sorted(file.name for file in Path(__file__).parent.glob("*.test.js")))
def test_the_unit_tests_pass(node, file):
    assert "# fail 0" in node("--test", "--test-reporter=tap", file)
