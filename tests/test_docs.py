import doctest
import re
from dataclasses import replace
from importlib import import_module
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from explorer.lessons.course import LESSONS
from explorer.session.links import from_query, to_query
from explorer.session.scene_cache import SceneCache
from explorer.tables.datasets import DATASETS, load, opening

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
WITH_EXAMPLES = [
    ".".join(file.relative_to(ROOT).with_suffix("").parts)
    for file in sorted((ROOT / "explorer").rglob("*.py"))
    if ">>> " in file.read_text("utf-8")
]


def test_the_api_examples_run():
    failed, attempted = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert attempted and not failed


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_examples_in_docstrings_run(name):
    failed, attempted = doctest.testmod(import_module(name))
    assert attempted and not failed


def test_the_example_of_a_view_draws():
    (source,), module = re.findall(r"```python\n(.*?)```", (DOCS / "architecture.md").read_text("utf-8"), re.S), {}
    exec(source, module)
    view, settings = module["VIEW"], replace(opening("two-values"), penalized=True)
    paths = SceneCache(1, 2).paths(load("two-values"), settings)
    caption, chart = view.draw(paths, view.inputs(settings))["children"]
    assert caption["children"][1]["values"][list(paths.lambdas).index(2)] == pytest.approx(3)
    assert chart["kind"] == "chart"


def demo_links(path):
    links = map(urlsplit, re.findall(r"\((http://localhost\S+?)\)", (DOCS / "teaching.md").read_text("utf-8")))
    queries = [dict(parse_qsl(link.query)) for link in links if link.path == path]
    assert queries
    return queries


def test_every_part_of_a_demo_link_takes_effect():
    for query in demo_links("/"):
        assert query.items() <= to_query(from_query(query).settings).items()


def test_the_demo_links_name_lesson_steps():
    for query in demo_links("/lessons"):
        assert 1 <= int(query["step"]) <= len(LESSONS[query["lesson"]].steps)


def test_every_dataset_is_listed():
    listed = (DOCS / "datasets.md").read_text("utf-8")
    assert [key for key in DATASETS if f"`{key}`" not in listed] == []


def test_the_readme_starts_the_app_on_this_computer_only():
    commands = re.findall(r"streamlit run .*", (ROOT / "README.md").read_text("utf-8"))
    assert commands and all("--server.address 127.0.0.1" in command for command in commands)
