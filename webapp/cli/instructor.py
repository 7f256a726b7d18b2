"""bayesdrill instructor"""

import sys
from contextlib import closing

import click

from webapp.study import accounts
from webapp.study.accounts import Refused
from webapp.study.database import UNAVAILABLE, Database, UnusableDatabase
from webapp.study.migrations import open_database
from webapp.web.settings import Settings


@click.command()
@click.argument("name")
@click.option("--student", is_flag=True, help="Reset a student's password instead. They stay a student.")
def instructor(name: str, student: bool) -> None:
    """Create an instructor, or reset a password.

    The password is asked for, or read from standard input when that is a pipe or a file.
    """
    try:
        with closing(open_database(Settings.from_environment().database_url())) as database:
            click.echo(_set_up(database, accounts.checked_name(name), student))
    except (Refused, UnusableDatabase) as error:
        raise click.ClickException(str(error)) from error
    except UNAVAILABLE as error:
        raise click.ClickException("The database is busy, full or out of reach. Try again.") from error


def _set_up(database: Database, name: str, student: bool) -> str:
    with database.read() as connection:
        account = accounts.named(connection, name)
    if student and (account is None or account.instructor):
        raise click.ClickException(f"No student is called {name}.")
    if account and not account.instructor and not student:
        raise click.ClickException(
            f"A student has registered the name {account.name}, and a student never becomes an instructor. "
            "Choose another name, or add --student to reset that student's password."
        )
    password_hash = accounts.checked_hash(_password(account.name if account else name), name)
    with database.write() as connection:
        if account is None:
            accounts.add(connection, name, password_hash, instructor=True)
            return f"Created the instructor {name}. Sign in at /teach."
        accounts.set_password(connection, account, password_hash)
        code = accounts.renew_recovery_code(connection, account)
    return f"Reset the password of {account.name} and signed them out everywhere. New recovery code: {code}"


def _password(name: str) -> str:
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    return str(click.prompt(f"New password for {name}", hide_input=True, confirmation_prompt=True))
