import pytest
from driving import app_test, link_of, settle, views
from planted import delayed_copy
from playwright.sync_api import expect

from sigcore import gallery

HOSTILE = "![x](http://x.invalid/x) <b>$"


def words(app):
    assert not app.exception
    return " ".join(part.value for part in (*app.markdown, *app.caption)).replace("\\", "")


def test_it_opens_on_a_real_event():
    app = app_test("discover")
    assert "Most unlike the rest is the stretch from 26 Jan 2011" in words(app)
    assert "it lasts 47 hours in place of 23 hours" in words(app)
    assert {"discover-novelty", "discover-unusual"} <= set(views(app))


@pytest.mark.parametrize("question", ["unusual", "leads", "groups"])
@pytest.mark.parametrize("data", [*gallery.SERIES, *gallery.GALLERY])
def test_every_example_answers_every_question(data, question):
    app = app_test("discover", data=data, question=question)
    assert "nan" not in words(app).split()
    assert not app.error
    assert len(views(app)) == 2


def test_new_data_drops_the_choices_made_for_the_old():
    app = app_test("discover", window="2d", rank="3")
    assert "Number 3 of" in words(app)
    assert "stretches of 2d" in words(app)
    app.selectbox(key="discover-data").set_value("vowels").run()
    assert link_of(app) == {"data": "vowels"}
    assert "Nothing found" in words(app)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ({"window": "soon"}, "soon"),
        ({"window": "9999"}, "shorter window"),
        ({"question": "groups", "time": "1999-01-01"}, "another time"),
        ({"question": "groups", "data": "digits", "first": "2"}, "two different values"),
    ],
)
def test_a_setting_that_cannot_be_used_gets_a_message(link, message):
    app = app_test("discover", **link)
    assert not app.exception
    assert message in app.error[0].value


def test_from_an_upload_to_its_lead_on_explore_and_back(visit, tmp_path):
    for name, seed, shift in (("a.csv", 0, 0), ("b.csv", 1, 5)):
        table = delayed_copy("slow noise, 0.9", seed, way=-1).rename(columns={"call": HOSTILE})
        (table + shift).rename_axis("time").to_csv(tmp_path / name)
    page = visit("/discover?data=upload&question=leads")
    page.locator('input[type="file"]').set_input_files(tmp_path / "a.csv")
    expect(page.get_by_text("Pair 1 of 3")).to_contain_text(f"{HOSTILE} leads echo")
    expect(page.locator(".st-key-discover-together")).to_contain_text("echo, upside down")

    page.get_by_role("button", name="Open in Explore").click()
    page.wait_for_url("**source=handed**")
    settle(page)
    page.go_back()
    expect(page.get_by_text("Pair 1 of 3")).to_be_visible()

    page.get_by_text("Do two groups differ?").click()
    page.locator('[class*="st-key-discover-split"]').get_by_role("combobox").click()
    page.get_by_role("option", name="A second file").click()
    page.locator('input[type="file"]').set_input_files(tmp_path / "b.csv")
    expect(page.get_by_text("The groups differ")).to_contain_text("the second file")


def test_a_click_on_a_point_shows_that_event(visit):
    page = visit("/discover")
    page.locator(".st-key-discover-novelty .point").nth(1).click(force=True)
    expect(page.get_by_text("Number 2 of")).to_be_visible()
    settle(page)
    assert page.url.endswith("rank=2")
