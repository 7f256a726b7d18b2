"""The keys that sign what we send to a platform. They are in the database, so every process has the same."""

import json
import secrets
import time
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa

from webapp.features.lti.tables import own_keys
from webapp.platform.storage.database import Database

if TYPE_CHECKING:
    from jwt import PyJWK

ALGORITHM = "RS256"
RETIRED_SECONDS = 7 * 86_400
"""How long a key is still published after it has stopped signing."""
_TOKEN_SECONDS = 300

_CURRENT = sa.select(own_keys).where(own_keys.c.retired_at.is_(None)).order_by(own_keys.c.id)


def rotate(database: Database, *, revoke: bool = False) -> str:
    """Gives the id of the key that signs from now on."""
    key, now = _new_key(), time.time()
    with database.write() as connection:
        dropped = sa.true() if revoke else own_keys.c.retired_at < now - RETIRED_SECONDS
        connection.execute(sa.delete(own_keys).where(dropped))
        retiring = sa.update(own_keys).where(own_keys.c.retired_at.is_(None))
        connection.execute(retiring.values(retired_at=now, private_pem=""))
        connection.execute(sa.insert(own_keys), key)
    return key["id"]


def published(database: Database) -> dict[str, list[Any]]:
    _current(database)
    retired_at = own_keys.c.retired_at
    shown = retired_at.is_(None) | (retired_at > time.time() - RETIRED_SECONDS)
    with database.read() as connection:
        return {
            "keys": list(map(json.loads, connection.scalars(sa.select(own_keys.c.public_jwk).where(shown))))
        }


def sign(database: Database, claims: dict[str, Any]) -> str:
    import jwt

    (key_id, pem), now = _current(database), int(time.time())
    # Moodle allows no leeway, so a clock that is a little ahead of its own would be refused.
    times = {"iat": now - 30, "exp": now + _TOKEN_SECONDS}
    return jwt.encode(claims | times, _loaded(pem), ALGORITHM, headers={"kid": key_id})


def _current(database: Database) -> tuple[str, str]:
    """The first is made when it is first needed. If two processes each make one, both are published."""
    with database.read() as connection:
        if row := connection.execute(_CURRENT).first():
            return row.id, row.private_pem
    key = _new_key()
    with database.write() as connection:
        connection.execute(sa.insert(own_keys), key)
    return key["id"], key["private_pem"]


@lru_cache(maxsize=1)  # Loading a key checks it, which takes far longer than signing.
def _loaded(pem: str) -> "PyJWK":
    from jwt import PyJWK
    from jwt.algorithms import RSAAlgorithm

    key = RSAAlgorithm(RSAAlgorithm.SHA256).prepare_key(pem)
    return PyJWK(RSAAlgorithm.to_jwk(key, as_dict=True), ALGORITHM)


def _new_key() -> dict[str, str]:
    from cryptography.hazmat.primitives.asymmetric import rsa
    from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
    from jwt.algorithms import RSAAlgorithm

    key, key_id = rsa.generate_private_key(public_exponent=65_537, key_size=2_048), secrets.token_hex(8)
    numbers = RSAAlgorithm.to_jwk(key.public_key(), as_dict=True)
    public = {name: numbers[name] for name in ("kty", "n", "e")}
    return {
        "id": key_id,
        "private_pem": key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode(),
        "public_jwk": json.dumps(public | {"kid": key_id, "alg": ALGORITHM, "use": "sig"}),
    }
