"""A deck holds different variants of one question, ready to be stored as a student's.

It grows until its template has no more to give, and is then dealt round and round. So classmates get
different questions as far as the template allows, and dealing costs the same in a class of any size.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import sqlalchemy as sa
from sqlalchemy import Column, Connection, bindparam

from webapp.engine.problem.identity import identity, scenario
from webapp.engine.problem.problem import Problem
from webapp.features.holds import held
from webapp.platform.storage.packing import Packed
from webapp.platform.storage.schema import metadata

decks = sa.Table(
    "decks",
    metadata,
    Column("id", sa.Text, primary_key=True),
    Column(
        "assignment_id",
        sa.Text,
        sa.ForeignKey("assignments.id", ondelete="CASCADE"),
        nullable=False,
        index=True,
    ),
    Column("size", sa.Integer, nullable=False),
    Column("dealt", sa.Integer, nullable=False),
    Column("complete", sa.Boolean, nullable=False),
)
cards = sa.Table(
    "deck_cards",
    metadata,
    Column("place", sa.Text, primary_key=True),  # One column, so that one plain query finds a whole paper.
    Column("deck_id", sa.Text, sa.ForeignKey("decks.id", ondelete="CASCADE"), nullable=False),
    *(Column(name, sa.Text, nullable=False) for name in ("identity", "scenario", "types")),
    Column("marks", sa.Integer, nullable=False),
    Column("problem", sa.LargeBinary, nullable=False),
    sa.Index(None, "deck_id", "identity"),
)


class Card(NamedTuple):
    identity: str
    scenario: str
    packed: Packed

    @classmethod
    def of(cls, problem: Problem) -> "Card":
        return cls(identity(problem), scenario(problem), Packed.of(problem))


class Drawn(NamedTuple):
    cards: Sequence[Card]
    exhausted: bool = False
    """Whether the template has no more to give."""


class Deck(NamedTuple):
    id: str
    size: int = 0
    dealt: int = 0
    complete: bool = False

    def lacks(self, wanted: int) -> int:
        """How many more cards must be drawn before so many are dealt."""
        return 0 if self.complete else max(0, self.dealt + wanted - self.size)

    def place(self, ahead: int = 0) -> str:
        """That of the next card to be dealt, or of one further on."""
        return f"{self.id}/{(self.dealt + ahead) % self.size}"


_AMONG = decks.c.id.in_(bindparam("ids", expanding=True))
_FIND = sa.select(*(decks.c[name] for name in Deck._fields)).where(_AMONG)
_LOCK = _FIND.order_by(decks.c.id).with_for_update()
_BEGIN = sa.text(
    "INSERT INTO decks (id, assignment_id, size, dealt, complete) "
    "SELECT :id, id, 0, 0, false FROM assignments WHERE id = :assignment ON CONFLICT (id) DO NOTHING"
)
_UPDATE = sa.update(decks).where(_AMONG)
_KNOWN = sa.select(cards.c.identity).where(
    cards.c.deck_id == bindparam("deck"), cards.c.identity.in_(bindparam("identities", expanding=True))
)
_AT = sa.select(*(cards.c[name] for name in ("place", "identity", "scenario", *Packed._fields))).where(
    cards.c.place.in_(bindparam("places", expanding=True))
)


def find(connection: Connection, ids: Sequence[str]) -> dict[str, Deck]:
    """One that has not been begun is empty."""
    found = {row[0]: Deck(*row) for row in connection.execute(_FIND, {"ids": ids}).all()}
    return {each: found.get(each) or Deck(each) for each in ids}


def lock(connection: Connection, assignment_id: str, ids: Sequence[str]) -> dict[str, Deck]:
    """Begins any that is missing, unless the assignment has been deleted."""
    rows = connection.execute(_LOCK, {"ids": ids}).all()
    if len(rows) < len(ids):
        connection.execute(_BEGIN, [{"id": each, "assignment": assignment_id} for each in sorted(ids)])
        rows = connection.execute(_LOCK, {"ids": ids}).all()
    return {row[0]: Deck(*row) for row in rows}


def known(connection: Connection, deck: Deck, identities: Iterable[str]) -> set[str]:
    """Those that the deck has already."""
    return set(connection.scalars(_KNOWN, {"deck": deck.id, "identities": list(identities)}))


def extend(connection: Connection, occasion: str, deck: Deck, drawn: Drawn) -> Deck:
    """Adds to a locked deck whichever cards nobody else has added since they were drawn, and holds them."""
    if deck.complete:
        return deck
    there = known(connection, deck, (card.identity for card in drawn.cards))
    new = [card for card in drawn.cards if card.identity not in there]
    rows = [
        {"place": f"{deck.id}/{position}", "deck_id": deck.id, "identity": its, "scenario": data}
        | packed._asdict()
        for position, (its, data, packed) in enumerate(new, deck.size)
    ]
    if rows:
        connection.execute(sa.insert(cards), rows)
        digests = (digest for card in new for digest in (card.identity, card.scenario))
        held.hold(connection, occasion, digests)
    deck = deck._replace(size=deck.size + len(new), complete=drawn.exhausted)
    connection.execute(_UPDATE, {"ids": [deck.id], "size": deck.size, "complete": deck.complete})
    return deck


def at(connection: Connection, places: Sequence[str]) -> dict[str, Card]:
    rows = connection.execute(_AT, {"places": places}).all()
    return {place: Card(its, data, Packed(*packed)) for place, its, data, *packed in rows}


def note_dealt(connection: Connection, locked: Iterable[Deck]) -> None:
    """Classmates wait for these locks, so decks that are level, as most are, share one statement."""
    level = defaultdict(list)
    for deck in locked:
        level[deck.dealt].append(deck.id)
    for dealt, ids in level.items():
        connection.execute(_UPDATE, {"ids": ids, "dealt": dealt})
