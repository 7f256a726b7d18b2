"""`new`: start a template."""

import shlex
from pathlib import Path

import click

from webapp.questions.starters import STARTERS, starter


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@click.option(
    "--model",
    type=click.Choice(list(STARTERS), case_sensitive=False),
    default="given",
    help="The form in which the data comes.",
)
def new(file: Path, model: str) -> None:
    """Write a commented, working template to FILE, whose name becomes its id."""
    if file.suffix.lower() not in (".yaml", ".yml"):
        file = file.with_name(f"{file.name}.yaml")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as out:
            out.write(starter(model))
    except FileExistsError as error:
        raise click.ClickException(f"{error.filename} is there already. Choose another name.") from None
    except OSError as error:
        raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from None
    name, folder = shlex.quote(str(file)), shlex.quote(str(file.parent))
    click.echo(
        f"Wrote {file}. Edit it, then:\n"
        f"  bayesdrill generate {name}\n  bayesdrill check {name}\n  bayesdrill serve --bank {folder}"
    )
