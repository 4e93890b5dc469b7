"""The Terms and Curves tabs of the Fit page."""

import pytest
from driving import app_test, views
from playwright.sync_api import expect

from sigcore.evaluation.scores import shown


@pytest.mark.parametrize("curve", ["depth", "penalty", "size"])
def test_a_curve_rings_the_headline_at_a_chosen_penalty(curve):
    app = app_test("fit", depth="3", penalty="4.64", tab="curves", curve=curve)
    ring = views(app)["fit-curve-chart"]["figure"]["data"][-1]
    headings = " ".join(part.value for part in (*app.subheader, *app.markdown))
    assert f"RMSE {shown(ring['y'][0])}" in headings


@pytest.mark.parametrize(
    "link", [{"tab": "terms"}, {"tab": "terms", "view": "expected"}, {"tab": "streams"}]
)
def test_no_term_is_shown_when_nothing_is_predicted(link):
    app = app_test("fit", data="area", depth="1", **link)
    assert "No term is named" in " ".join(part.value for part in (*app.info, *app.caption))
    assert not {"fit-terms", "fit-expected", "fit-contributions"} & set(views(app))


def test_a_click_on_a_term_shows_its_streams(visit):
    page = visit("/fit?data=ward&tab=terms")
    examples = page.locator(".st-key-fit-term-examples")
    expect(examples).to_contain_text("Most")
    before = examples.inner_text()
    page.locator(".st-key-fit-terms .bars .point").nth(2).click(force=True)
    page.wait_for_url("**term=3**")
    expect(examples).not_to_have_text(before)
