"""Choosing the next practice question: one that goes after a repeated mistake, or a topic in need."""

import time
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import chain, islice
from random import Random
from typing import NamedTuple

from webapp.engine.faults import TemplateError
from webapp.engine.loading.template import Template
from webapp.engine.problem.problem import TYPES, Difficulty, Problem, QuestionType
from webapp.features.attempts import chosen_subjects, progress
from webapp.features.attempts.freshness import Freshness, Judge, VariantSearch, freshness
from webapp.features.attempts.mastery import Record
from webapp.features.attempts.traps import traps
from webapp.features.practice.needs import Need, share_for_mistakes, suitability, topic_needs
from webapp.platform.storage.database import Database
from webapp.platform.storage.packing import pack, unpack
from webapp.subjects.bank import offered_as, select

_SHORT_SEEDS = 10**9
_SHARE_IN_OWN_TYPE = 0.6
_SHARE_FOR_SUSPICIONS = 0.15
_FAVOUR_FOR_A_TRAP = 3
_SEEDS_SURVEYED = 2
_TEMPLATES_TRIED, _VARIANTS_TRIED = 4, 3


class Selection(NamedTuple):
    """What the student asked to practise. An empty field allows anything."""

    topics: tuple[str, ...] = ()
    type: str | None = None
    difficulty: Difficulty | None = None
    template: str = ""
    mistake: str = ""
    subjects: tuple[str, ...] = ()
    """Every topic of these is wanted, besides `topics`."""

    def fitting(self, templates: Mapping[str, Template]) -> list[Template]:
        named = filter(None, [templates.get(self.template)]) if self.template else templates.values()
        return select(named, self.topics, self.type, self.difficulty, self.subjects)

    def among(self, templates: Mapping[str, Template], studied: Collection[str]) -> Mapping[str, Template]:
        """Unless it names what it is about, it keeps to the subjects that the student studies."""
        if self.topics or self.subjects or self.template or self.mistake:
            return templates
        return {name: each for name, each in templates.items() if each.area.id in studied} or templates


class ChosenQuestion(NamedTuple):
    problem: Problem
    reason: str = ""
    """One line for the student on why this question was chosen."""


class AllHeld(Exception):
    """Every question that fits is some class's set work for now."""


class UsedUp(Exception):
    """The student has been shown the solution of every question that fits and is not held."""

    def __init__(self, selection: Selection, repeat: Problem, some_held: bool) -> None:
        self.selection, self.repeat, self.some_held = selection, repeat, some_held


class MistakeUntested(Exception):
    """No fresh question that fits would show the mistake that the student chose to practise."""

    def __init__(self, selection: Selection) -> None:
        self.selection = selection


def next_question(
    database: Database, person: str, templates: Mapping[str, Template], selection: Selection, after: str = ""
) -> ChosenQuestion | None:
    with database.read() as connection:
        record = progress.load(connection, person)
        within = selection.among(templates, chosen_subjects.studied(connection, person, record))
        judge = partial(freshness, connection, person)
        return choose(record, within, selection, after, Random(), time.time(), judge)


def choose(
    record: Record,
    templates: Mapping[str, Template],
    selection: Selection,
    after: str,
    chance: Random,
    now: float,
    judge: Judge = lambda _: Freshness.FRESH,
) -> ChosenQuestion | None:
    """None if nothing fits. `after` is the template just seen, which comes again only if it must."""
    fitting, search, kind = selection.fitting(templates), public_search(chance), _as_type(selection.type)
    needs = topic_needs(record, {template.topic for template in fitting}, now)
    if code := selection.mistake or _habit_to_work_on(record, share_for_mistakes(needs.values()), chance):
        others = [each for each in fitting if each.id != after or selection.mistake]
        trapped = (each for each in _in_turn(others, record, needs, after, chance) if _tests(each, code))
        for template in islice(trapped, None if selection.mistake else _TEMPLATES_TRIED):
            for problem in islice(search.variants(template, kind), _VARIANTS_TRIED):
                if code in traps(problem, [code]) and judge(problem) <= Freshness.SAME_DATA:
                    return ChosenQuestion(problem, _habit_reason(record, code))
        if selection.mistake and fitting and not selection.template:
            raise MistakeUntested(selection)
    sources = (
        search.variants(template, kind or _type_for(template, chance))
        for template in _in_turn(fitting, record, needs, after, chance)
    )
    found = _freshest(sources, judge)
    if not found:
        return None
    best = min(found)
    problem = found[best]
    if best == Freshness.HELD:
        raise AllHeld
    if best == Freshness.REPEAT:
        raise UsedUp(selection, problem, Freshness.HELD in found)
    if best == Freshness.OPENED:
        return ChosenQuestion(
            problem, "Nothing new fits your choices. You opened this one earlier and left it."
        )
    reason = "You asked for one like this." if selection.template else needs[problem.topic].reason
    return ChosenQuestion(problem, reason)


