"""Saving what a student does in a sitting, and ending it.

Each change carries a stamp: the moment it was made, in milliseconds of the server's clock. The later
stamp wins, so requests may be repeated, delayed or sent from several tabs in any order.
"""

import re
from itertools import zip_longest
from typing import Annotated, Literal, NamedTuple

import sqlalchemy as sa
from msgspec import Meta, Struct, structs
from sqlalchemy import Connection

from webapp.engine.limits import ANSWER_CHARACTERS
from webapp.engine.marking.parts import joined
from webapp.features.exams import sittings_marking, sittings_recording
from webapp.features.exams.sittings import (
    ITS_QUESTIONS,
    UPDATE_QUESTION,
    UPDATE_SITTING,
    Sitting,
    lock,
    lock_for_scoring,
    sitting_questions,
)
from webapp.platform.storage.database import Database
from webapp.platform.storage.schema import storable

_FORMS = {
    "nat": (r"-?([0-9]+\.?[0-9]*|\.[0-9]+)", "Enter a decimal number, such as 0.25 or -3."),
    "mcq": (r"[A-D]", "Choose one of the options."),
    "msq": (r"(?!.*([A-D]).*\1)[A-D](;[A-D])*", "Choose one or more of the options."),
}


class Change(Struct, frozen=True):
    number: int
    action: Literal["answer", "clear", "mark", "unmark", "view"]
    stamp: Annotated[int, Meta(ge=1, lt=2**53)]
    typed: str = ""
    """The answer, or for "view" what is entered but not saved."""


class Save(Struct, frozen=True):
    changes: tuple[Change, ...] = ()
    seconds: dict[int, int] = {}
    """The whole time spent so far on each of these questions."""
    end: Literal["", "submit", "time"] = ""
    """ "time" ends the sitting only if the server agrees that time is up."""


class Response(Struct):
    """Where one question stands. It holds nothing that the student may not see."""

    number: int
    type: str
    """That of each box, with spaces between."""
    typed: str
    typed_stamp: int
    marked: bool
    marked_stamp: int
    visited: bool
    seconds: int

    @property
    def in_parts(self) -> bool:
        return " " in self.type


class Sheet(NamedTuple):
    sitting: Sitting
    responses: list[Response]
    refused: dict[int, str]
    """Why the answer sent for a question could not be read."""

    @property
    def draft_counted(self) -> bool:
        """Whether the sitting ended with an unsaved entry, and took it as the answer."""
        sitting, on_screen = self.sitting, self.on_screen
        return bool(sitting.draft) and on_screen.typed_stamp == sitting.place_stamp and not on_screen.in_parts

    @property
    def draft_passed_over(self) -> bool:
        """Whether it ended with an unsaved entry, and something else stands."""
        sitting, on_screen = self.sitting, self.on_screen
        return sitting.draft not in ("", on_screen.typed) and sitting.place_stamp > on_screen.typed_stamp

    @property
    def draft_fault(self) -> str:
        return _fault(self.on_screen, self.sitting.draft) if self.sitting.draft else ""

    @property
    def unread(self) -> list[str]:
        """The entries in a question in parts that were on the screen at the end, and could not be read."""
        if not self.on_screen.in_parts or self.sitting.place_stamp < self.on_screen.typed_stamp:
            return []
        return [typed for typed, fault in _boxes(self.on_screen, self.sitting.draft) if fault]

    @property
    def on_screen(self) -> Response:
        return self.responses[self.sitting.place - 1]


_RESPONSES = (
    sa.select(*(sitting_questions.c[name] for name in Response.__struct_fields__))
    .where(ITS_QUESTIONS)
    .order_by(sitting_questions.c.number)
)
_STILL_MARKED = sitting_questions.c.typed == sa.bindparam("answer")
_UPDATE_RESPONSE = UPDATE_QUESTION.values(earned=sa.case((_STILL_MARKED, sitting_questions.c.earned)))


def responses(connection: Connection, sitting_id: str) -> list[Response]:
    return [Response(*row) for row in connection.execute(_RESPONSES, {"sitting": sitting_id}).all()]


