"""Which launches are believed."""

import time

import jwt
import pytest
import sqlalchemy as sa

from tests.features.lti.course import OWN_PAGE, asked_in, platform_of
from tests.features.lti.lms import CLIENT, LTI
from tests.harness import Page, Visitor
from webapp.features.lti import id_tokens, platforms, tables
from webapp.features.lti.passes import State

FRAME = {"Sec-Fetch-Dest": "iframe"}


def assert_refused(course, page, words):
    assert (page.status, page.text("h1")) == (400, "This could not be opened")
    assert words in page.text(".notice")
    assert course.rows(tables.identities) == []


def test_every_spoiled_token_is_refused(course):
    now = int(time.time())
    spoiled = [
        ({"iss": f"{course.lms.url}/other"}, "issuer"),
        ({"aud": "another tool"}, "Audience"),
        ({"aud": [CLIENT, "another tool"]}, "another tool"),
        ({"azp": "another tool"}, "another tool"),
        ({"exp": now - 60}, "expired"),
        ({"iat": now + 3600}, "not yet valid"),
        ({"nonce": "another"}, "another launch"),
        ({"nonce": "é"}, "another launch"),
        ({f"{LTI}deployment_id": "another"}, "deployment"),
        ({f"{LTI}version": "1.1"}, "version"),
        ({f"{LTI}message_type": "LtiStartProctoring"}, "message_type"),
        ({f"{LTI}message_type": "LtiDeepLinkingRequest"}, "deep linking settings"),
        ({f"{LTI}resource_link": None}, "resource link"),
        ({f"{LTI}roles": "Instructor"}, "roles"),
        ({"sub": ""}, "sub"),
        ({"sub": "1\0"}, "sub"),
        *(
            ({name: None}, name)
            for name in ("iss", "aud", "sub", "exp", "iat", "nonce", f"{LTI}deployment_id")
        ),
    ]
    for claims, words in spoiled:
        assert_refused(course, course.launch("1", claims=claims).page, words)
    assert course.launch("1", claims={"aud": [CLIENT, "other"], "azp": CLIENT}).page.url == "/classes?"


def test_only_the_platforms_signature_counts(course, visitor):
    assert_refused(course, course.launch("1", signer="forger").page, "None of the platform's keys")
    form = course.begin(visitor, "1")
    claims = jwt.decode(form["id_token"], options={"verify_signature": False})
    unsigned, shared = (
        jwt.encode(claims, None, "none"),
        jwt.encode(claims, jwt.PyJWK({"kty": "oct", "k": "a" * 44}), "HS256", {"kid": "first"}),
    )
    for token in (unsigned, shared, form["id_token"][:-8], "", "é.é.é"):
        assert_refused(course, course.finish(visitor, form | {"id_token": token}), "token was refused")


def test_a_launch_works_once_in_any_process(course, visitor, make_app):
    form = course.begin(visitor, "1")
    assert course.finish(visitor, form).url == "/classes?"
    again = Visitor(make_app())
    name = f"lti-{jwt.decode(form['id_token'], options={'verify_signature': False})['nonce'][:16]}"
    again.client.set_cookie(name, visitor.client.get_cookie(name, path="/lti").value)
    assert "already been used" in course.finish(again, form).text()
    reused = course.begin(again, "1") | {"id_token": form["id_token"]}
    assert "another launch" in course.finish(again, reused).text()


def test_a_launch_counts_only_in_the_browser_that_began_it(course, app, visitor):
    form, other = course.begin(visitor, "1"), Visitor(app)
    onward = course.finish(other, form)
    assert "Set-Cookie" not in onward.response.headers
    assert_refused(course, other.press(onward, "Continue", headers=OWN_PAGE), "another browser")
    assert course.finish(visitor, form).url == "/classes?"


def test_two_tabs_can_launch_at_once(course, visitor):
    begun = [course.begin(visitor, "1", course=each) for each in ("course-1", "course-2")]
    assert [course.finish(visitor, form).url for form in reversed(begun)] == ["/classes?"] * 2


