"""What a phone's shortcuts and its copy of a test do when things change under them."""

import pytest
import sqlalchemy as sa
from playwright.sync_api import expect

from tests.browser.test_mock import box, press, saving, sit, tile
from tests.browser.test_slow_links import KEPT, until
from tests.features.accounts.signing import sign_in_browser
from tests.features.exams import paper
from webapp.features.exams import sittings
from webapp.features.people.accounts import sign_ins

ACTIVE = "navigator.serviceWorker.ready.then(({ active }) => active.state === 'activated')"


@pytest.fixture
def postgresql():
    """The kind of database makes no difference here."""


def sit_until_kept(page, database):
    sitting = sit(page, database)
    until(page, KEPT)
    until(page, ACTIVE)
    return sitting


def answer(page, typed):
    tile(page, 1).click()
    box(page).fill(typed)
    press(page, "Save & Next")


def test_javascript_can_be_turned_off_after_it_was_on(page, new_page):
    page.goto("/learn")
    plain = new_page(java_script_enabled=False)
    plain.context.add_cookies(page.context.cookies())
    plain.goto("/practice?template=test-random", wait_until="commit")
    plain.wait_for_url("**/q/test-random/*open=*")
    press(plain, "Show a hint")
    expect(plain.get_by_text("Hint.")).to_be_visible()
    assert plain.locator("html").get_attribute("data-address") is None
    assert plain.reload().request.method == "GET"


def test_a_copy_that_was_being_discarded_shows_nothing_to_the_next_person(page, server, database):
    sit_until_kept(page, database)
    address = page.url
    page.goto("/healthz")
    # As a sign-out leaves things if its page is closed at once: a cache takes longer to delete.
    page.evaluate("localStorage.clear(); localStorage.setItem('owners', 'next')")
    server.stop()
    other = page.context.new_page()
    other.goto(address, wait_until="commit")
    until(page, f"caches.match('{address}').then((copy) => !copy)")
    expect(other.locator("#exam")).to_have_count(0)
    assert page.evaluate("localStorage.getItem('owners')") == "next"


def kept_test(page, database):
    sign_in_browser(page, database, "student-1")
    sit_until_kept(page, database)
    return page.url


def test_the_copy_goes_with_a_sign_out_whose_reply_is_lost(page, database):
    address = kept_test(page, database)
    page.goto("/account")
    page.route("**/account/sign-out", lambda route: route.fulfill(status=204))
    press(page, "Sign out")
    until(page, f"caches.match('{address}').then((copy) => !copy)")
    assert not page.evaluate("Object.keys(localStorage).some((key) => key.startsWith('test '))")


def test_the_copy_goes_while_the_server_shuts_this_browser_out_and_then_comes_back(page, server, database):
    kept_test(page, database)
    page.route("**/save", lambda route: route.fulfill(status=404, json={"advice": "Sign in again."}))
    answer(page, "0.75")
    until(page, f"{KEPT}.then((kept) => !kept)")
    page.unroute("**/save")
    saving(page, "Saved")
    until(page, KEPT)
    server.stop()
    page.reload()
    tile(page, 1).click()
    expect(box(page)).to_have_value("0.75")


def test_the_copy_goes_with_a_sign_out_from_another_device(page, database):
    kept_test(page, database)
    with database.write() as connection:
        connection.execute(sa.delete(sign_ins))
    answer(page, "0.75")
    until(page, f"{KEPT}.then((kept) => !kept)")


@pytest.mark.parametrize("start", ["/", "/mock"])
def test_the_app_opens_on_its_running_test_when_it_is_offline(page, server, database, start):
    address = kept_test(page, database)
    page.goto(start)
    assert page.url != address
    server.stop()
    page.goto(start)
    assert page.url == address
    expect(page.locator("#clock")).to_be_visible()


def test_no_page_waits_for_the_service_worker_once_the_test_is_over(page, database):
    page.goto("/mock")
    press(page, "Start test")
    until(page, ACTIVE)
    press(page, "Submit", "Yes, submit")
    expect(page.locator("#score")).to_be_visible()
    page.goto("/learn")
    until(page, "navigator.serviceWorker.getRegistrations().then((all) => !all.length)")


def test_someone_about_to_sign_out_is_told_of_answers_that_were_not_sent(page, server, database):
    address, warning = kept_test(page, database), page.locator("#unsent")
    server.stop()
    answer(page, "0.75")
    saving(page, "Not saved")
    page.goto("about:blank")
    server.start()
    page.goto("/account")
    expect(warning).to_be_visible()
    warning.get_by_role("link").click()
    assert page.url == address
    saving(page, "Saved")
    page.goto("/account", wait_until="networkidle")
    expect(warning).to_be_hidden()


def test_time_runs_out_offline_and_what_was_answered_in_time_counts(page, server, database):
    sitting = sit_until_kept(page, database)
    server.stop()
    page.reload()
    answer(page, "0.75")
    saving(page, "Not saved")
    page.clock.set_system_time(sitting.deadline + 5)
    expect(page.locator("#trouble")).to_contain_text("Time is up")
    page.reload()
    expect(page.locator("#trouble")).to_contain_text("Time is up")
    page.context.set_offline(True)  # Or the server would set the device's clock right.
    server.start()
    paper.move_deadline(database, sitting.id, 0)
    page.context.set_offline(False)
    expect(page.locator("#score")).to_be_visible()
    with database.read() as connection:
        assert sittings.find(connection, sitting.id).earned == paper.MARKS[0]


def test_the_calculator_stays_where_it_was_put_when_a_phones_address_bar_slides(new_page):
    page = new_page(viewport={"width": 390, "height": 700})
    page.goto("/q/test-nat/1")
    press(page, "Calculator")
    page.get_by_role("button", name="Move the calculator").press("ArrowUp")
    panel = page.locator("#calculator")
    top = panel.bounding_box()["y"]
    page.evaluate("addEventListener('resize', () => (document.title = innerHeight))")
    page.set_viewport_size({"width": 390, "height": 756})
    expect(page).to_have_title("756")
    assert panel.bounding_box()["y"] == pytest.approx(top, abs=1)
    page.set_viewport_size({"width": 700, "height": 390})
    expect(page).to_have_title("390")
    expect(panel).to_be_in_viewport(ratio=0.99)
