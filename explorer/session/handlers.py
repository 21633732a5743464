"""What each of the browser's messages does."""

import math
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any, assert_never

import msgspec

from explorer.errors import DataError, FullError
from explorer.memory.budget import BUDGET
from explorer.model.inputs import check_lambda
from explorer.model.penalties import PARAMETERS
from explorer.notation import number, typed_number
from explorer.session import edits, links, messages, opening, tab_storage
from explorer.session.scene_cache import need_of
from explorer.session.session import Session
from explorer.settings import BOUNDS
from explorer.tables.limits import MAX_BYTES
from explorer.tables.reader.notes import quote
from explorer.views import VIEWS
from explorer.views.candidates import lines


def receive(session: Session, outbox: Iterable[Mapping[str, Any]]) -> bool:
    """Act, in order, on the messages not acted on before. True if the page needs drawing again."""
    redraw = False
    for sent in outbox:
        if sent["number"] <= session.last_ack:
            continue
        if session.turned_away and "table" in sent:  # an edit stays in the browser until its table is back
            break
        session.last_ack = sent["number"]
        if session.invited:
            session.invited = False
            BUDGET.arrived()
        try:
            message: messages.Message = msgspec.convert(sent, messages.Message)
        except msgspec.ValidationError:
            session.problem, redraw = "The server could not follow the last action. Reload the page.", True
            continue
        session.dragging = message.held and not isinstance(message, messages.ShowCells)
        with session.attempt():
            handle(session, message)
        if not _already_drawn(session, message):
            redraw = True
            if not isinstance(message, messages.InScenes):
                session.surroundings = None
    return redraw


def hear_while_working(session: Session, outbox: Iterable[Mapping[str, Any]], fitted: bool) -> int | None:
    """The number of the last message, or None if one of them makes the work that is going on unwanted.

    Only a request for the grid's cells is acted on now. `receive` gets all of them afterwards.
    """
    heard = session.last_ack
    for sent in outbox:
        if sent["number"] <= heard:
            continue
        try:
            message: messages.Message = msgspec.convert(sent, messages.Message)
        except msgspec.ValidationError:
            return None
        if not _can_wait(session, message, fitted):
            return None
        if isinstance(message, messages.ShowCells):
            handle(session, message)
        heard = message.number
    return heard


def handle(session: Session, message: messages.Message) -> None:
    if isinstance(message, messages.Edit):
        edits.apply(session, message)
        return
    match message:
        case messages.OnView() if message.view != session.view_id:
            subject = "That λ" if isinstance(message, messages.SlideLambda | messages.TypeLambda) else "That change"
            session.hint = f"{subject} was for the dataset or step before this one, so it was not used here."
        case messages.SlideLambda():
            session.update(lam=check_lambda(message.lam))
        case messages.TypeLambda():
            with session.typing():
                session.go_to(check_lambda(typed_number(message.text)))
        case messages.Choose():
            _choose(session, message)
        case messages.Press():
            paths = session.paths()
            with BUDGET.turn(need_of(paths.problem)):
                actions = VIEWS[session.settings.view].actions(paths, session.settings)
            session.change(**actions.get(message.action, {}))
        case messages.SetNumber():
            _set_number(session, message.setting, message.value)
        case messages.TypeNumber():
            with session.typing():
                _set_number(session, message.setting, message.text)
        case messages.TypeCandidate():
            with session.typing():
                problem, value = session.paths().problem, typed_number(message.text)
                line = lines.retyped(problem, session.settings, message.which, message.j, value)
                session.change(**{"ab"[message.which]: line})
        case messages.MoveCandidate():
            which, line = lines.dragged(session.paths().problem, session.settings, message.id, message.x, message.y)
            session.change(**{"ab"[which]: line})
        case messages.ShowCells():
            session.window = message
        case messages.ChooseTable():
            opening.choose(session, message.value)
        case messages.Prepare():
            session.wants_ready = True
        case messages.FileTooLarge():
            size, limit = math.ceil(10 * message.size / 2**20) / 10, MAX_BYTES // 2**20
            session.problem = f"{quote(message.name)} is {size:,} MB, and the limit is {limit} MB."
        case messages.Restore():
            _restore(session, message)
        case messages.Announce():
            while not BUDGET.invite():
                time.sleep(0.05)
            session.invited = True
        case messages.NotStored():
            session.store.unstored.add(message.version)
        case messages.Redraw() | messages.Ping():
            pass
        case messages.Navigate():
            session.destination = message.page, links.parse(message.query, message.fragment)
        case messages.Fragment():
            session.finish_link(message.text)
        case _:
            assert_never(message)


def _restore(session: Session, message: messages.Restore) -> None:
    try:
        problems = tab_storage.restore(session.store, message.tables, message.files)
    except FullError:
        session.turned_away = True
        return
    session.problem = " ".join([session.problem, *problems]).strip()
    session.check_columns()


def _choose(session: Session, message: messages.Choose) -> None:
    fields = links.read_setting(message.setting, message.value)
    drawn = None if session.problem else session.drawn
    session.drawn = None
    if message.setting == "view":
        fields |= VIEWS[fields["view"]].with_new_model
    (session.change_model if message.setting in ("method", "scaling") else session.change)(**fields)
    if drawn is not None and message.ready == session.ready_key:
        stops = session.paths_as_they_are().lambdas
        if (stops[0] > 0) == (drawn[0] > 0):  # the foot of the page says if the slider stops short of 0
            session.drawn = stops


def _set_number(session: Session, setting: str, given: float | str) -> None:
    least, most = BOUNDS[setting]
    kind = type(least)
    with suppress(DataError):  # its examples may lie outside the bounds
        value = typed_number(given) if isinstance(given, str) else given
        if least <= value <= most and kind(value) == value:
            (session.change_model if setting in PARAMETERS else session.change)(**{setting: kind(value)})
            return
    whole = "whole " * (kind is int)
    raise DataError(f"The {setting} must be a {whole}number from {number(least)} to {number(most)}.")


def _can_wait(session: Session, message: messages.Message, fitted: bool) -> bool:
    match message:
        case messages.SlideLambda() | messages.TypeLambda() if not fitted:  # any λ needs the same path
            return True
        case messages.Choose() | messages.Announce():  # the latter of an edit
            return False
        case messages.SetNumber():  # a slider that is let go where it was held
            return bool(message.value == getattr(session.settings, message.setting))
    return isinstance(message, messages.NotStored) or _already_drawn(session, message)


def _already_drawn(session: Session, message: messages.Message) -> bool:
    """The browser draws any of its stops and ready scenes, and the grid's cells come with the acknowledgement."""
    drawn = () if session.drawn is None else session.drawn
    if isinstance(message, messages.SlideLambda):
        return message.view == session.view_id and message.lam in drawn
    if isinstance(message, messages.Choose):
        return session.settings.lam in drawn
    return isinstance(message, messages.ShowCells | messages.Ping | messages.Prepare | messages.Announce)
