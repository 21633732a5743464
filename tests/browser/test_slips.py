"""Random slips over a slow connection, checked against a plain list of rows that gets the same actions."""

import copy
import random

import numpy as np
import pytest
from pytest import approx

from explorer import fit
from tests.browser.harness import PHONE

KEY = 60  # ms
ACTIONS = 30


class Visitor:
    """Waits only for what a person would: to see the table that they have chosen, and the result of an Undo."""

    def __init__(self, tab, seed, tap):
        self.tab, self.random, self.tap = tab, random.Random(seed), tap
        self.tables, self.histories, self.log = {}, {}, []
        for title, factor in (("Earlier table 1: table.csv", 11), ("Your table", 7)):
            self.title = title
            self.tables[title], self.histories[title] = [[str(factor * n), str(n * n)] for n in range(1, 5)], []
            tab.upload("x,y\n" + "".join(f"{x},{y}\n" for x, y in self.rows))

    @property
    def rows(self):
        return self.tables[self.title]

    def remember(self):
        self.histories[self.title].append(copy.deepcopy(self.rows))

    def put(self, row, column, text):
        if text != (self.rows[row][column] if row < len(self.rows) else ""):
            self.remember()
            self.rows.extend(["", ""] for _ in range(row + 1 - len(self.rows)))
            self.rows[row][column] = text

    def somewhere(self, beyond=0):
        row, column = self.random.randrange(len(self.rows) + beyond), self.random.randrange(2)
        # By way of the header, since a second tap on one cell would open it for editing.
        self.tab.select(column + 1, 0, self.tap).select(column + 1, row + 1, self.tap)
        return row, column

    def number(self):
        return str(self.random.randrange(100, 999))

    def press(self, name):
        button = self.tab.page.get_by_role("button", name=name, exact=True)
        button.tap() if self.tap else button.click()

    def type_on(self):
        """Several cells, some skipped and some mistyped at first. The last is left without Enter."""
        row, column = self.somewhere(beyond=len(self.rows) < 7)
        for _ in range(self.random.randrange(3) if row < 6 else 0):
            text = self.random.choice([self.number(), self.number(), None])
            self.tab.keys(f"{text}q⌫⇥" if text and self.random.random() < 0.4 else f"{text or ''}⇥", KEY)
            if text:
                self.put(row, column, text)
            row, column = row + column, 1 - column
        self.tab.keys(text := self.number(), KEY)
        self.put(row, column, text)

    def correct(self):
        row, column = self.somewhere()
        for text in (f"{self.number()}q", self.number()):
            self.tab.keys(f"{text}⏎↑", KEY)
            self.put(row, column, text)

    def think_better(self):
        self.somewhere()
        self.tab.keys(f"{self.number()}⎋", KEY)

    def delete(self):
        if len(self.rows) > 3:
            row, _ = self.somewhere()
            button = self.tab.page.get_by_role("button", name=f"Delete row {row + 1}")
            self.random.choice([button.tap] if self.tap else [button.click, button.dblclick])()
            self.remember()
            del self.rows[row]

    def undo(self):
        if history := self.histories[self.title]:
            self.press("Undo")
            self.tables[self.title] = history.pop()
            self.tab.settle()

    def switch(self):
        self.title = next(title for title in self.tables if title != self.title)
        self.tab.choose("Dataset", self.title)

    def toggle(self):
        self.tab.page.get_by_role("switch", name="Penalize the intercept").click()
        self.penalized = not self.penalized

    penalized = False

    def act(self):
        actions = {self.type_on: 5, self.correct: 2, self.think_better: 1, self.delete: 3, self.undo: 2}
        actions |= {self.switch: 1, self.toggle: 1}
        (action,) = self.random.choices([*actions], [*actions.values()])
        self.log.append(action.__name__)
        action()
        self.tab.page.wait_for_timeout(self.random.choice([0, 0, 100, 300]))


@pytest.mark.parametrize(("seed", "screen"), [(1, {"height": 1000}), (2, {"height": 1000}), (3, PHONE)])
def test_the_screen_the_download_and_the_fit_agree_with_what_was_typed(new_tab, slow_connection, seed, screen):
    tab = new_tab(slow_connection.url, slow=True, **screen).open()
    visitor = Visitor(tab, seed, tap=screen is PHONE)
    for _ in range(ACTIONS):
        visitor.act()
    for _ in visitor.tables:
        saved = tab.saved_table()
        assert [list(row) for row in zip(*(c.texts() for c in saved.columns), strict=True)] == visitor.rows, visitor.log
        assert tab.select(1, 0, visitor.tap).grid() == visitor.rows
        x, y = np.array([row for row in visitor.rows if all(cell.isdecimal() for cell in row)], dtype=float).T
        expected = fit(x, y, tab.readout("lambda"), penalize_intercept=visitor.penalized)
        assert tab.readout("objective") == approx(expected.objective)
        assert not tab.page.locator(".st-key-replies").count()
        visitor.switch()
