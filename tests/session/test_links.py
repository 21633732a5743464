from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.model import PENALTIES, Model
from explorer.session.links import from_query, to_query
from explorer.settings import OWN, PARTS, Settings
from explorer.tables.datasets import FIRST, opening
from explorer.tables.packing import pack
from explorer.tables.table import Column, Table
from explorer.views import VIEWS

VERSION_1 = (
    "data=yours&method=lasso&lam=2.5e-07&intercept=penalized&scaling=center&table=0a1b2c&y=2&x=0-1&edit=1"
    "&projector=1&hide=data_paths&view=candidates&a=1_-2_0.5&b=3_0_0&shift=-4&follow=1&plane=2_1&folds=0&seed=9"
    "&noise=1.5&size=30&correlation=0.25&baseline=7&v=1"
    "&cells=eNpjZGZgYABhLSBOyS9O_W8AhOlFh7cdnp_6v-R_Umb6_-LcxJwcMCs9MTPvvxFQAQMG-MDAYe_ggCZosIKhse2Hg0M9ANpNHco"
)
numbers = st.floats(-1e50, 1e50)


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
    view=st.sampled_from(["", *VIEWS]),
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
