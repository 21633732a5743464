"""What one visitor is looking at."""

import secrets
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from explorer.charts.paths import Paths
from explorer.errors import DataError, FitError, FullError
from explorer.memory.budget import BUDGET
from explorer.memory.sharing import queue_for
from explorer.model import Floats, Model
from explorer.model.shrinkage import visible_lambda
from explorer.session import links
from explorer.session.columns import usual_columns
from explorer.session.files import PendingFile
from explorer.session.messages import Paste, ShowCells
from explorer.session.scene_cache import SceneCache
from explorer.session.table_store import TableStore, UserTable, new_tag
from explorer.settings import OWN, Settings
from explorer.tables import datasets
from explorer.tables.reader import Mark
from explorer.tables.reader.notes import quote
from explorer.tables.table import Table
from explorer.views import VIEWS, View

_BOX_DIGITS, _TEXT_DIGITS = 10, 6  # of λ, in its box and elsewhere on the page
BUNDLED = SceneCache(problems=32, scenes=128)
_TIED_TO_COLUMNS: dict[str, Any] = {"a": (), "b": (), "shift": None, "frame": (), "plane": ()}


@dataclass(frozen=True)
class PendingPaste:
    """A paste into the grid that waits for the visitor to say what its marks mean."""

    message: Paste
    question: str
    answers: dict[str, Mark]


@dataclass(frozen=True)
class Filled:
    """An encoded scene, and what the browser needs to know of it."""

    subject: dict[str, object]
    content: bytes


