"""What every response gets on its way out: security headers, caching rules and compression."""

import gzip
from functools import lru_cache

from flask import Response, request

from webapp.platform.web import static_files


def content_policy(framed_by: str = "'none'", forms_to: str = "'self'") -> str:
    return (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "font-src 'self'; connect-src 'self'; manifest-src 'self'; "
        f"form-action {forms_to}; base-uri 'none'; frame-ancestors {framed_by}"
    )


SECURITY_HEADERS = {
    "Content-Security-Policy": content_policy(),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
}
_COMPRESSIBLE = {"text/html", "text/css", "text/javascript", "image/svg+xml", "application/json"}
_WORTH_COMPRESSING = 1_000


@lru_cache(maxsize=128)
def _compressed_once(file: bytes) -> bytes:
    return gzip.compress(file, mtime=0)


def finish(response: Response) -> Response:
    headers = response.headers
    for name, value in SECURITY_HEADERS.items():
        headers.setdefault(name, value)
    if request.is_secure:
        headers["Strict-Transport-Security"] = "max-age=15552000"
    static = request.endpoint == "static" and response.status_code < 400
    if static and request.path.endswith("/exam-worker.js"):
        headers["Service-Worker-Allowed"] = "/"
    if static and static_files.never_changes():
        headers["Cache-Control"] = "public, max-age=31536000, immutable"
    elif not static:
        headers["Cache-Control"] = "no-store"  # Back must not show a page to the next person at this browser.
    if (
        response.status_code == 200
        and response.mimetype in _COMPRESSIBLE
        and (static or not response.is_streamed)
    ):
        headers.add("Vary", "Accept-Encoding")
        if (response.content_length or 0) >= _WORTH_COMPRESSING and request.accept_encodings["gzip"]:
            response.direct_passthrough = False
            body = response.get_data()
            response.set_data(_compressed_once(body) if static else gzip.compress(body, 1, mtime=0))
            headers["Content-Encoding"] = "gzip"
    return response
