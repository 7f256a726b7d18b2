"""The question bank: the built-in templates, and any folders that an instructor adds."""

import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from webapp.engine.faults import Finding, TemplateError, suggestion
from webapp.engine.limits import TEMPLATE_BYTES
from webapp.engine.loading.loading import decode
from webapp.engine.loading.template import Template
from webapp.engine.pictures.reading import SUFFIXES as PICTURE_SUFFIXES
from webapp.engine.problem.problem import Problem
from webapp.resources import QUESTION_BANK
from webapp.subjects import SYLLABUS, TOPICS, load_file

BY_ID, BY_TOPIC, BY_SUBJECT = "id:", "topic:", "subject:"
"""Written before a name, to say which of its meanings is wanted. For a file or a folder, that is "./"."""

IN_PARTS = "parts"
"""Stands in place of a type for a question that takes several answers."""

_SECONDS_BETWEEN_LOOKS = 1.0
Stamp = tuple[tuple[str, int, int], ...]


def template_files(folder: Path) -> list[Path]:
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in (".yaml", ".yml")
        and path.name != "set.yaml"  # It describes a printed set.
        and not any(part[0] in ".~" for part in path.relative_to(folder).parts)
    )


class Bank:
    """A broken template or a repeated id becomes a finding, and the others are served."""

    def __init__(self, extra_folders: Iterable[Path | str] = ()) -> None:
        self.extra_folders = [Path(folder) for folder in extra_folders]
        self.templates: dict[str, Template] = {}
        self.findings: list[Finding] = []
        self._added: dict[Path, tuple[Stamp, Template | list[Finding]]] = {}
        self._looked = 0.0
        self._read()

    def refresh(self) -> None:
        """Pick up what has been saved in the added folders since the last look."""
        if self.extra_folders and time.monotonic() - self._looked >= _SECONDS_BETWEEN_LOOKS:
            self._read()

    def _read(self) -> None:
        self._looked = time.monotonic()
        added, stamps = {}, {}
        for path in (path for folder in self.extra_folders for path in template_files(folder)):
            if path.parent not in stamps:
                stamps[path.parent] = _stamp(
                    *(
                        other
                        for other in path.parent.rglob("*")
                        if other.suffix.lower() in (".csv", ".tsv", ".txt", ".xlsx", *PICTURE_SUFFIXES)
                    )
                )
            stamp, known = _stamp(path) + stamps[path.parent], self._added.get(path)
            added[path] = known if known and known[0] == stamp else (stamp, _try(path))
        if added != self._added or not self.templates:
            self._added = added
            self.templates, self.findings = _gather(
                (_built_in() | {p: loaded for p, (_, loaded) in added.items()}).items()
            )


@cache
def _built_in() -> dict[Path, Template | list[Finding]]:
    return {path: _try(path) for path in template_files(QUESTION_BANK)}


def _stamp(*paths: Path) -> Stamp:
    found = []
    for path in paths:
        try:
            status = path.stat()
        except OSError:  # An editor may be between deleting a file and writing it again.
            continue
        found.append((path.name, status.st_mtime_ns, status.st_size))
    return tuple(found)


def _try(path: Path) -> Template | list[Finding]:
    """The tests have drawn from every built-in template."""
    try:
        return load_file(path, tried=path.is_relative_to(QUESTION_BANK))
    except TemplateError as error:
        return error.findings


def _gather(
    loaded: Iterable[tuple[Path, Template | list[Finding]]],
) -> tuple[dict[str, Template], list[Finding]]:
    templates: dict[str, Template] = {}
    findings: list[Finding] = []
    for path, outcome in loaded:
        if isinstance(outcome, list):
            findings += outcome
        elif outcome.id not in templates:
            templates[outcome.id] = outcome
        elif Path(first := templates[outcome.id].document.file).resolve() != path.resolve():
            findings.append(
                Finding(
                    str(path),
                    1,
                    f"The id '{outcome.id}' is repeated: {first} has it already. Rename this file.",
                )
            )
    return templates, findings


def offered_as(template: Template, type: str) -> bool:
    """An MSQ is chosen only from templates that were written as one, since their stories suit it."""
    if template.in_parts or type == IN_PARTS:
        return template.in_parts and type == IN_PARTS
    return type == template.type or (type != "msq" and template.can_be(type))


