"""What the exam screen showed is what counts, or the result says what did not arrive."""

import pytest
from playwright.sync_api import expect

from tests.browser.checks import assert_well_made
from tests.browser.test_mock import box, choose, press, saving, sit, states, tile
from tests.features.exams import paper
from tests.features.exams.test_sittings import send
from webapp.features.exams import sittings

NAT, MCQ, MSQ = 1, 2, 4
ENTRIES = {NAT: ("0.75", "0.1"), MCQ: ("A", "B"), MSQ: ("A", "A;C")}


def enter(page, number, typed):
    """Returns once the server has heard of it."""
    with page.expect_response(lambda reply: f'"{typed}"' in (reply.request.post_data or "")):
        box(page).fill(typed) if number == NAT else choose(page, typed)


def save(page, number, typed):
    tile(page, number).click()
    enter(page, number, typed)
    press(page, "Save & Next")
    tile(page, number).click()
    saving(page, "Saved")


def run_out_offline(page, database, sitting):
    """Gives the answers that were scored."""
    paper.move_deadline(database, sitting.id, -60)
    page.context.set_offline(False)
    expect(page.get_by_text("Time ran out")).to_be_visible()
    with database.read() as connection:
        return {each.number: each.typed for each in sittings.questions(connection, sitting.id) if each.typed}


@pytest.mark.parametrize("number", ENTRIES)
def test_an_entry_abandoned_offline_does_not_replace_the_saved_answer(page, database, number):
    sitting, (saved, abandoned) = sit(page, database), ENTRIES[number]
    save(page, number, saved)
    enter(page, number, abandoned)
    page.context.set_offline(True)
    tile(page, 5).click()
    assert run_out_offline(page, database, sitting) == {number: saved}
    expect(page.locator("#unsaved")).to_contain_text(f"question {number}")


@pytest.mark.parametrize(
    ("way_out", "words"),
    [
        ("Question 3: Not visited", "question 2 (left without saving)"),
        ("Clear Response", "question 2 (cleared)"),
    ],
)
def test_an_entry_taken_back_offline_is_owned_up_to(page, database, way_out, words):
    sitting = sit(page, database)
    tile(page, MCQ).click()
    enter(page, MCQ, "B")
    page.context.set_offline(True)
    press(page, way_out)
    saving(page, "Not saved")
    assert run_out_offline(page, database, sitting) == {MCQ: "B"}
    page.reload()
    expect(page.locator("#unsent")).to_contain_text(words)
    assert_well_made(page)


def test_a_change_submitted_offline_is_named(page, database):
    sitting = sit(page, database)
    save(page, NAT, "0.75")
    page.context.set_offline(True)
    box(page).fill("0.1")
    press(page, "Submit", "Yes, submit")
    assert run_out_offline(page, database, sitting) == {NAT: "0.75"}
    expect(page.locator("#unsent")).to_contain_text("question 1 (0.1)")


def test_an_answer_saved_just_after_the_deadline_moved_is_named(page, database):
    sitting = sit(page, database)
    enter(page, NAT, "0.7")
    paper.move_deadline(database, sitting.id, -1)
    box(page).fill("0.75")
    press(page, "Save & Next")
    expect(page.locator("#unsent")).to_contain_text("question 1 (0.75)")


def test_an_emptied_box_says_that_the_saved_answer_stands(page, database):
    sit(page, database)
    save(page, NAT, "0.75")
    box(page).fill("")
    expect(page.locator("#note")).to_contain_text("Your saved answer, 0.75, still stands")


def test_a_double_click_acts_once_but_types_twice_on_the_keypad(page, database):
    sit(page, database)
    page.get_by_role("button", name="1", exact=True).dblclick()
    expect(box(page)).to_have_value("11")
    for name in ("Save & Next", "Save & Next", "Mark for Review & Next"):
        page.get_by_role("button", name=name).dblclick()
    assert states(page) == ["answered", "unanswered", "marked", "unanswered", "unvisited"]
    expect(page.locator("#paper input:checked")).to_have_count(0)


def test_a_double_tap_acts_once(new_page, database):
    page = new_page(has_touch=True)
    sit(page, database)
    tile(page, MCQ).click()
    page.get_by_role("button", name="Save & Next").evaluate("""button => [1, 2].forEach(() => {
        button.dispatchEvent(new PointerEvent("pointerdown", {pointerType: "touch", bubbles: true}));
        button.dispatchEvent(new MouseEvent("click", {detail: 1, bubbles: true, cancelable: true}));
    })""")
    expect(page.get_by_role("heading", name="Question 3 of 5")).to_be_visible()


def test_the_count_before_submitting_includes_what_another_device_saved(page, database):
    sitting = sit(page, database)
    saving(page, "Saved")
    send(database, sitting, (MCQ, "answer", 1, "A"))
    page.locator("#submit").click()
    expect(page.locator('#confirm [data-count][data-state="answered"]')).to_have_text("1")
