"""Ways to get a table on screen. Each works whole, asks, or raises DataError, having changed nothing."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from explorer.errors import DataError, FullError
from explorer.notation import count
from explorer.session import links, table_actions
from explorer.session.columns import usual_view
from explorer.session.files import File, PendingFile, Report
from explorer.session.session import Session
from explorer.session.table_store import UserTable
from explorer.settings import OWN, Settings
from explorer.tables import datasets, edit
from explorer.tables.reader import Reading
from explorer.tables.reader.notes import quote
from explorer.tables.roles import default_predictors
from explorer.tables.table import Table

_SHEETS_TRIED = 10


def choose(session: Session, key: str) -> None:
    """`key` names a bundled dataset, or is the tag of one of the visitor's tables."""
    if key not in datasets.DATASETS and key not in session.store.tables:
        raise DataError("That table is no longer in the list.")
    session.open_data(session.store.views.get(key) or datasets.first_look(key, session.settings.model))


def begin_blank(session: Session) -> None:
    if not (session.own and session.own.table.blank and not session.own.edited):
        table = edit.blank()
        begin(session, UserTable(table, table))


def begin(session: Session, own: UserTable) -> None:
    view = Settings(OWN, own.tag, **usual_view(own.table))
    session.keep(own)
    session.open_data(view)
    session.change(editing=True)
    session.wants_lambda = not own.table.blank


def bring(session: Session, file: File) -> None:
    """Open an upload or the paste box's text."""
    read(session, _sheet_for(session.settings, file) if _awaits_file(session) else file)


def read(session: Session, file: File, replaces: str = "") -> None:
    """Open a file. If the reader has a question or a refusal, and there are lines to show, they are previewed."""
    try:
        reading = file.read()
    except DataError as error:
        if isinstance(error, FullError) or file.preview is None or not file.content.strip():
            raise
        session.pending_file, session.problem = PendingFile(file, str(error), replaces), ""
        return
    _open(session, file, reading, replaces)


def read_again(session: Session, tag: str, **options: Any) -> None:
    """Read a table's file in another way, or return to the table that was read so before."""
    file = _file_of(session, tag).with_options(**options)
    for other, earlier in session.store.files.items():
        same_sheet = "sheet" in options and earlier.options.sheet == file.options.sheet
        if earlier.content == file.content and (same_sheet or earlier.options == file.options):
            choose(session, other)
            return None if same_sheet else _mention_edits(session, tag)
    return read(session, file, tag)


def open_preview(session: Session, tag: str) -> None:
    session.pending_file = PendingFile(_file_of(session, tag), replaces=tag)


def set_option(session: Session, **options: Any) -> None:
    """Change how the previewed file is read. The question that it came with was about one sheet."""
    if pending := session.pending_file:
        question = "" if "sheet" in options else pending.question
        session.pending_file = replace(pending, file=pending.file.with_options(**options), question=question)


def accept_preview(session: Session) -> None:
    """Open the previewed file as it is shown, if it can be read so."""
    if not (pending := session.pending_file) or not (shown := pending.file.preview) or not shown.reading:
        return
    if pending.file == session.store.files.get(pending.replaces) and session.own and session.own.report:
        session.pending_file = None  # nothing was changed
    else:
        _open(session, replace(pending.file, options=shown.options), shown.reading, pending.replaces)


def _open(session: Session, file: File, reading: Reading, replaces: str) -> None:
    report, replaced = Report.of(reading), session.own if session.tag == replaces else None
    if replaced and replaced.table.blank and not replaced.report:
        table_actions.fill_blank(session, reading, report)
        own = replaced
    else:
        name = f"{file.name}, {report.sheet}" if report.sheet_number else file.name
        own = UserTable(reading, reading, name, report=report)
        _add(session, own, replaced)
        if replaced and replaced.report and replaced.report.sheet == report.sheet:
            _mention_edits(session, replaced.tag)
    session.pending_file = None
    session.store.keep_file(own.tag, replace(file, options=replace(file.options, sheet=reading.sheet)))


def _add(session: Session, own: UserTable, replaced: UserTable | None) -> None:
    """An earlier reading of the same file gives way, unless it was edited. What was chosen for it still holds."""
    view, awaited = session.settings, _awaits_file(session)
    same_columns = replaced and replaced.table.names == own.table.names
    guessed = same_columns and table_actions.predictors_are_guessed(session)
    if not awaited and not (same_columns and session.tag not in session.unconfirmed):
        session.unconfirmed.add(own.tag)
    if replaced and not replaced.edited:
        session.store.forget(replaced.tag)
    begin(session, own)
    if (awaited or same_columns) and _matches(view, own.table):
        predictors = default_predictors(own.table, view.response)[0] if guessed else view.predictors
        session.show(replace(view, table=own.tag, predictors=predictors, editing=True))
    elif awaited:  # a link names columns by position, so it keeps waiting for a table of its own shape
        session.show(view)
        session.problem = (
            f"That file does not match the link, whose table had {count(view.columns, 'column')} and numbers in "
            f"column {view.response + 1}. Bring the right one, or choose Your table in the list to open this one."
        )


def _mention_edits(session: Session, tag: str) -> None:
    if (earlier := session.store.tables.get(tag)) and earlier.edited and not earlier.table.blank:
        title = quote(session.store.titles[tag], 80)
        session.refusals.append(
            f"Your edits were made on another reading, which stayed in the dataset list as {title}."
        )


def _file_of(session: Session, tag: str) -> File:
    if tag not in session.store.files:
        raise DataError("That table's file is no longer kept. Upload it again.")
    return session.store.files[tag]


def _awaits_file(session: Session) -> bool:
    return session.table is None and session.settings.columns > 0


def _matches(view: Settings, table: Table) -> bool:
    return len(table.columns) == view.columns and links.has_columns(view, table)


def _sheet_for(link: Settings, file: File) -> File:
    """The sheet that a link names or, if it names none, the first of its shape."""
    sheets = [file.with_options(sheet=name) for name in (file.preview.sheets if file.preview else ())]
    if 0 < link.sheet <= len(sheets):
        return sheets[link.sheet - 1]
    for sheet in sheets[:_SHEETS_TRIED]:
        with suppress(DataError):
            if _matches(link, sheet.read()):
                return sheet
    return file
