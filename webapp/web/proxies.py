"""Serving behind a proxy: whose word is taken about the visitor, and when cookies are for HTTPS alone."""

from collections.abc import Iterable
from functools import cache
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request
from flask.sessions import SecureCookieSessionInterface
from granian.utils.proxies import wrap_wsgi_with_proxy_headers

from webapp.web.settings import Settings


class _Sessions(SecureCookieSessionInterface):
    def get_cookie_secure(self, app: Flask) -> bool:
        return request.is_secure


def install(app: Flask, settings: Settings) -> None:
    forwarding = wrap_wsgi_with_proxy_headers(app.wsgi_app, list(settings.proxies))

    @cache
    def warn_once() -> None:
        app.logger.warning(
            "A request came through a proxy, and BAYESDRILL_PROXIES is not set. "
            "Until it is, everyone behind that proxy shares one address's rate limits."
        )

    def wsgi_app(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # Anyone is believed about HTTPS: a false claim costs only the claimant their own cookie.
        if settings.https or environ.get("HTTP_X_FORWARDED_PROTO", "").startswith("https"):
            environ["wsgi.url_scheme"] = environ["HTTP_X_FORWARDED_PROTO"] = "https"
        if "HTTP_X_FORWARDED_FOR" in environ and not settings.proxies:
            warn_once()
        body: Iterable[bytes] = forwarding(environ, start_response)
        return body

    app.wsgi_app = wsgi_app  # type: ignore[method-assign]
    app.session_interface = _Sessions()