def public_search(chance: Random) -> VariantSearch:
    return VariantSearch(partial(chance.randrange, _SHORT_SEEDS))


def _freshest(sources: Iterable[Iterator[Problem]], judge: Judge) -> dict[Freshness, Problem]:
    """The first found of each freshness. Every source has a short try before any is searched through."""
    found: dict[Freshness, Problem] = {}
    tried = []
    for source in sources:
        tried.append(source)
        for problem in islice(source, _VARIANTS_TRIED):
            found.setdefault(judge(problem), problem)
            if Freshness.FRESH in found:
                return found
    rest = chain.from_iterable(tried)
    while Freshness.FRESH not in found and Freshness.SAME_DATA not in found and (later := next(rest, None)):
        found.setdefault(judge(later), later)
    return found


def _in_turn(
    templates: Sequence[Template], record: Record, needs: Mapping[str, Need], after: str, chance: Random
) -> Iterator[Template]:
    """A topic by its need, then its templates by their fit. Exponential keys make a weighted shuffle."""
    habits = {code for code, habit in record.habits.items() if habit.active}

    def fit(template: Template) -> float:
        has_trap = habits and not habits.isdisjoint(_traps_of(template))
        return suitability(record, template) * (_FAVOUR_FOR_A_TRAP if has_trap else 1)

    for topic in sorted(needs, key=lambda topic: chance.expovariate(needs[topic].weight)):
        in_topic = [each for each in templates if each.topic == topic and each.id != after]
        yield from sorted(in_topic, key=lambda template: chance.expovariate(fit(template)))
    yield from (each for each in templates if each.id == after)


def _as_type(chosen: str | None) -> QuestionType | None:
    """The parts of a question keep their own types."""
    return next((kind for kind in TYPES if kind == chosen), None)


def _type_for(template: Template, chance: Random) -> QuestionType:
    if template.in_parts or not template.varies or chance.random() < _SHARE_IN_OWN_TYPE:
        return template.type
    return chance.choice([kind for kind in TYPES if offered_as(template, kind)])


def _habit_to_work_on(record: Record, share: float, chance: Random) -> str:
    """The code of a mistake, or nothing if this question is not for one."""
    active = {code: habit.made for code, habit in record.habits.items() if habit.active}
    if active and chance.random() < share:
        return chance.choices(list(active), list(active.values()))[0]
    suspected = [code for code, habit in record.habits.items() if habit.suspected]
    return chance.choice(suspected) if suspected and chance.random() < _SHARE_FOR_SUSPICIONS else ""


def _habit_reason(record: Record, code: str) -> str:
    habit = record.habits.get(code)
    if habit is None:
        return "The mistake that you chose to practise gives a wrong answer here."
    times = {1: "Once", 2: "Twice"}.get(habit.made, f"{habit.made} times")
    return f"{times} it has looked as if you {habit.did}. That gives a wrong answer here."


@lru_cache(maxsize=8192)
def _tests(template: Template, code: str) -> bool:
    return any(code in traps(unpack(sample), [code]) for sample in _samples(template))


@lru_cache(maxsize=1024)
def _traps_of(template: Template) -> frozenset[str]:
    """Less the general mistakes, which are too slow to look for in every template."""
    return frozenset(code for sample in _samples(template) for code in traps(unpack(sample)))


@lru_cache(maxsize=1024)
def _samples(template: Template) -> list[bytes]:
    """Packed, which takes a tenth of the memory. A fixed template has no fresh variant to practise on."""
    with suppress(TemplateError):
        return [pack(template.problem(seed)) for seed in range(_SEEDS_SURVEYED if template.varies else 0)]
    return []
