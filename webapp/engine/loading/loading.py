"""From YAML text to a Template, with every fault that can be found reported at its line."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path

from webapp.engine import limits
from webapp.engine.faults import Fault, Finding, TemplateError
from webapp.engine.loading.document import read
from webapp.engine.loading.picture import load_picture
from webapp.engine.loading.syllabus import Syllabus
from webapp.engine.loading.template import Template
from webapp.engine.loading.validation import validate
from webapp.engine.loading.workbook import BadWorkbook, is_workbook, workbook_csv


def decode(content: bytes) -> str:
    """Text as editors and spreadsheets save it. Anything else comes out empty."""
    if b"\0" not in content:  # UTF-16 with no mark at its start would pass for UTF-8.
        with suppress(UnicodeDecodeError):
            return content.decode("utf-8-sig")
    from charset_normalizer import from_bytes  # It takes 6 MB, which few servers ever need.

    encodings = ["utf_16", "utf_16_le", "utf_16_be"] if b"\0" in content else ["cp1252"]
    return str(from_bytes(content, cp_isolation=encodings, threshold=1, enable_fallback=False).best() or "")


def load_file(syllabus: Syllabus, path: Path, *, tried: bool = False) -> Template:
    """Unless it has been `tried` already, one question is made from it, which is most of the cost."""

    def beside(name: str) -> bytes:
        target = (path.parent / name).resolve()
        if not target.is_relative_to(path.parent.resolve()) or not target.is_file():
            raise KeyError(name)
        return _start_of(target)

    try:
        content = _start_of(path)
    except OSError as error:
        raise TemplateError([Finding(str(path), 1, f"The file cannot be read: {error.strerror}.")]) from None
    if len(content) > limits.TEMPLATE_BYTES:
        raise TemplateError([Finding(str(path), 1, f"The template is over {limits.TEMPLATE_BYTES:,} bytes.")])
    return _load(syllabus, decode(content), path.stem, str(path), beside, tried=tried)


def load_text(
    syllabus: Syllabus, text: str, template_id: str, files: Mapping[str, bytes] | None = None
) -> Template:
    return _load(syllabus, text, template_id, f"{template_id}.yaml", (files or {}).__getitem__)


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(max(limits.TEMPLATE_BYTES, limits.DATA_BYTES, limits.PICTURE_FILE_BYTES) + 1)


def _load(
    syllabus: Syllabus,
    text: str,
    template_id: str,
    file: str,
    fetch: Callable[[str], bytes],
    *,
    tried: bool = False,
) -> Template:
    document = read(text.replace("\r\n", "\n").replace("\r", "\n"), file)
    files: dict[str, bytes] = {}

    @cache  # Each part asks for it.
    def read_file(key: str, name: str, column: str) -> str:
        try:
            files[name] = fetch(name)
        except (KeyError, OSError, ValueError):
            raise Fault(
                (key,),
                f"There is no file '{name[:80]}' in this template's folder."
                f" Inline CSV goes below '{key}: |'.",
            ) from None
        if len(files[name]) > limits.DATA_BYTES:
            raise Fault((key,), f"'{name}' is over {limits.DATA_BYTES:,} bytes.")
        if is_workbook(files[name]):
            try:
                files[name] = workbook_csv(files[name], column).encode()
            except BadWorkbook as error:
                raise Fault((key,), f"'{name}' {error}") from None
        if not (content := decode(files[name])):
            raise Fault((key,), f"'{name}' is empty or is not text. Save the sheet as 'CSV UTF-8'.")
        return content

    try:
        variants = validate(syllabus, document, read_file)
        picture = load_picture(variants.plans[0].spec.picture, fetch, document)
        template = Template(template_id, syllabus, variants, document, text, files, picture)
        if not tried:
            template.problem(1)
    except TemplateError as error:
        raise TemplateError([*document.findings, *error.findings]) from None
    if document.findings:
        raise TemplateError(document.findings)
    return template
