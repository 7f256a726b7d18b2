"""`list`, `generate` and `grade`."""

import json
from pathlib import Path
from secrets import randbelow
from typing import Any

import click

from webapp.cli.common import SEED, bank_option, faults_reported, templates_from
from webapp.engine.exact import numerals
from webapp.engine.marking.grading import Verdict
from webapp.engine.marking.parts import mark_part
from webapp.engine.problem.problem import TYPES, Part, Problem, QuestionType
from webapp.engine.problem.text import counted
from webapp.render.html import blocks_html, range_text
from webapp.render.plain import plain_blocks, plain_text
from webapp.subjects import TOPICS

type_option = click.option(
    "--type", "kind", type=click.Choice(TYPES, case_sensitive=False), help="Ask it as this type."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object a line.")


@click.command("list")
@click.argument("names", metavar="[TEMPLATE]...", nargs=-1)
@bank_option
@json_option
def list_templates(names: tuple[str, ...], folders: tuple[Path, ...], as_json: bool) -> None:
    """List the bank."""
    order = {topic: index for index, topic in enumerate(TOPICS)}
    templates = sorted(
        templates_from(names, folders), key=lambda t: (order.get(t.topic, len(order)), t.topic, t.id)
    )
    rows = [
        {
            "id": t.id,
            "topic": t.topic,
            "type": t.type,
            "difficulty": t.difficulty,
            "marks": str(t.marks),
            "title": t.title,
        }
        for t in templates
    ]
    if as_json:
        click.echo("\n".join(map(json.dumps, rows)))
    elif rows:
        table = [[name.upper() for name in rows[0]], *(list(row.values()) for row in rows)]
        widths = [max(map(len, column)) for column in zip(*table, strict=True)]
        click.echo("\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in table))


@click.command()
@click.argument("names", metavar="[TEMPLATE]...", nargs=-1)
@click.option("--seed", type=SEED, help="The first seed.  [default: a random one]")
@click.option("--count", type=click.IntRange(1), default=1, help="Problems for each template.")
@type_option
@bank_option
@json_option
def generate(
    names: tuple[str, ...],
    seed: int | None,
    count: int,
    kind: QuestionType | None,
    folders: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Show problems with their solutions."""
    templates = templates_from(names, folders)
    able = [template for template in templates if kind is None or kind in template.types]
    if not able:
        raise click.ClickException(f"No template here can be asked as {kind}.")
    if len(able) < len(templates):
        click.echo(f"Left out {len(templates) - len(able)} that cannot be asked as {kind}.", err=True)
    first = randbelow(10**6) if seed is None else seed
    with faults_reported():
        for template in able:
            for each in range(first, first + count):
                if as_json:
                    print(json.dumps(_record(*template.problem_and_fixed(each, kind, printable=True))))
                else:
                    click.echo(_described(template.printable(each, kind)))


def _record(problem: Problem, fixed: dict[str, Any]) -> dict[str, Any]:
    answers = (
        {"parts": list(map(_part_record, problem.parts))} if "parts" in fixed else _part_record(problem.part)
    )
    return {
        "template": problem.template,
        "seed": str(problem.seed),
        "statement": blocks_html(problem.statement),
        "solution": blocks_html(problem.solution),
        **answers,
        "fixed": fixed,
    }


def _part_record(part: Part) -> dict[str, Any]:
    accepted = part.range
    return {
        "type": part.type,
        "answer": part.answer,
        "value": part.value,
        "key": part.key,
        "range": accepted
        and [numerals.inward(accepted.low, 15, upper=False), numerals.inward(accepted.high, 15, upper=True)],
        "options": [
            {
                "label": option.label,
                "text": plain_text(option.text).replace("−", "-"),
                "correct": option.correct,
            }
            for option in part.options
        ],
    } | ({"cells": list(map(_part_record, part.cells))} if part.cells else {})


def _described(problem: Problem) -> str:
    kind = counted(len(problem.parts), "part") if len(problem.parts) > 1 else problem.part.type.upper()
    lines = [
        click.style(problem.title, bold=True) + f"  ({problem.template}, seed {problem.seed}, {kind})",
        plain_blocks(problem.stem),
    ]
    for letter, part in problem.lettered:
        lines += [
            click.style(f"Part ({letter}), {counted(part.marks, 'mark')}", bold=True) * bool(letter),
            plain_blocks((*part.question, *filter(None, [part.grid]))),
            "\n".join(f"  ({option.label}) {plain_text(option.text)}" for option in part.options),
        ]
    lines += [click.style("Solution", bold=True), plain_blocks(problem.solution)]
    for letter, part in problem.lettered:
        accepted = plain_text(range_text(part))
        key = "; ".join(numerals.readable(each.key) for each in part.cells or [part])
        lines.append(
            f"Key{f' to ({letter})' * bool(letter)}: {key}" + f"  (accepted: {accepted})" * bool(accepted)
        )
    return "\n\n".join(filter(None, lines)) + "\n"


@click.command(context_settings={"ignore_unknown_options": True})  # An answer may be negative.
@click.argument("name", metavar="TEMPLATE")
@click.argument("answers", metavar="ANSWER...", nargs=-1, required=True)
@click.option("--seed", type=SEED, required=True, help="The variant's seed.")
@click.option(
    "--part", "number", type=click.IntRange(1), help="Which part the answers are to, counting from 1."
)
@click.option(
    "--earlier",
    multiple=True,
    metavar="ANSWER",
    help="The student's answer to the first part, for follow-through. Repeat it for the parts after that.",
)
@type_option
@bank_option
@json_option
def grade(
    name: str,
    answers: tuple[str, ...],
    seed: int,
    number: int | None,
    earlier: tuple[str, ...],
    kind: QuestionType | None,
    folders: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Grade each answer to one problem. Name options by their letters: B, or A,C.

    Give the cells of a table row by row, as in "0.4;0.6".
    """
    templates = templates_from([name], folders)
    if len(templates) != 1:
        raise click.ClickException(f"'{name}' holds {len(templates)} templates. Name one of them.")
    with faults_reported():
        problem = templates[0].problem(seed, kind)
    count = len(problem.parts)
    if (number or 0) > count or (number is None and count > 1):
        raise click.ClickException(
            f"This problem has {counted(count, 'part')}. Say which with --part, from 1 to {count}."
        )
    index = (number or 1) - 1
    if len(earlier) > index:
        raise click.ClickException(
            f"Part {index + 1} has {counted(index, 'part')} before it. Give fewer --earlier."
        )
    for typed in answers:
        verdict = mark_part(problem, index, typed, earlier)
        if as_json:
            click.echo(json.dumps(_verdict_record(problem.parts[index], verdict)))
        else:
            click.echo(f"{typed}: {'follows' if verdict.follows else verdict.verdict}. {verdict.message}")


def _verdict_record(part: Part, verdict: Verdict) -> dict[str, Any]:
    record: dict[str, Any] = {
        "verdict": verdict.verdict,
        "message": verdict.message,
        "mistakes": verdict.mistakes,
    }
    record |= {"follows": True} if verdict.follows else {}
    return record if part.options else record | {"gives": [slip.value for slip in verdict.slips]}
