"""The signed cookie that says who a browser is."""

from copy import deepcopy
from functools import lru_cache

from flask import Flask, Request, request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface
from itsdangerous import BadSignature

_COOKIES_REMEMBERED, _LONGEST_REMEMBERED = 1_500, 1_000


class Sessions(SecureCookieSessionInterface):
    def __init__(self, app: Flask) -> None:
        """The browser ends a cookie's life. Flask would also refuse one signed before the clock went back."""
        serializer = self.get_signing_serializer(app)
        assert serializer is not None
        self._read = lru_cache(_COOKIES_REMEMBERED)(serializer.loads)

    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        read = self._read if len(cookie) <= _LONGEST_REMEMBERED else self._read.__wrapped__
        try:
            return self.session_class(deepcopy(read(cookie)))
        except BadSignature:
            return self.session_class()
