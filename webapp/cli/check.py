"""`check`: find every fault in some templates."""

from pathlib import Path

import click

from webapp.cli.common import bank_option
from webapp.questions.bank import resolve
from webapp.questions.checking import faults_of
from webapp.questions.text import counted


@click.command()
@click.argument("names", metavar="[TEMPLATE]...", nargs=-1)
@click.option("--seeds", type=click.IntRange(1), default=100, help="Variants to try for each template.")
@bank_option
def check(names: tuple[str, ...], seeds: int, folders: tuple[Path, ...]) -> None:
    """Report each fault as file:line: message."""
    templates, findings = resolve(names, folders)
    findings += [finding for template in templates for finding in faults_of(template, seeds)]
    for finding in findings:
        click.echo(str(finding))
    if findings:
        raise SystemExit(1)
    click.echo(f"No faults in {counted(len(templates), 'template')}.")
