from dataclasses import replace
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.model import PENALTIES, Model
from explorer.session.links import MAX_QUERY, from_query, joined, parse, to_link, to_query
from explorer.session.session import Session
from explorer.session.table_store import UserTable
from explorer.settings import OWN, PARTS, Settings
from explorer.tables.datasets import FIRST, opening
from explorer.tables.packing import pack
from explorer.tables.table import Column, Table
from explorer.views import VIEWS
from tests.session.visitor import send

VERSION_1 = (
    "data=yours&method=lasso&lam=2.5e-07&intercept=penalized&scaling=center&table=0a1b2c&y=2&x=0-1&edit=1"
    "&projector=1&hide=data_paths&view=candidates&a=1_-2_0.5&b=3_0_0&shift=-4&follow=1&plane=2_1&folds=0&seed=9"
    "&noise=1.5&size=30&correlation=0.25&baseline=7&v=1"
    "&cells=eNpjZGZgYABhLSBOyS9O_W8AhOlFh7cdnp_6v-R_Umb6_-LcxJwcMCs9MTPvvxFQAQMG-MDAYe_ggCZosIKhse2Hg0M9ANpNHco"
)
numbers = st.floats(-1e50, 1e50)


def random_table(rows, columns, decimals=2):
    numbers = np.random.default_rng(0).normal(0, 100, (columns, rows)).round(decimals)
    return Table(tuple(Column(f"c{index}", column) for index, column in enumerate(numbers)))


def opened(text):
    return from_query(dict(parse_qsl(text, keep_blank_values=True)))


def test_a_version_1_link_opens_whole():
    link = opened(VERSION_1)
    assert link.problem == ""
    assert link.settings == Settings(
        OWN, "0a1b2c", 2, (0, 1), "lasso", 2.5e-7, True, "center", True, True, frozenset({"data", "paths"}), (),
        "candidates", (1, -2, 0.5), (3, 0, 0), -4, True, (2, 1), 0, 9, 1.5, 30, 0.25, 7,
    )  # fmt: skip
    assert {column.name: column.texts() for column in link.table.columns} == {
        "dose": ["1", "2", "3"],
        "größe": ["big", "small", "big"],
        "gain": ["5.5", "7.25", ""],
    }


def test_a_short_link_written_by_hand():
    link = opened("data=diabetes&method=lasso&lam=1e+3&utm_source=slides")
    assert (link.settings, link.problem) == (replace(opening("diabetes"), method="lasso", lam=1000), "")


def test_a_link_names_the_mix_just_where_it_applies():
    link = opened("method=elastic&mix=0.25")
    assert link.settings.model == Model("elastic", mix=0.25)
    assert to_query(replace(link.settings, mix=0.5))["mix"] == "0.5"
    assert "mix" not in to_query(opening(FIRST))
    assert opened("method=lasso&mix=0.25").settings.model == Model("lasso")


@given(
    lam=st.floats(0, 1e100),
    predictors=st.frozensets(st.integers(0, 9)).map(sorted).map(tuple),
    hide=st.frozensets(st.sampled_from(list(PARTS))),
    view=st.sampled_from([*VIEWS]),
    a=st.lists(numbers, max_size=3).map(tuple),
    shift=st.none() | numbers,
    penalized=st.booleans(),
    method=st.sampled_from(list(PENALTIES)),
    mix=st.floats(0, 1),
)
def test_settings_survive_a_link(**fields):
    settings = replace(opening("diabetes"), **fields)
    assert opened(urlencode(to_query(settings))).settings == settings


@given(st.lists(st.tuples(numbers, st.text(max_size=5)), min_size=1, max_size=20))
def test_tables_survive_a_link(rows):
    values, texts = zip(*rows, strict=True)
    table = Table((Column("y", np.array(values)), Column("&x=", np.array(texts, dtype=object))))
    link = opened(urlencode(to_query(Settings(OWN), pack(table))))
    assert [(c.name, c.values.tolist()) for c in link.table.columns] == [("y", [*values]), ("&x=", [*texts])]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("lam=-1", "for: lam."),
        ("lam=nan", "for: lam."),
        ("method=net", "for: method."),
        ("mix=1.5", "for: mix."),
        ("x=0-99999999", "for: x."),
        ("y=7", "for: the columns."),
        ("x=1", "for: the columns."),
        ("size=1e9", "for: size."),
        ("v=2", "format that this version does not know"),
        ("data=iris", "dataset that is not here"),
    ],
)
def test_damage_is_named_and_the_usual_value_is_used(text, cause):
    link = opened(text)
    assert cause in link.problem
    assert link.settings == opening(FIRST)


