"""A loaded template, which makes Problems."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from decimal import DecimalException
from functools import cached_property
from typing import Any

from webapp.engine import limits
from webapp.engine.drawing.ask import StatementsAsk, TableAsk
from webapp.engine.drawing.stem import stem_and_parts
from webapp.engine.drawing.variant import Variant
from webapp.engine.drawing.variant_source import VariantSource
from webapp.engine.exact.enclosure import Incalculable, time_limit
from webapp.engine.faults import Fault, Faults, TemplateError
from webapp.engine.loading.document import Document
from webapp.engine.loading.fixed_form import fixed_form
from webapp.engine.loading.syllabus import OWN_TOPICS, Syllabus
from webapp.engine.problem.blocks import Picture
from webapp.engine.problem.problem import DIFFICULTIES, Difficulty, Problem, QuestionType


class Template:
    def __init__(
        self,
        template_id: str,
        syllabus: Syllabus,
        variants: VariantSource,
        document: Document,
        yaml: str,
        files: Mapping[str, bytes],
        picture: Picture | None,
    ) -> None:
        self.id, self.document, self.yaml, self.files = template_id, document, yaml, files
        self.picture = picture
        self.variants, self.plans = variants, variants.plans
        # The last part is what the others lead up to.
        self.spec, self.ask = spec, ask = self.plans[-1].spec, self.plans[-1].ask
        self.title, self.source = spec.title, spec.source or ""
        usual = ask.topic or spec.own_topic
        self.topic = spec.topic or usual
        self.area, self.topic_title = syllabus.area_of(self.topic), syllabus.topic_title(self.topic)
        self.lesson = self.topic if self.topic in syllabus.topics else usual
        self.difficulty: Difficulty = max((plan.difficulty for plan in self.plans), key=DIFFICULTIES.index)
        self.marks = sum(plan.marks for plan in self.plans)
        self.in_parts = len(self.plans) > 1 or issubclass(ask, TableAsk)
        """Whether it takes more than one answer. Its parts then keep their own types, and `type` is the
        first's.
        """
        self.type = self.plans[0].type
        self._can_be: dict[str, bool] = {self.type: True}

    @property
    def types(self) -> tuple[QuestionType, ...]:
        """Every type that it can be asked as."""
        return tuple(filter(self.can_be, (self.type,) if self.in_parts else self.plans[0].types))

    def can_be(self, type: str) -> bool:
        if type not in self._can_be:
            # Only a pool or a wide range can leave too few options.
            narrow = not self.spec.tolerance and (self.spec.decimals is None or self.spec.decimals > 2)
            sure = narrow and not issubclass(self.ask, StatementsAsk)
            possible = () if self.in_parts else self.plans[0].types
            self._can_be[type] = any(each == type and (sure or self._fills(each)) for each in possible)
        return self._can_be[type]

    def _fills(self, type: QuestionType) -> bool:
        try:
            return all(self.printable(seed, type) for seed in range(10))
        except TemplateError:
            return False

    @cached_property
    def varies(self) -> bool:
        """Whether seeds give different questions, and not merely a different order of options."""
        with self.located(), time_limit(limits.DRAW_SECONDS):
            return any(variant.ask.varies() for variant in self.variants.any_valid())

    def problem(self, seed: int, type: QuestionType | None = None) -> Problem:
        return self._solve(seed, type or self.type)[1]

    def printable(self, seed: int, type: QuestionType | None = None) -> Problem:
        """The same problem without its trace and slips, which only serve to mark a typed answer."""
        return self._solve(seed, type or self.type, on_paper=True)[1]

    def problem_and_fixed(
        self, seed: int, type: QuestionType | None = None, *, printable: bool = False
    ) -> tuple[Problem, dict[str, Any]]:
        """The problem, and this variant as a template with every draw filled in."""
        variants, problem = self._solve(seed, type or self.type, on_paper=printable)
        return problem, fixed_form(self.document.content, self.plans, variants, problem)

    def _solve(
        self, seed: int, type: QuestionType, *, on_paper: bool = False
    ) -> tuple[list[Variant], Problem]:
        with self.located(), time_limit(limits.DRAW_SECONDS):
            types = [type, *(plan.type for plan in self.plans[1:])]
            for plan, wanted in zip(self.plans, types, strict=True):
                possible = [t for t in plan.types if t == plan.type or not self.in_parts]
                if wanted not in possible:
                    message = (
                        f"This question cannot be {wanted}. It can be: {', '.join(possible or plan.types)}."
                    )
                    raise plan.place.of(Fault(("type",), message))
            variants = self.variants.draw(seed)
            stem, parts = stem_and_parts(self.plans, variants, types, seed, self.picture, on_paper=on_paper)
            return variants, Problem(
                template=self.id,
                seed=seed,
                title=self.title,
                source=self.source,
                topic=self.topic,
                lesson=self.lesson,
                difficulty=self.difficulty,
                stem=stem,
                parts=parts,
                varies=any(variant.ask.varies() for variant in variants),
            )

    @contextmanager
    def located(self) -> Iterator[None]:
        """Turn faults into findings with this template's file and lines."""
        try:
            yield
        except Fault as fault:
            raise TemplateError([self.document.locate(fault)]) from None
        except Faults as error:
            raise TemplateError(map(self.document.locate, error.faults)) from None
        except (Incalculable, DecimalException) as error:
            why = error if isinstance(error, Incalculable) else "its numbers are too extreme"
            raise TemplateError(
                [self.document.locate(Fault(("ask",), f"This cannot be worked out: {why}."))]
            ) from None


def title_for(templates: Collection[Template]) -> str:
    """What a paper made from these is about."""
    titles = {each.topic_title if each.area == OWN_TOPICS else each.area.title for each in templates}
    return titles.pop() if len(titles) == 1 else "Mixed topics"
