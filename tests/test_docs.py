import doctest
import re
from importlib import import_module
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import pytest

from explorer.lessons.course import LESSONS
from explorer.session.links import from_query, to_query
from explorer.tables.datasets import DATASETS

DOCS = Path(__file__).parents[1] / "docs"


def test_the_api_examples_run():
    failed, attempted = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert attempted and not failed


@pytest.mark.parametrize("name", ["step", "practice.marking", "practice.sets", "practice.sheet"])
def test_the_examples_for_lecturers_run(name):
    failed, attempted = doctest.testmod(import_module(f"explorer.lessons.{name}"))
    assert attempted and not failed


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
