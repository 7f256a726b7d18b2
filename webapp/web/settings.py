"""Where the app keeps its data and finds its templates."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Self

from platformdirs import user_data_path
from sqlalchemy import URL

from webapp.study.database import database_url


class Settings(NamedTuple):
    home: Path
    postgresql: str | None = None
    banks: tuple[Path, ...] = ()

    @classmethod
    def from_environment(cls, banks: Iterable[Path] = ()) -> Self:
        home = Path(os.environ.get("BAYESDRILL_HOME") or user_data_path("bayesdrill", appauthor=False))
        return cls(home.expanduser().resolve(), os.environ.get("BAYESDRILL_DATABASE_URL"), tuple(banks))

    def database_url(self) -> URL:
        return database_url(self.home, self.postgresql)