class Session:
    def __init__(self) -> None:
        self.id = secrets.token_hex(8)
        self.settings = datasets.first_look(datasets.FIRST, Model())
        self.store = TableStore()
        self.view_id = new_tag()  # new for each dataset, link and lesson step
        self.copy_tag = new_tag()  # what the bundled dataset on screen will be called once it is edited
        self.last_ack = 0  # the last of the browser's messages that was acted on
        self.dragging = False
        self.invited = False  # to send a bulky message next
        self.turned_away = False  # the server had no room for the visit, its link or the tab's tables

        self.page = ""
        self.explore_settings = self.settings  # kept while another page is open
        self.address: Mapping[str, str] | None = None  # as last written
        self.destination: tuple[str, Mapping[str, str]] | None = None  # a page and a query, until they are opened
        self.half_open: Mapping[str, str] | None = None  # a link's query, until the browser sends its fragment
        self.lesson_step: tuple[str, int] | None = None  # None on the contents page
        self.last_step: tuple[str, int] | None = None
        self.predictions: dict[tuple[str, int], str] = {}
        self.large_type = False
        self.exercise: tuple[int, int] | None = None  # the practice set's seed, and the number in it

        self.problem = ""  # with a file, a link or a control; stays in sight until the next of those
        self.refusals: list[str] = []  # of edits; they stay while typing goes on
        self.hint = ""  # shown briefly; never holds the visitor's text
        self.pending_file: PendingFile | None = None
        self.pending_paste: PendingPaste | None = None
        self.unconfirmed: set[str] = set()  # the tags of tables whose columns are still a guess
        self.window: ShowCells | None = None
        self.drawn: Floats | None = None  # the stops at which the page needs nothing more from Python
        self.on_screen: tuple[View, frozenset[str]] | None = None  # with the parts of the page that are left out
        self.wants_lambda = False  # a new table gets one with its first fit, unless the visitor has set one by then
        self.wants_ready = False  # the browser has asked for the ready scenes
        self.surroundings: object = None  # of the scenes, as last drawn: see slots.py
        self.redrawn: list[Filled] = []  # to go with the channel's next answer

        self._own_cache: tuple[object, SceneCache] = None, BUNDLED
        self._extra_stop: tuple[float, ...] = ()
        self._typed: float | None = None  # a λ whose fit is still to be tried

    @property
    def own(self) -> UserTable | None:
        """The visitor's table, if that is what is on screen."""
        return self.store.tables.get(self.settings.table) if self.settings.data == OWN else None

    @property
    def table(self) -> Table | None:
        """None if the settings name a table of the visitor's that is not here."""
        if self.settings.data != OWN:
            return datasets.load(self.settings.data)
        return self.own.table if self.own else None

    @property
    def tag(self) -> str:
        """What messages call the table on screen. A bundled dataset and the copy that an edit makes share it."""
        return self.settings.table if self.settings.data == OWN else self.copy_tag

    @property
    def subject(self) -> dict[str, object]:
        """What a scene shows, for the browser to name in every message from it."""
        ids = self.table.column_ids if self.table is not None else None
        predictors = self.settings.predictors
        return {
            "view": self.view_id,
            "table": self.tag,
            "x_column": ids[predictors[0]] if ids and predictors else None,
            "y_column": ids[self.settings.response] if ids else None,
        }

    @property
    def scene_cache(self) -> SceneCache:
        """For the visitor's own table, only the current choice of columns is worth its memory."""
        if self.own is None:
            return BUNDLED
        subject = self.own.table, self.settings.response, self.settings.predictors
        cached, cache = self._own_cache
        if cached != subject:
            self._own_cache = subject, (cache := SceneCache(problems=1, scenes=4))
        return cache

    def drop_caches(self) -> bool:
        """Safe from any thread. True if there were any."""
        cached, self._own_cache = self._own_cache[0], (None, BUNDLED)
        pending = self.pending_file
        return bool(pending and pending.file.drop_preview()) or cached is not None

    def start_again(self) -> None:
        """Let go of the tables. A new id makes the browser send those that its tab keeps, as after a restart."""
        self.id, self.store, self.pending_file, self.pending_paste = secrets.token_hex(8), TableStore(), None, None
        self.drop_caches()

    def try_again(self) -> None:
        """After being turned away: open the address anew, and have the browser send the tab's tables."""
        self.id, self.page, self.turned_away = secrets.token_hex(8), "", not BUDGET.make_room(0)
        self.store.stored = set()

    def paths(self) -> Paths:
        """The fits for the settings. A λ that is no stop becomes one, and stays, so that the axes hold still.

        A knot as the page writes it is that knot, and a λ that cannot be verified gives way to the next stop.
        """
        paths = self.paths_as_they_are()
        if self.wants_lambda:
            self.update(lam=visible_lambda(paths.problem.summary, paths.model) or self.settings.lam)
        if self.settings.lam not in paths.lambdas:
            digits = (_BOX_DIGITS, _TEXT_DIGITS) if self.settings.lam == self._typed else (_BOX_DIGITS,)
            self.update(lam=paths.knot_written_as(self.settings.lam, digits))
        settings = self.settings
        if settings.lam not in paths.lambdas and settings.lam > paths.lambdas[0]:
            self._extra_stop = (settings.lam,)
            paths = self.paths_as_they_are()
        if settings.lam not in paths.lambdas:
            self.update(lam=float(paths.lambdas.take(paths.lambdas.searchsorted(settings.lam), mode="clip")))
            if settings.lam == self._typed:
                self.hint = f"That λ is too small to verify, as {paths.cause}."
        self._typed = None
        return paths

    def paths_as_they_are(self) -> Paths:
        """Even if λ is not among their stops."""
        if (table := self.table) is None:
            raise DataError("The table is not here.")
        return self.scene_cache.paths(table, self.settings, VIEWS[self.settings.view].slider_covers + self._extra_stop)

    def queue_for_scene(self, view: View) -> None:
        """Wait for memory first, if drawing it will need any."""
        queue_for(lambda: self.scene_cache.scene(view, self.paths(), self.settings))

    @property
    def ready_key(self) -> str:
        """Changes with anything but λ and the choices that the ready scenes cover."""
        # As text, since the numbers −1 and −2 have the same hash.
        others = repr(replace(self.settings, lam=0.0, method="", penalized=False, editing=False))
        return f"{hash((self.view_id, self.own and self.own.version, self.on_screen, others)):x}"

    def change(self, **fields: Any) -> None:
        """What a control does. It takes away the last problem."""
        self.problem = ""
        self.update(**fields)

    def change_model(self, **fields: Any) -> None:
        """What a control of the method, its parameters or the scaling does."""
        self.change(**fields, **VIEWS[self.settings.view].with_new_model)

    def update(self, **fields: Any) -> None:
        """Leaves the last problem in place, so that the page does not move under a gesture."""
        if any(getattr(self.settings, name) != fields[name] for name in fields.keys() & {"response", "predictors"}):
            fields = _TIED_TO_COLUMNS | fields
        self.settings = replace(self.settings, **fields)
        self.wants_lambda &= "lam" not in fields
        if own := self.own:
            sheet = own.report.sheet_number if own.report else 0
            self.settings = replace(self.settings, columns=len(own.table.columns), sheet=sheet)
            self.store.views[own.tag] = self.settings
        elif self.settings.data != OWN:
            self.settings = replace(self.settings, columns=0, sheet=0)

    def go_to(self, lam: float, **parameters: float) -> None:
        """A typed λ takes the place of the last one."""
        self._extra_stop, self._typed = (), lam
        self.update(lam=lam, **parameters)

    def keep(self, own: UserTable) -> None:
        for gone in self.store.put(own):
            size = f"{len(gone.table):,} × {len(gone.table.columns)}"
            name = quote(gone.name or ", ".join(gone.table.names))
            self.refusals.append(f"To make room, the earlier table {name} ({size}) has left the list.")

    def show(self, settings: Settings) -> None:
        """Take on a whole view."""
        self.settings, self._extra_stop, self.view_id, self.copy_tag = settings, (), new_tag(), new_tag()
        self.pending_file = self.pending_paste = self.window = None
        self.problem, self.wants_lambda = "", False
        self.check_columns()

    def check_columns(self) -> None:
        """Fall back on the usual columns if the table lacks those that the settings name."""
        table = self.table
        self.update(**({} if table is None or links.has_columns(self.settings, table) else usual_columns(table)))

    def open_data(self, view: Settings) -> None:
        """Take the data, scaling and λ of another view, and keep the rest of this one."""
        taken = {name: getattr(view, name) for name in ("data", "table", "response", "predictors", "scaling", "lam")}
        self.show(replace(self.settings, **_TIED_TO_COLUMNS, **taken))

    def open_link(self, query: Mapping[str, str]) -> None:
        self.half_open = query if links.awaits_fragment(query) else None
        query = links.joined(query)
        try:
            opened, store = links.from_query(query), self.store
        except FullError:
            self.turned_away = True
            return
        settings = self._brought_up_to_date(opened.settings)
        with self.attempt():
            if opened.table is not None:
                usual_columns(opened.table)  # refuses a table without numbers
                carried = store.holding(query["cells"])
                # After Back, the link may name a table that has been edited since. The edits stay.
                own = store.tables.get(settings.table) or carried or UserTable(opened.table, opened.table)
                store.tables[own.tag], settings = own, replace(settings, table=own.tag)
                store.shared = own if own.table is opened.table or own.packed == query["cells"] else None
            self.show(settings)
            self.problem = opened.problem

    def finish_link(self, fragment: str) -> None:
        """Open the rest of the link that the visit began with. Messages made on its view still apply."""
        if self.half_open is None:
            return
        query, view_id = links.joined({**self.half_open, links.FRAGMENT: fragment}), self.view_id
        if "cells" in query:  # the link's own table, even if the tab has kept a later state under that tag
            query.pop("table", None)
        self.open_link(query)
        self.view_id = view_id

    def _brought_up_to_date(self, settings: Settings) -> Settings:
        """Back can lead to an address from before columns were added or deleted, or to a copy since undone."""
        if dataset := self.store.undone.get(settings.table):
            return replace(settings, data=dataset, table="")
        now = self.store.views.get(settings.table)
        if now and now.columns != settings.columns:
            return replace(settings, **_TIED_TO_COLUMNS, response=now.response, predictors=now.predictors)
        return settings

    def query(self) -> dict[str, str]:
        """The visitor's table is in it only from Share until the next edit."""
        own = self.own
        shared = own and own is self.store.shared and own.fits_in_link
        return links.to_query(self.settings, own.packed if own and shared else "")

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """What is refused changes nothing, and the visitor is told why."""
        try:
            yield
        except (DataError, FitError) as error:
            self.problem = str(error)

    @contextmanager
    def typing(self) -> Iterator[None]:
        """Like `attempt`, for a typed number. Its refusal shows briefly, and moves nothing on the page."""
        try:
            yield
        except DataError as error:
            self.hint = str(error)
