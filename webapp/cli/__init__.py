"""The `bayesdrill` command. Each subcommand is imported only when it is run, to start quickly."""

import gc
from pkgutil import resolve_name

import click

COMMANDS = {
    "serve": "webapp.cli.serve:serve",
    "list": "webapp.cli.problems:list_templates",
    "generate": "webapp.cli.problems:generate",
    "grade": "webapp.cli.problems:grade",
    "new": "webapp.cli.new:new",
    "check": "webapp.cli.check:check",
    "schema": "webapp.cli.schema:schema",
    "print": "webapp.cli.printing:print_papers",
    "export": "webapp.cli.exporting:export_questions",
    "instructor": "webapp.cli.instructor:instructor",
    "lti": "webapp.cli.lti:lti",
    "backup": "webapp.cli.backups:backup",
    "restore": "webapp.cli.backups:restore",
    "move": "webapp.cli.backups:move",
}
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
"""Most of what a command makes lasts until it exits, and Python would search it over and over."""


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)  # Here, since the import comes before `main` runs.
        return resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "show_default": True})
@click.version_option(package_name="bayesdrill")
def main() -> None:
    """Endless, exactly solved problems in Naive Bayes, probability and classification.

    A TEMPLATE is a file, a folder, a bank id, a topic or a subject, such as naive-bayes. With none, a
    command takes the whole bank.
    """