def test_a_state_that_is_forged_or_old_is_refused(course, visitor, monkeypatch):
    form = course.begin(visitor, "1")
    for state in ("", "x" + form["state"]):
        assert_refused(course, course.finish(visitor, form | {"state": state}), "not begun here")
    monkeypatch.setattr(State, "seconds", -5)
    assert_refused(course, course.launch("1").page, "too long")


def test_a_frame_shows_its_secret_from_our_own_page_and_opens_one_window(course, app):
    frame = Visitor(app)
    login = Page(frame.client.post("/lti/login", data=course.lms.login_fields("1"), headers=FRAME))
    assert "Set-Cookie" not in login.response.headers
    held = login.dom.css_first("#login").attributes
    asked = asked_in(held["data-onward"])
    form = {"state": asked["state"], "id_token": course.lms.id_token("1", asked["nonce"]), "again": "yes"}
    foreign = {"Origin": course.lms.url, "Sec-Fetch-Site": "cross-site"}
    for secret, headers in (("guess", OWN_PAGE), (held["data-secret"], foreign)):
        assert_refused(
            course, course.finish(frame, form | {"secret": secret}, headers=headers), "another browser"
        )

    offer = course.finish(frame, form | {"secret": held["data-secret"]}, headers=OWN_PAGE)
    assert offer.response.headers["Content-Security-Policy"].endswith(f"frame-ancestors {course.lms.url}")
    window, thief, button = Visitor(app), Visitor(app), "Open in a new window"
    assert "not opened from your course" in window.press(offer, button, headers=foreign).text()
    assert window.press(window.press(offer, button, OWN_PAGE), "Continue", OWN_PAGE).url == "/classes?"
    assert window.press(offer, button, OWN_PAGE).url == "/classes?"
    assert "only once" in thief.press(offer, button, OWN_PAGE, again="yes").text()


def test_the_next_person_cannot_use_a_button_that_found_its_owner_signed_in(course):
    teacher = course.launch("t", "choose", browser=course.launch("t"))
    form = {"entry": teacher.page.dom.css_first("[name=entry]").attributes["value"]}

    def press_its_button():
        return Page(teacher.client.post("/lti/open", data=form, headers=OWN_PAGE, follow_redirects=True))

    assert press_its_button().text("h1") == "New assignment"
    teacher.press(teacher.get("/account"), "Sign out")
    assert "only once" in press_its_button().text()


@pytest.mark.parametrize("field", ["iss", "client_id"])
def test_an_unknown_platform_cannot_begin(course, visitor, field):
    reply = visitor.client.post("/lti/login", data=course.lms.login_fields("1") | {field: "other\0"})
    assert_refused(course, Page(reply), "not connected")
    assert course.lms.requests == []


def age_keys(course, seconds):
    with course.database.write() as connection:
        connection.execute(sa.update(tables.platforms).values(key_set_at=time.time() - seconds))


def test_the_platform_can_rotate_its_keys(course):
    lms = course.lms
    assert [course.launch(who).page.status for who in "12"] == [200, 200]
    assert lms.requests == ["/keys"]
    lms.key_id, lms.published = "second", ["first", "second"]
    assert course.launch("1").page.status == 200
    lms.key_id, lms.published = "first", ["second"]
    age_keys(course, id_tokens.FRESH_SECONDS)
    assert course.launch("1").page.status == 400


def test_keys_outlast_an_outage_for_a_day(course):
    course.launch("1")
    course.lms.down = True
    age_keys(course, 3600)
    assert course.launch("1").page.status == 200
    age_keys(course, 90_000)
    assert "down or busy" in course.launch("1").page.text()


def test_forged_tokens_cannot_flood_the_platform(course, monkeypatch):
    monkeypatch.setattr(id_tokens, "FETCHES_A_MINUTE", 2)
    assert {course.launch("1", signer="forger").page.status for _ in range(5)} == {400}
    assert course.lms.requests == ["/keys"] * 2
    assert course.launch("1").page.status == 200


def test_a_redirect_is_not_followed(course):
    with course.database.write() as connection:
        platforms.save(connection, platform_of(course.lms, keys_url=f"{course.lms.url}/moved"))
    assert "redirects are not followed" in course.launch("1").page.text()
    assert course.lms.requests == ["/moved"]
