from zipfile import ZipFile

from playwright.sync_api import expect

from tests.browser.checks import assert_well_made
from tests.render.samples import pages, text_of


def test_a_quiz_is_built_previewed_and_downloaded_and_a_question_page_prints(page):
    page.goto("/print")
    assert_well_made(page)
    page.get_by_label("Errors and decisions").first.check()
    page.get_by_label("Questions", exact=True).fill("3")
    page.get_by_label("Versions").fill("2")
    page.get_by_label("Title").fill("Quiz #1")
    page.get_by_text("Set the mix of types and difficulty").click()
    page.get_by_label("MCQ", exact=True).fill("1")
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("img", name="The first page of the paper")).to_be_visible()
    assert_well_made(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Download all").click()
    with ZipFile(download.value.path()) as archive:
        paper = text_of(archive.read("version-02.pdf"))
    assert paper.startswith("Quiz#1")
    assert "Q.3MCQ" in paper

    seed = page.get_by_label("Seed").input_value()
    page.get_by_role("button", name="Other questions").click()
    expect(page.get_by_label("Seed")).not_to_have_value(seed)
    expect(page.get_by_label("Title")).to_have_value("Quiz #1")

    page.goto("/q/test-nat/1")
    [printout] = pages(page.pdf())
    assert "posteriorprobability" in printout
    assert "Mocktest" not in printout