def test_a_link_that_is_cut_short_loses_only_its_table():
    link = opened(VERSION_1[:-9])
    assert "cut short" in link.problem
    assert (link.table, link.settings) == (None, opened(VERSION_1).settings)


@given(st.dictionaries(st.sampled_from([key for key, _ in parse_qsl(VERSION_1)]), st.text("0123-_.e,na", max_size=6)))
def test_any_query_gives_a_view_that_can_be_linked_again(query):
    settings = from_query(query).settings
    assert from_query(to_query(settings)).settings == settings


LONG = {
    "table": to_query(Settings(OWN, "abc123", 1, (0,)), pack(random_table(500, 14))),
    "predictors": to_query(Settings(OWN, "abc123", 1, tuple(range(1000, 2000, 2))), pack(random_table(3, 2))),
    "candidates": to_query(replace(opening("hitters"), a=(-1e50 / 3,) * 500, b=(1 / 3,) * 500)),
}


@pytest.mark.parametrize("name", LONG)
def test_what_is_long_goes_in_the_fragment_and_comes_back(name):
    query, _, fragment = to_link(LONG[name]).text().partition("#")
    assert len(query) <= MAX_QUERY + 1 and fragment
    assert to_link(LONG[name]).query.keys() >= {"data", "method", "v"}
    for tail in ("", ").", "%20see"):  # as a chat program may add
        assert joined(parse(query, fragment + tail)).items() >= LONG[name].items()


@pytest.mark.parametrize("name", LONG)
@pytest.mark.parametrize("kept", [0, 5, 1000, -1])
def test_a_fragment_that_is_cut_short_is_named_and_none_of_it_is_used(name, kept):
    query, _, fragment = to_link(LONG[name]).text().partition("#")
    link = from_query(joined(parse(query, fragment[:kept])))
    assert "cut short" in link.problem
    assert link.settings == opened(query[1:]).settings


def test_a_short_link_has_no_fragment():
    assert to_link(dict(parse_qsl(VERSION_1))).text() == f"?{VERSION_1}"


@pytest.mark.parametrize(("rows", "decimals", "fits"), [(500, 2, True), (500, 3, True), (500, 15, False)])
def test_which_tables_fit_in_a_link(rows, decimals, fits):
    table = random_table(rows, 14, decimals)
    assert UserTable(table, table).fits_in_link == fits


def test_a_long_link_of_version_1_opens_whole():
    """As the release before fragments made it, with the table in the query."""
    session = Session()
    session.open_link(parse(Path(__file__).with_name("long_link.txt").read_text().strip()))
    assert (session.problem, session.settings.method, session.table.names) == ("", "lasso", ["x", "y"])
    assert session.table.columns[1].values.tolist() == [row**3 % 99991 / 100 for row in range(1500)]


def test_a_link_shows_its_own_table_beside_a_later_state_that_the_tab_kept():
    link, later = to_link(LONG["table"]), pack(random_table(4, 14))
    session = Session()
    session.open_link(link.query)
    assert (session.table, session.problem) == (None, "")
    view = session.view_id
    kept = {"tag": "abc123", "name": "", "copied": "", "query": LONG["table"], "cells": later}
    send(session, "restore", tables=[kept], files={})
    send(session, "fragment", text=link.fragment)
    assert (len(session.table), session.problem, session.view_id) == (500, "", view)
    assert sorted(len(own.table) for own in session.store.tables.values()) == [4, 500]


def test_a_link_that_hides_the_views_shows_the_overview_without_tabs():
    query = {"data": "feet", "view": "geometry", "hide": "fit_views", "v": "1"}
    opened = from_query(query | {"projector": "1"})
    assert (opened.settings.view, opened.settings.hidden, opened.problem) == ("overview", {"fit", "tabs"}, "")
    assert from_query(query).settings.view == "geometry"
