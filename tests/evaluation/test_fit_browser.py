import runpy
from pathlib import Path

import numpy as np
import pandas as pd
from driving import drag, settle
from handwriting import DIGITS
from playwright.sync_api import expect
from wards import HR, TARGET, TEMP, write_ward

import sigcore as sc


def open_tab(page, name):
    page.locator(".st-key-fit-tab").get_by_text(name, exact=True).click()
    settle(page)


def download(page, label):
    with page.expect_download() as started:
        page.get_by_test_id("stDownloadButton").get_by_role("button", name=label).click()
    return Path(started.value.path())


def test_from_an_upload_to_a_script_that_gives_the_same_score(visit, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page = visit("/fit")
    page.get_by_role("button", name="Upload a file").click()
    page.locator('input[type="file"]').set_input_files(write_ward(tmp_path / "it's a ward.csv"))
    headline = page.get_by_role("heading", name="Accuracy").inner_text()
    assert float(headline.split()[1]) > 0.75

    open_tab(page, "Terms")
    expect(page.locator(".st-key-fit-terms")).to_contain_text(f"area of {HR} and ![t]")
    open_tab(page, "Predict")
    new = write_ward(tmp_path / "new.csv", 12, seed=1, target=False)
    page.locator('input[type="file"]').set_input_files(new)
    assert len(download(page, "Predictions").read_text().splitlines()) == 13

    open_tab(page, "Export")
    assert f'"\'{HR}"' in download(page, "Features").read_text()
    script = runpy.run_path(download(page, "Script"))
    assert headline == f"Accuracy {script['result'].score.value:.3f}"
    assert script["data"].channels == (HR, TEMP, "spo2")
    assert "Yes: signatures predict" in download(page, "Report").read_text(encoding="utf-8")
    expected = script["result"].predict(new)
    assert sc.load_model(download(page, "Model")).predict(new).equals(expected)
    page.get_by_text("With its check").click()
    expect(page.get_by_text("no ids, rows or terms of streams")).to_be_visible()
    settle(page)
    assert sc.load_model(download(page, "Model")).predict(new).equals(expected.iloc[:, :-2])


def test_back_from_explore_returns_to_the_same_file_cut_off_and_tab(visit, tmp_path):
    page = visit("/fit")
    page.get_by_role("button", name="Upload a file").click()
    page.locator('input[type="file"]').set_input_files(write_ward(tmp_path / "ward.csv"))
    page.get_by_role("button", name="Options").first.click()
    page.get_by_role("spinbutton", name="Cut-off").fill("30")
    page.keyboard.press("Enter")
    expect(page.get_by_text("from the first 30")).to_be_visible()
    page.keyboard.press("Escape")
    open_tab(page, "Streams")
    headline, address = page.get_by_role("heading", name="Accuracy").inner_text(), page.url
    page.get_by_role("button", name="Open in Explore").click()
    expect(page.get_by_text("Stream p1")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("heading", name=headline)).to_be_visible()
    expect(page.get_by_text("ward.csv")).to_be_visible()
    expect(page.get_by_role("button", name="Open in Explore")).to_be_visible()
    expect(page).to_have_url(address)
    assert "cutoff=30" in address


def test_the_leaderboard_shows_every_column_at_1280_pixels(visit):
    page = visit("/fit?data=ward&count=40", size=(1280, 720))
    page.get_by_role("button", name="Find the best recipe").click()
    expect(page.get_by_text("Each fold chose afresh")).to_be_visible()
    settle(page)
    assert "tab=recipes" in page.url
    assert page.locator(".dvn-scroller").evaluate("grid => grid.scrollWidth <= grid.clientWidth")


def test_a_phone_shows_every_tab_and_charts_of_full_width(visit):
    page = visit("/fit?data=ward", size=(390, 800))
    export = page.locator(".st-key-fit-tab").get_by_text("Export", exact=True).bounding_box()
    assert export["x"] + export["width"] <= 390
    for name in ("Confusion matrix", "ROC curves"):
        assert 330 < page.get_by_role("figure", name=name).bounding_box()["width"] <= 390


def test_long_class_names_leave_room_for_the_pictures_on_a_phone(visit, tmp_path):
    table = pd.read_csv(file := write_ward(tmp_path / "ward.csv"))
    table[TARGET] = "Transferred to intensive care " + table[TARGET].astype(str)
    table.to_csv(file, index=False)
    page = visit("/fit?data=upload", size=(360, 740))
    page.locator('input[type="file"]').set_input_files(file)
    for tab in ("Score", "Kernel"):
        open_tab(page, tab)
        assert page.locator(".hm image").bounding_box()["width"] > 130


def test_a_prediction_opens_its_stream_and_then_explore(visit):
    page = visit("/fit", size=(1280, 720))
    picture = page.get_by_role("figure", name="Predicted against actual")
    point, box = picture.locator(".point").nth(185), picture.bounding_box()
    assert box["y"] + box["height"] < 720
    point.click(force=True)
    about = page.get_by_text(", actual").inner_text()
    assert int(about.split()[-1].replace(",", "")) > 3_500
    page.get_by_role("button", name="Open in Explore").click()
    expect(page.get_by_text(f"Stream {about.split()[1].rstrip(':')}")).to_be_visible()


def test_digits_are_read_as_they_are_drawn(visit):
    page = visit("/fit?data=digits&tab=predict")
    pad, answer = page.get_by_test_id("sketchpad"), page.get_by_text("looks like")
    expect(answer).to_contain_text("like 2")
    box = pad.bounding_box()
    page.mouse.move(box["x"] + 200, box["y"] + 80)
    page.mouse.down()
    page.mouse.move(box["x"] + 190, box["y"] + 300, steps=10)
    expect(answer).to_contain_text("like 1")
    page.mouse.up()
    for number, size, corner in [(7, 0.2, (0.7, 0.1)), (8, 0.7, (0.1, 0.1)), (13, 0.4, (0, 0.4))]:
        label, strokes = DIGITS[number]
        page.get_by_role("button", name="Clear", exact=True).click()
        for stroke in strokes:
            drag(page, pad, np.array(stroke) * size + corner, steps=1)
        expect(answer).to_contain_text(f"like {label}")