def save(
    database: Database, sitting_id: str, person: str, sent: Save, now: float, *, rush: bool = False
) -> Sheet | None:
    """None if the sitting is not this person's. `now` is when the request came, before any wait."""
    with database.write() as connection:
        before = (
            lock_for_scoring(connection, sitting_id, person) if sent.end else lock(connection, sitting_id)
        )
        if before is None or before.person_id != person:
            return None
        stored = responses(connection, sitting_id)
        if before.ended_at is not None:
            return Sheet(before, stored, {})
        sheet = Sheet(before, [structs.replace(response) for response in stored], {})
        if before.is_open(now):
            sheet = _apply(sheet, sent, now)
        if not before.is_open(now) or sent.end == "submit" or (sent.end == "time" and now >= before.deadline):
            sheet = _end(sheet, now, by_screen=before.is_open(now))
        _store(connection, Sheet(before, stored, {}), sheet)
        if sent.end and sheet.sitting.ended_at is not None:
            scored = sittings_marking.score(connection, sheet.sitting)
            # The screen asks for the result next, which then needs no turn at writing.
            sheet = sheet._replace(sitting=sittings_recording.owe(connection, scored) if rush else scored)
    return sheet


def _apply(sheet: Sheet, sent: Save, now: float) -> Sheet:
    sitting, by_number = sheet.sitting, {response.number: response for response in sheet.responses}
    for change in sent.changes:
        response = by_number.get(change.number)
        if response is None or min(now, change.stamp / 1000) > sitting.deadline:
            continue
        response.visited = True
        if change.action == "view":
            if change.stamp > sitting.place_stamp:
                lines = change.typed.split("\n", response.type.count(" "))
                draft = "\n".join(
                    storable(line[: ANSWER_CHARACTERS + 1]).replace("\n", " ") for line in lines
                )
                sitting = sitting._replace(place=change.number, draft=draft, place_stamp=change.stamp)
        elif change.action in ("mark", "unmark"):
            if change.stamp > response.marked_stamp:
                response.marked, response.marked_stamp = change.action == "mark", change.stamp
        elif change.action == "clear":
            _enter(response, "", change.stamp)
        elif fault := _fault(response, change.typed):
            sheet.refused[change.number] = fault
        else:
            _enter(response, change.typed.rstrip("\n"), change.stamp)
    elapsed = round(sitting.time_taken(now))
    for number in sent.seconds.keys() & by_number.keys():
        by_number[number].seconds = max(by_number[number].seconds, min(sent.seconds[number], elapsed))
    blank = sitting.blank and not sitting.draft and not any(response.typed for response in sheet.responses)
    return sheet._replace(sitting=sitting._replace(blank=blank))


def _end(sheet: Sheet, now: float, *, by_screen: bool) -> Sheet:
    """A screen that has gone silent may have left its draft behind, so then a saved answer stands.

    A box of a question in parts is saved when it is left, so its draft is never one that was abandoned.
    """
    sitting, on_screen = sheet.sitting, sheet.on_screen
    if sitting.draft and on_screen.in_parts:
        boxes = zip(_boxes(on_screen, sitting.draft), _boxes(on_screen, on_screen.typed), strict=True)
        readable = joined(saved if fault else typed for (typed, fault), (saved, _) in boxes)
        _enter(on_screen, readable, sitting.place_stamp)
    elif sitting.draft and (by_screen or not on_screen.typed) and not sheet.draft_fault:
        _enter(on_screen, sitting.draft, sitting.place_stamp)
    return sheet._replace(sitting=sitting._replace(ended_at=min(now, sitting.deadline)))


def _boxes(response: Response, typed: str) -> list[tuple[str, str]]:
    """What is in each box, and why it cannot be read. Only a question in parts may have blank ones."""
    types = response.type.split()
    found = []
    for type_, answer in zip_longest(types, typed.split("\n", len(types) - 1), fillvalue=""):
        form, advice = _FORMS[type_]
        readable = len(answer) <= ANSWER_CHARACTERS and re.fullmatch(form, answer)
        found.append((answer, "" if readable or (response.in_parts and not answer) else advice))
    return found


def _fault(response: Response, typed: str) -> str:
    return next((fault for _, fault in _boxes(response, typed) if fault), "")


def _enter(response: Response, typed: str, stamp: int) -> None:
    if stamp > response.typed_stamp:
        in_order = "\n".join(";".join(sorted(box.split(";"))) for box in typed.split("\n"))
        response.typed, response.typed_stamp = in_order, stamp


def _store(connection: Connection, before: Sheet, after: Sheet) -> None:
    """Writes only what changed, and leaves indexed columns alone unless they did."""
    which = {"sitting": after.sitting.id}
    columns = zip(Sitting._fields, before.sitting, after.sitting, strict=True)
    if changed := {name: new for name, old, new in columns if new != old}:
        connection.execute(UPDATE_SITTING, which | changed)
    rows = [
        which | structs.asdict(new)
        for old, new in zip(before.responses, after.responses, strict=True)
        if new != old
    ]
    for row in rows:
        row["question"], row["answer"] = row.pop("number"), row["typed"]
    if rows:
        connection.execute(_UPDATE_RESPONSE, rows)
