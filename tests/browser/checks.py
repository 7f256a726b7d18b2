"""What every page must pass."""

from axe_playwright_python.sync_playwright import Axe

_WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}


def assert_accessible(page):
    results = Axe().run(page, options=_WCAG_AA)
    assert not results.violations_count, results.generate_report()


def assert_fits_a_phone(page):
    before = page.viewport_size
    page.set_viewport_size({"width": 360, "height": 740})
    width = page.evaluate("document.fonts.ready.then(() => document.documentElement.scrollWidth)")
    page.set_viewport_size(before)
    assert width <= 360, f"{page.url} is {width} px wide"


def assert_well_made(page):
    """No axe violation in light or dark, and no sideways scrolling at 360 px."""
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert_accessible(page)
    assert_fits_a_phone(page)
