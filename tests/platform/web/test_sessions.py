from flask import Flask, session

from webapp.platform.web.sessions import Sessions


def test_a_remembered_cookie_is_not_changed_by_a_request_and_a_forged_one_is_empty():
    app = Flask("sessions")
    app.secret_key = "a key"
    app.session_interface = Sessions(app)
    signed = app.session_interface.get_signing_serializer(app).dumps({"known": ["ada"]})
    for cookie, known in ((signed, ["ada"]), (signed, ["ada"]), (signed.replace(".", "x.", 1), [])):
        with app.test_request_context(headers={"Cookie": f"session={cookie}"}):
            assert session.get("known", []) == known
            session.get("known", []).append("bo")
