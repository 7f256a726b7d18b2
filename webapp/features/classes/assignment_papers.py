"""Dealing one student's own variants of an assignment's questions.

No question repeats on a paper, and classmates get different ones, as far as the templates have variants.
"""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Connection

from webapp.engine.problem.identity import identity
from webapp.engine.problem.problem import Problem
from webapp.features.classes import assignments
from webapp.features.classes.assignments import Asked
from webapp.features.classes.dealing import decks
from webapp.features.classes.dealing.decks import Card, Deck
from webapp.features.classes.dealing.drawing import DeckSource
from webapp.features.classes.terms import Assignment, occasion_of
from webapp.features.holds import held
from webapp.platform.storage.packing import Packed, unpack


def check(asked: Sequence[Asked], *, timed: bool) -> None:
    """Raises CannotDraw, so that an instructor meets the fault and not a student."""
    for template, type_ in dict.fromkeys(asked):
        DeckSource(template, type_, timed).one()


def sources_of(connection: Connection, assignment: Assignment) -> list[DeckSource]:
    return [DeckSource(*each, assignment.timed) for each in assignments.pinned(connection, assignment.id)]


class Paper:
    """Drawing is slow, so what the decks lack is drawn before the write lock is taken, and dealt under it."""

    def __init__(
        self,
        connection: Connection,
        assignment_id: str,
        sources: Sequence[DeckSource],
        own: Sequence[Problem],
        *,
        whole: bool = False,
    ) -> None:
        self._occasion, self._whole = occasion_of(assignment_id), whole
        self._order = [source.deck_id(assignment_id) for source in sources]
        self._sources, self._times = dict(zip(self._order, sources, strict=True)), Counter(self._order)
        self._had = set(map(identity, own))
        self._drawn = {
            name: self._sources[name].draw(connection, deck, lacking)
            for name, deck in decks.find(connection, list(self._times)).items()
            if (lacking := deck.lacks(self._times[name]))
        }

    @classmethod
    def of(
        cls,
        connection: Connection,
        assignment: Assignment,
        numbers: Sequence[int] | None = None,
        own: Sequence[Problem] = (),
    ) -> "Paper":
        """All the questions, or those of these numbers, for a student who has had their `own` already."""
        sources = sources_of(connection, assignment)
        if numbers is None:
            return cls(connection, assignment.id, sources, own, whole=not own)
        return cls(connection, assignment.id, [sources[n - 1] for n in numbers], own)

    def deal(self, connection: Connection, assignment: Assignment) -> list[Problem]:
        return [unpack(each.problem) for each in self.deal_packed(connection, assignment)]

    def deal_packed(self, connection: Connection, assignment: Assignment) -> list[Packed]:
        # Until the first student has started, the questions can change between drawing and dealing.
        sources = sources_of(connection, assignment) if self._whole else ()
        if sources and [source.deck_id(assignment.id) for source in sources] != self._order:
            return Paper(connection, assignment.id, sources, ()).deal_packed(connection, assignment)
        # Writing the span also makes classmates who start together take turns.
        held.set_span(connection, assignment.occasion, held.BEGUN, assignment.held_until)
        locked = decks.lock(connection, assignment.id, list(self._times))
        for name, drawn in self._drawn.items():
            locked[name] = decks.extend(connection, self._occasion, locked[name], drawn)
        for name, times in self._times.items():
            locked[name] = self._grown(connection, locked[name], times)
        places = [locked[name].place(ahead) for name, times in self._times.items() for ahead in range(times)]
        at_hand = decks.at(connection, places)
        cards = []
        for name in self._order:
            card, locked[name] = self._next(connection, locked[name], at_hand)
            self._had.add(card.identity)
            cards.append(card)
        decks.note_dealt(connection, locked.values())
        return [card.packed for card in cards]

    def _grown(self, connection: Connection, deck: Deck, wanted: int) -> Deck:
        """Classmates may have taken the cards that were there, or drawn the same ones."""
        if lacking := deck.lacks(wanted):
            return decks.extend(
                connection, self._occasion, deck, self._sources[deck.id].draw(connection, deck, lacking)
            )
        return deck

    def _next(self, connection: Connection, deck: Deck, at_hand: dict[str, Card]) -> tuple[Card, Deck]:
        """Passes over what the student has had, unless they have had every variant."""
        passed: set[str] = set()
        while True:
            deck = self._grown(connection, deck, 1)
            place, deck = deck.place(), deck._replace(dealt=deck.dealt + 1)
            card = at_hand.get(place) or decks.at(connection, [place])[place]
            if card.identity not in self._had or card.identity in passed:
                return card, deck
            passed.add(card.identity)
