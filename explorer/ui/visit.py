"""What one visitor is looking at."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from explorer.charts.studio import Studio
from explorer.charts.study import Study
from explorer.charts.views import simulation
from explorer.errors import DataError
from explorer.model import Floats
from explorer.settings import OWN, Settings
from explorer.tables import datasets, links
from explorer.tables.table import Table
from explorer.ui.desk import Desk, Own, usual_columns

_SHARED = Studio(samples=32, scenes=128)
_TIED_TO_COLUMNS: dict[str, Any] = {"a": (), "b": (), "shift": None, "frame": (), "plane": ()}


class Visit:
    def __init__(self) -> None:
        self.session = secrets.token_hex(8)
        self.settings = datasets.opening(datasets.FIRST)
        self.desk = Desk()
        self.heard = 0  # the last of the browser's messages that was acted on
        self.opened = 0  # how many datasets, links and lesson steps

        self.page = ""
        self.parked = self.settings  # Explore's, while another page is open
        self.address: Mapping[str, str] | None = None  # as last written
        self.returned_to: Mapping[str, str] | None = None  # by the browser's Back or Forward

        self.problem = ""  # stays in sight until the next change
        self.problem_cell: object = None  # or, for a refused cell, until that cell is typed again
        self.hint = ""  # shown briefly; never holds the visitor's text
        self.first_row = 0  # of the table editor
        self.drawn: Floats | None = None  # the stops at which the page needs nothing more from Python

        self._own_studio: tuple[object, Studio] = None, _SHARED
        self._extra_stop: tuple[float, ...] = ()

    @property
    def own(self) -> Own | None:
        """The visitor's table, if that is what is on screen."""
        return self.desk.tables.get(self.settings.table) if self.settings.data == OWN else None

    @property
    def table(self) -> Table | None:
        """None if the settings name a table of the visitor's that is not here."""
        if self.settings.data != OWN:
            return datasets.load(self.settings.data)
        return self.own.table if self.own else None

    @property
    def studio(self) -> Studio:
        """For the visitor's own table, only the current choice of columns is worth its memory."""
        if self.own is None:
            return _SHARED
        subject = self.own.table, self.settings.response, self.settings.predictors
        if self._own_studio[0] != subject:
            self._own_studio = subject, Studio(samples=1, scenes=4)
        return self._own_studio[1]

    def study(self) -> Study:
        """The fits for the settings. A λ that is no stop becomes one, and stays, so that the axes hold still."""
        table, settings = self.table, self.settings
        if table is None:
            raise DataError("The table is not here.")
        covered = simulation.LAMBDAS if settings.view == "simulation" else ()
        study = self.studio.study(table, settings, covered + self._extra_stop)
        if settings.lam in study.lambdas:
            return study
        self._extra_stop = (settings.lam,)
        return self.studio.study(table, settings, covered + self._extra_stop)

    def change(self, **fields: Any) -> None:
        if fields.keys() & {"response", "predictors"}:
            fields = _TIED_TO_COLUMNS | fields
        self.problem, self.problem_cell = "", None
        self.settings = replace(self.settings, **fields)
        if self.table is not None:
            self.settings = replace(self.settings, columns=len(self.table.columns) if self.own else 0)
        if self.own:
            self.desk.views[self.own.tag] = self.settings

    def go_to(self, lam: float) -> None:
        """A typed λ takes the place of the last one."""
        self._extra_stop = ()
        self.change(lam=lam)

    def keep(self, own: Own, gesture: object = None) -> None:
        if self.desk.put(own, self.settings, gesture):
            self.hint = "An earlier table has left the list, to make room."

    def show(self, settings: Settings) -> None:
        """Take on a whole view."""
        self.settings, self._extra_stop, self.first_row = settings, (), 0
        self.opened += 1
        table = self.table
        self.change(**({} if table is None or links.has_columns(settings, table) else usual_columns(table)))

    def open_data(self, view: Settings) -> None:
        """Take the data, scaling and λ of another view, and keep the rest of this one."""
        taken = {name: getattr(view, name) for name in ("data", "table", "response", "predictors", "scaling", "lam")}
        self.show(replace(self.settings, **_TIED_TO_COLUMNS, **taken))

    def open_link(self, query: Mapping[str, str]) -> None:
        opened = links.from_query(query)
        settings = opened.settings
        with self.attempt():
            if opened.table is not None:
                usual_columns(opened.table)  # refuses a table without numbers
                carried = self.desk.holding(query["cells"])
                # After Back, the link may name a table that has been edited since. The edits stay.
                own = self.desk.tables.get(settings.table) or carried or Own(opened.table, opened.table)
                self.desk.tables[own.tag], settings = own, replace(settings, table=own.tag)
                self.desk.shared = own if own.packed == query["cells"] or own.table is opened.table else None
            self.show(settings)
            self.problem = opened.problem

    def query(self) -> dict[str, str]:
        """The visitor's table is in it only from Share until the next edit."""
        own = self.own
        return links.to_query(self.settings, own.packed if own and own is self.desk.shared and own.fits_in_link else "")

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """What is refused changes nothing, and the visitor is told why."""
        try:
            yield
        except DataError as error:
            self.problem = str(error)