def type_of(problem: Problem) -> str:
    return IN_PARTS if problem.in_parts else problem.part.type


def select(
    templates: Iterable[Template],
    topics: Sequence[str] = (),
    type: str | None = None,
    difficulty: str | None = None,
    subjects: Sequence[str] = (),
) -> list[Template]:
    """From those topics and those subjects together, or from all if there are neither."""
    return [
        template
        for template in templates
        if (not (topics or subjects) or template.topic in topics or template.area.id in subjects)
        and difficulty in (None, "", template.difficulty)
        and (not type or offered_as(template, type))
    ]


def resolve(
    names: Sequence[str], extra_folders: Iterable[Path | str] = ()
) -> tuple[list[Template], list[Finding]]:
    """The templates that files, folders, bank ids, topics and subjects stand for, or else the whole bank."""
    in_bank = _files_in_bank(extra_folders)
    paths: list[Path] = [] if names else in_bank
    unclear = []
    for name in names:
        try:
            paths += _meaning(name, in_bank, Path())[1]
        except TemplateError as error:
            unclear += error.findings
    templates, findings = _gather((path, _try(path)) for path in dict.fromkeys(paths))
    return list(templates.values()), unclear + findings


def qualified(names: Sequence[str], extra_folders: Iterable[Path | str], start: Path) -> list[str]:
    """Each name in a form that no file or template added later can take. Paths are read from `start`.

    Raises TemplateError for a name that has no meaning, or several.
    """
    in_bank = _files_in_bank(extra_folders)
    return [_meaning(name, in_bank, start)[0] for name in names]


def as_path(path: Path) -> str:
    """A name that can only be this file or folder."""
    written = path.as_posix()
    return written if "/" in written or written in (".", "..") else f"./{written}"


def _files_in_bank(extra_folders: Iterable[Path | str]) -> list[Path]:
    return [path for folder in (QUESTION_BANK, *map(Path, extra_folders)) for path in template_files(folder)]


def _meaning(name: str, in_bank: Sequence[Path], start: Path) -> tuple[str, list[Path]]:
    """The qualified name, and the files that it stands for."""
    path, bank_id, topic = start / name, name.removeprefix(BY_ID), name.removeprefix(BY_TOPIC)
    possible = {
        as_path(path): [path] if path.is_file() else template_files(path) if path.is_dir() else [],
        BY_ID + bank_id: [other for other in in_bank if other.stem == bank_id],
        BY_TOPIC + topic: _in_topic(in_bank, topic),
    }
    meanings = {written: files for written, files in possible.items() if files}
    subject, subjects = name.removeprefix(BY_SUBJECT), [area.id for area in SYLLABUS.areas]
    # An instructor's own folder or topic called "probability" keeps its name.
    if not meanings and subject in subjects:
        return BY_SUBJECT + subject, _in_subject(in_bank, subject)
    if len({frozenset(file.resolve() for file in files) for files in meanings.values()}) == 1:
        return next(iter(meanings.items()))
    if meanings:
        choices = " or ".join(f"'{written}'" for written in meanings)
        message = f"This name has more than one meaning here. Write {choices} to say which you want."
    else:
        advice = suggestion(name, [*TOPICS, *subjects, *(other.stem for other in in_bank)])
        if not advice.startswith("Did"):
            advice = "'bayesdrill list' shows the bank. For one saved in the editor, download its file first."
        message = f"This is not a template file, a folder of them, a bank id or a topic. {advice}"
    raise TemplateError([Finding(name, 1, message)])


def _in_topic(paths: Iterable[Path], topic: str) -> list[Path]:
    # Loading is slow, and a topic that is not built in can only come from a file that spells it out.
    likely = (path for path in paths if topic in TOPICS or _mentions(path, topic))
    return [path for path in likely if isinstance(loaded := _try(path), Template) and loaded.topic == topic]


def _in_subject(paths: Iterable[Path], subject: str) -> list[Path]:
    return [path for path in paths if isinstance(found := _try(path), Template) and found.area.id == subject]


def _mentions(path: Path, topic: str) -> bool:
    with suppress(OSError), path.open("rb") as file:
        text = decode(file.read(TEMPLATE_BYTES)).lower()
        return all(word in text for word in topic.split("-"))
    return False
