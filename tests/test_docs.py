import doctest
import re
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from explorer.lessons.course import LESSONS
from explorer.session.links import from_query
from explorer.tables.datasets import DATASETS

DOCS = Path(__file__).parents[1] / "docs"


def test_the_api_examples_run():
    failed, attempted = doctest.testfile(str(DOCS / "api.md"), module_relative=False, encoding="utf-8")
    assert attempted and not failed


def test_the_demo_links_open():
    links = [
        urlsplit(link) for link in re.findall(r"\((http://localhost\S+?)\)", (DOCS / "teaching.md").read_text("utf-8"))
    ]
    assert len(links) > 5
    for link in links:
        query = dict(parse_qsl(link.query))
        assert query["lesson"] in LESSONS if link.path == "/lessons" else not from_query(query).problem


def test_every_dataset_is_listed():
    listed = (DOCS / "datasets.md").read_text("utf-8")
    assert [key for key in DATASETS if f"`{key}`" not in listed] == []
