"""What the text classifiers that count share: their statement, and the steps of counting words."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from sympy import Rational

from webapp.engine.drawing.draw import Draw
from webapp.engine.marking.mistakes import mistake
from webapp.engine.problem.blocks import Block, Paragraph, Table
from webapp.engine.problem.tex import word
from webapp.engine.problem.text import Text, counted, listing, named
from webapp.engine.trace.replay import WrongMethods
from webapp.engine.trace.terms import Constant
from webapp.engine.trace.trace import Step, Writer
from webapp.subjects.naive_bayes.models.classifier import Factor
from webapp.subjects.naive_bayes.models.corpus import Bag, words_of
from webapp.subjects.naive_bayes.models.counted import CountedCase
from webapp.subjects.naive_bayes.models.counting_spec import CountingSpec

PRIORS_FROM_WORDS = mistake(
    "priors-from-words",
    "took the priors from the numbers of words",
    "A prior is the class's share of the documents, however long they are.",
)
REPEATS_KEPT = mistake(
    "repeats-kept",
    "counted a word more than once in a document",
    "Here only presence matters: a word counts once in each document that has it.",
)
KEYS_FOR_DRAWING = (
    "pools",
    "phrases",
    "per_class",
    "length",
    "observed_length",
    "observed_phrases",
    "unknown_words",
)
_MOST_WORDS_SHOWN, _MOST_DOCUMENTS_SHOWN, _LONGEST_QUOTE = 150, 20, 40
_MOST_SUMMED_UP = 12


def quotation(text: str, query: Counter[str]) -> Text:
    """What follows "A new document x"."""
    if query.total() <= _LONGEST_QUOTE:
        return f"reads: “{text}”"
    counts = listing([f"{named(word)} × {times:,}" for word, times in query.most_common()])
    return f"has {query.total():,} words: {counts}."


class TextCase(CountedCase):
    default_item = "document"
    examples = "documents"
    count_heading = "Occurrences in"
    divides_by_all_words = False

    def __init__(self, draw: Draw, spec: CountingSpec, bag: Bag, factors: Sequence[Factor]) -> None:
        super().__init__(draw, spec, bag.classes, factors, bag.sizes)
        self.bag = bag
        self.trace.explain(self._prepare)
        if bag.unknown:
            self.trace.explain(self._drop_unknown)
            self.advise("Drop any word that is not in the vocabulary.")

    def model_sentence(self) -> Text:
        raise NotImplementedError

    def likelihoods(self, factor: Factor) -> list[Step]:
        raise NotImplementedError

    def countable(self) -> dict[str, int]:
        return dict.fromkeys(self.bag.vocabulary, 1)

    def every_likelihood(self, name: str) -> list[tuple[Factor, list[Step]]]:
        factor = Factor(name, word(name))
        return [(factor, self.likelihoods(factor))]

    def how_counted(self, names: Sequence[str]) -> list[Block]:
        shown = set(self._summed_up())
        rows = () if self.shows_documents else tuple(self._count_row(w) for w in names if w not in shown)
        return [Table((self.count_heading, *self.classes), rows)] if rows else []

    def distractors(self) -> WrongMethods:
        yield from super().distractors()
        if self.bag.corpus and not self.given_priors:
            words = [counts.total() for counts in self.bag.corpus.occurrences]
            yield (
                PRIORS_FROM_WORDS,
                {p: Constant(n) / sum(words) for p, n in zip(self.priors, words, strict=True)},
            )

    @property
    def shows_documents(self) -> bool:
        corpus = self.bag.corpus
        if corpus is None or sum(corpus.sizes) > _MOST_DOCUMENTS_SHOWN:
            return False
        return sum(counts.total() for counts in corpus.occurrences) <= _MOST_WORDS_SHOWN

    @property
    def _knows_vocabulary(self) -> bool:
        bag = self.bag
        return not bag.is_partial or self.smoothing.applies or bag.size > len(bag.vocabulary)

    def description(self) -> list[Block]:
        bag, notes = self.bag, [self.estimation()]
        if bag.corpus and self.shows_documents:
            rows = [
                (text, name)
                for name, texts in zip(self.classes, bag.corpus.texts, strict=True)
                for text in texts
            ]
            table = Table(("Training text", "Class"), tuple(rows), row_headers=False)
        else:
            table = self._summary()
        if bag.listed and (self.shows_documents or len(bag.vocabulary) <= _LONGEST_QUOTE):
            notes.append(f"The vocabulary is {listing(list(map(named, bag.vocabulary)))}.")
        elif self.shows_documents and bag.size == len(bag.vocabulary):
            notes.append("The vocabulary is every word of the training texts.")
        elif self._knows_vocabulary:
            notes.append(f"The vocabulary has {counted(bag.size, 'word')}.")
        shown = bag.corpus.texts if bag.corpus and self.shows_documents else ()
        if any(words_of(text) != text.split() for texts in ([bag.text], *shown) for text in texts):
            notes.append("Letter case and punctuation are ignored.")
        if bag.unknown or bag.listed:
            notes.append("Words outside the vocabulary are dropped.")
        return [Paragraph(self.model_sentence()), table, Paragraph(" ".join(notes))]

    def _summed_up(self) -> list[str]:
        vocabulary = self.bag.vocabulary
        return list(vocabulary) if len(vocabulary) <= _MOST_SUMMED_UP else [f.name for f in self.factors]

    def _count_row(self, known: str) -> tuple[Text, ...]:
        return named(known), *(f"{counts[known]:,}" for counts in self.bag.counts)

    def _summary(self) -> Table:
        bag = self.bag
        rows = [("Documents", *(f"{size:,}" for size in bag.sizes))] if bag.sizes else []
        complete = len(bag.vocabulary) <= _MOST_SUMMED_UP
        rows += map(self._count_row, self._summed_up())
        has_more = not complete or bag.size > len(bag.vocabulary) or bag.stated_totals
        if has_more and self.divides_by_all_words:
            rows.append(("All words", *(f"{total:,}" for total in bag.totals)))
        return Table((self.count_heading, *self.classes), tuple(rows))

    def observation(self) -> Text:
        return f"{self.newcomer()} {quotation(self.bag.text, self.bag.query)}"

    def _classes_worked(self, writer: Writer) -> list[int]:
        rule = self.rule
        return [
            c
            for c in rule.classes
            if writer.needs(rule.products[c]) or any(map(writer.needs, rule.factors[c]))
        ]

    def _prepare(self, writer: Writer) -> None:
        if among := self._classes_worked(writer):
            writer.say(self.preparation(among), lead="Prepare the words.")

    def _drop_unknown(self, writer: Writer) -> None:
        """A passage of its own, since parts share the counts but may each have a new text."""
        if any(writer.needs(*self.rule.factors[c]) for c in self._classes_worked(writer)):
            unknown = self.bag.unknown
            words = listing(list(map(named, unknown))) if len(unknown) < 9 else f"the {len(unknown):,} words"
            verb = "is" if len(unknown) == 1 else "are"
            writer.say(f"Leave out {words}, which {verb} not in the vocabulary.", lead="Drop unknown words.")

    def preparation(self, among: Sequence[int]) -> Text:
        raise NotImplementedError

    def facts(self) -> dict[str, Any]:
        return super().facts() | {"observed": self.bag.text, "vocabulary": Rational(self.bag.size)}

    def fixed(self) -> dict[str, Any]:
        bag = self.bag
        drawing = dict.fromkeys(KEYS_FOR_DRAWING)
        found: dict[str, Any] = super().fixed() | drawing | {"observed": bag.text or None}
        if bag.size != len(bag.vocabulary):
            found["vocabulary"] = str(bag.size)
        if bag.corpus:
            documents = dict(zip(self.classes, map(list, bag.corpus.texts), strict=True))
            return found | {"documents": documents, "label": None, "ignore": None}
        rows = [{word: str(count) for word, count in counts.items()} for counts in bag.counts]
        return found | {"counts": dict(zip(self.classes, rows, strict=True))}
