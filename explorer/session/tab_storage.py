"""The copy of the visitor's tables that their tab keeps, for a reload or a restart. web/storage.js is the other end."""

from dataclasses import dataclass, field, replace
from typing import Any

import msgspec
import numpy as np

from explorer.errors import DataError, FullError
from explorer.memory import needs
from explorer.memory.budget import LIGHT
from explorer.session import links
from explorer.session.files import File, Report
from explorer.session.ids import Id, Runs, from_runs, to_runs
from explorer.session.table_store import MOST_CELLS, MOST_TABLES, TableStore, UserTable
from explorer.session.unpacking import unpack
from explorer.settings import OWN
from explorer.tables import datasets
from explorer.tables.reader import ReadOptions
from explorer.tables.roles import default_response

_LARGEST_FILE = 2 * 2**20  # bytes, which as base64 take over half of a tab's room


@dataclass(frozen=True)
class StoredFile:
    digest: str
    name: str
    options: ReadOptions = field(default_factory=ReadOptions)


@dataclass(frozen=True)
class StoredTable:
    tag: str
    name: str
    copied: str
    query: dict[str, str]
    cells: str = ""  # packed; sent only until the tab has them, and empty if they could never fit
    version: str = ""
    edited: bool = True
    row_ids: Runs = ()
    column_ids: tuple[Id, ...] = ()
    report: Report | None = None
    file: StoredFile | None = None


def _fresh(store: TableStore) -> list[UserTable]:
    return [own for own in store.tables.values() if own.version not in store.stored]


def is_light(store: TableStore) -> bool:
    """Whether `to_keep` is light work."""
    return all(needs.saving(own.table) <= LIGHT for own in _fresh(store))


def can_pack(store: TableStore) -> bool:
    """Packs the tables that the tab has yet to be given. False if the server is too full for that."""
    try:
        _ = [own.packed for own in _fresh(store)]
    except FullError:
        return False
    return True


def to_keep(store: TableStore) -> dict[str, Any] | None:
    """Every table, and the files that the tab has yet to be given. None leaves the tab what it has."""
    if not can_pack(store):
        return None
    files = {tag: file for tag, file in store.files.items() if len(file.content) <= _LARGEST_FILE}
    tables = [
        StoredTable(
            own.tag,
            own.name,
            own.copied,
            links.to_query(store.views[own.tag]),
            own.packed if own.version not in store.stored else "",
            own.version,
            own.edited,
            to_runs(own.table.row_ids),
            own.table.column_ids,
            own.report,
            StoredFile(file.digest, file.name, file.options) if (file := files.get(own.tag)) else None,
        )
        for own in store.tables.values()
    ]
    for own in store.tables.values():
        if own.version in store.stored:
            own.drop_packed()
    fresh = {file.digest: file.content for file in files.values() if file.digest not in store.stored}
    return {"tables": msgspec.to_builtins(tables), "files": fresh}


def has_all(store: TableStore) -> bool:
    """Whether the tab has said that it keeps every table as it is now."""
    return {own.version for own in store.tables.values()} <= store.stored - store.unstored


def drop_large_files(store: TableStore) -> bool:
    """Those that a reload would drop too. Their tables stay. True if there were any."""
    before = store.files
    store.files = {tag: file for tag, file in before.items() if len(file.content) <= _LARGEST_FILE}
    return len(store.files) < len(before)


def restore(store: TableStore, kept: tuple[StoredTable, ...], files: dict[str, bytes]) -> list[str]:
    """Take back what the tab kept, as older than a table that came with the link. Returns what went wrong."""
    restored: dict[str, UserTable] = {}
    problems = []
    for entry in reversed(kept[-MOST_TABLES:]):
        if sum(own.table.size for own in restored.values()) > MOST_CELLS:
            break
        view = links.from_query(entry.query).settings
        if view.data != OWN or view.table in store.tables or (store.shared and store.shared.packed == entry.cells):
            continue
        try:
            restored[view.table], store.views[view.table] = _user_table(entry, view.table), view
        except FullError:  # nothing is restored, and the tab must go on keeping it all
            raise
        except DataError as error:
            problems.append(str(error))
            continue
        if (file := entry.file) and file.digest in files:
            store.keep_file(view.table, File(files[file.digest], file.name, file.options))
    store.tables = dict(reversed(restored.items())) | store.tables
    store.searched = True
    return problems


def _user_table(entry: StoredTable, tag: str) -> UserTable:
    table, row_ids = unpack(entry.cells), from_runs(entry.row_ids)
    default_response(table)  # refuses a table without numbers
    as_unpacked = np.array_equal(row_ids, table.row_ids) and entry.column_ids == table.column_ids  # so it stays shared
    if not as_unpacked and (len(row_ids), len(entry.column_ids)) == (len(table), len(table.columns)):
        table = replace(table, row_ids=row_ids, column_ids=entry.column_ids)
    copied = entry.copied if entry.copied in datasets.DATASETS else ""
    original = datasets.load(copied) if copied else table
    return UserTable(table, original, entry.name, tag, copied, entry.report, entry.edited)
