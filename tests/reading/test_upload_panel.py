"""The upload panel, on its own and on the pages that use it."""

import re
import weakref
from pathlib import Path

import pytest
from driving import app_test, settle
from streamlit.testing.v1 import AppTest

import sigcore as sc
from sigcore_app import launch

INPUTS = Path(__file__).with_name("inputs")
CLEAN = INPUTS / "same" / "clean.csv"
SCRIPT = """
if __name__ == "__main__":
    import streamlit as st
    from sigcore_app.controls.upload import upload_panel
    from sigcore_app.state import visitor
    visitor().begin_run()
    if not st.session_state.get("away"):
        st.session_state["data"] = upload_panel(like=st.session_state.get("like"))
"""


@pytest.fixture
def app():
    return AppTest.from_string(SCRIPT, default_timeout=60).run()


def run(app, popover=None):
    if popover:
        app.session_state[f"upload-{popover}"] = True
    assert not app.run().exception
    return app.session_state["data"]


def upload(app, file, content=None):
    run(app, "another")
    app.file_uploader[-1].set_value([(Path(file).name, content or file.read_bytes(), "text/csv")])
    return run(app, "another")


def change(app, kind, role, value):
    run(app, "details")
    getattr(app, kind)(key=f"upload-{role}").set_value(value)
    return run(app, "details")


def test_an_upload_survives_reruns_other_pages_and_a_failed_upload(app):
    data = upload(app, CLEAN)
    assert "3 streams of 3 to 4 rows, 2 channels" in app.markdown[0].value
    for away in (True, False):
        app.session_state["away"] = away
        assert run(app) is data
    assert upload(app, INPUTS / "refused" / "infinite.csv") is data
    assert "Line 11" in app.error[0].value
    app.button(key="upload-undo").click()
    assert run(app) is data and not app.error


def test_an_ambiguous_file_is_a_question_with_two_buttons(app):
    assert upload(app, INPUTS / "refused" / "day-or-month.csv") is None
    assert [button.label for button in app.button[:2]] == ["1 February", "2 January"]
    app.button[0].click()
    assert run(app).streams[0].values.ravel().tolist() == [80, 70, 75]


def test_roles_and_gaps_are_shown_and_roles_can_be_changed(app):
    upload(app, CLEAN)
    run(app, "details")
    assert [box.value for box in app.multiselect] == [["patient"], ["time"], ["hr", "temp"], []]
    assert app.dataframe[0].value["patient"].iloc[0] == "007"
    assert app.dataframe[1].value["gaps"].tolist() == [1, 2]
    assert change(app, "multiselect", "channels", ["hr", "temp", "outcome"]).targets is None
    assert change(app, "selectbox", "target", "outcome").channels == ("hr", "temp")
    assert len(change(app, "text_input", "window", "2")) == 5


def test_a_refused_file_can_be_mended_by_choosing_columns(app):
    assert upload(app, INPUTS / "refused" / "word-in-a-number-column.csv") is None
    assert change(app, "multiselect", "channels", ["hr"]).channels == ("hr",)


def test_pasted_cells_and_an_outcomes_file(app):
    app.text_area[0].set_value("id\tx\na\t1\na\t3\nb\t5\nb\t4")
    app.button(key="upload-read").click()
    assert run(app, "details").ids == ["a", "b"]
    app.file_uploader[0].set_value(("o.csv", b"id,died\nb,1\na,0\n", "text/csv"))
    assert run(app, "details").targets.tolist() == [0, 1]


def test_names_stay_text(app):
    upload(app, "![x](y).csv", b"t,x,![a](b) $c$\n0,1,no idea\n1,2,none at all\n")
    run(app, "details")
    shown = " ".join(element.value for element in app.markdown)
    assert "` ![x](y).csv `" in shown and "` ![a](b) $c$ `" in shown


def test_the_file_on_the_command_line_opens(monkeypatch):
    monkeypatch.setattr(launch, "opening_file", CLEAN)
    app = app_test("explore", source="upload")
    assert not app.exception
    assert any("clean.csv" in element.value for element in app.markdown)


def test_a_new_file_drops_the_old_one_and_its_choices(app):
    upload(app, CLEAN)
    old = weakref.ref(change(app, "multiselect", "channels", ["hr"]))
    assert upload(app, CLEAN).channels == ("hr", "temp")
    run(app)  # the script itself stores the last result
    assert old() is None


def test_the_join_is_shown_and_can_be_changed(app):
    upload(app, "ward.csv", b"id,t,x\na,0,1\na,1,2\nb,0,3\nb,1,5\n")
    run(app, "details")
    app.file_uploader[0].set_value(("o.csv", b"id,twin,died\na,b,1\nz,a,0\n", "text/csv"))
    run(app, "details")
    assert "o.csv" in app.info[0].value and "ward.csv" not in app.info[0].value
    app.button(key="upload-answer-1").click()
    assert run(app, "details").targets.tolist() == [0, 1]
    assert app.multiselect(key="upload-join").value == ["twin"]
    assert app.selectbox(key="upload-target").value == "died"
    change(app, "multiselect", "join", ["id"])
    assert app.dataframe[-1].value["id"].tolist() == ["b", "z"]


def test_the_variable_and_value_can_be_named(app):
    upload(app, "a.csv", b"t,what,how much\n0,hr,70\n1,bp,9\n2,hr,75\n")
    assert change(app, "selectbox", "variable", "what").channels == ("hr", "bp")
    assert change(app, "selectbox", "variable", "").channels == ("how much",)


def test_a_target_on_each_row_offers_a_forecast(app):
    upload(app, "a.csv", b"t,x,y\n" + b"".join(b"%d,%d,%d\n" % (t, -t, t * t) for t in range(12)))
    change(app, "selectbox", "target", "y")
    app.button(key="upload-answer-0").click()
    assert run(app).targets.tolist() == [100, 121]


def test_a_file_to_predict_can_be_asked_about(app):
    app.session_state["like"] = sc.read_streams(CLEAN, channels="hr")
    assert upload(app, INPUTS / "refused" / "day-or-month.csv") is None
    app.button(key="upload-answer-1").click()
    assert run(app).streams[0].values.ravel().tolist() == [70, 80, 75]


def test_an_upload_outlasts_other_pages_and_its_loss_is_mentioned(visit, server):
    page = visit("/?source=upload")
    page.locator("input[type=file]").set_input_files(CLEAN)
    page.get_by_text("3 streams of 3 to 4 rows").wait_for()
    settle(page)
    metrics = page.request.get(f"{server.url}/_stcore/metrics").text()
    assert "cache_memory_bytes" in metrics
    assert not re.search(r"UploadedFileManager.*} [1-9]", metrics)
    page.get_by_role("link", name="Learn").first.click()
    page.wait_for_url("**/learn**")
    settle(page)
    page.go_back()
    page.get_by_text("3 streams of 3 to 4 rows").wait_for()
    page.reload()
    page.get_by_text("The server no longer holds").wait_for()
