"""The question bank: the built-in templates, and any folders that an instructor adds."""

import time
from collections.abc import Iterable, Sequence
from pathlib import Path

from webapp.questions.faults import Finding, TemplateError, suggestion
from webapp.questions.loading import load_file
from webapp.questions.template import Template
from webapp.questions.topics import TOPICS
from webapp.resources import QUESTION_BANK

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
        self._built_in = {path: _try(path) for path in template_files(QUESTION_BANK)}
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
                        if other.suffix.lower() in (".csv", ".tsv", ".txt")
                    )
                )
            stamp, known = _stamp(path) + stamps[path.parent], self._added.get(path)
            added[path] = known if known and known[0] == stamp else (stamp, _try(path))
        if added != self._added or not self.templates:
            self._added = added
            self.templates, self.findings = _gather(
                (self._built_in | {p: loaded for p, (_, loaded) in added.items()}).items()
            )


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
    try:
        return load_file(path)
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


def select(
    templates: Iterable[Template],
    topics: Sequence[str] = (),
    type: str | None = None,
    difficulty: str | None = None,
) -> list[Template]:
    """An MSQ is chosen only from templates that were written as one, since their stories suit it."""
    return [
        template
        for template in templates
        if (not topics or template.topic in topics)
        and difficulty in (None, "", template.difficulty)
        and (not type or type == template.type or (type != "msq" and type in template.types))
    ]


def resolve(
    names: Sequence[str], extra_folders: Iterable[Path | str] = ()
) -> tuple[list[Template], list[Finding]]:
    """The templates that files, folders, bank ids and topics stand for; with no names, the whole bank."""
    folders = [QUESTION_BANK, *map(Path, extra_folders)]
    in_bank = [path for folder in folders for path in template_files(folder)]
    paths: list[Path] = [] if names else in_bank
    unknown = []
    for name in names:
        path = Path(name)
        if path.is_file():
            found = [path]
        elif not (found := template_files(path) if path.is_dir() else []):
            found = [other for other in in_bank if other.stem == name][:1] or _in_topic(in_bank, name)
        if not found:
            advice = suggestion(name, [*TOPICS, *(other.stem for other in in_bank)])
            advice = (
                advice
                if advice.startswith("Did")
                else "'bayesdrill list' shows the bank. For one saved in the editor, download its file first."
            )
            unknown.append(
                Finding(
                    name, 1, f"This is not a template file, a folder of them, a bank id or a topic. {advice}"
                )
            )
        paths += found
    templates, findings = _gather((path, _try(path)) for path in dict.fromkeys(paths))
    return list(templates.values()), unknown + findings


def _in_topic(paths: Iterable[Path], topic: str) -> list[Path]:
    return [path for path in paths if isinstance(loaded := _try(path), Template) and loaded.topic == topic]
