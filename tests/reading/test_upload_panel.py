"""The upload panel, on its own and on the pages that use it."""

from pathlib import Path

import pytest
from driving import app_test
from streamlit.testing.v1 import AppTest

from sigcore_app import launch

INPUTS = Path(__file__).with_name("inputs")
CLEAN = INPUTS / "same" / "clean.csv"
SCRIPT = """
if __name__ == "__main__":
    import streamlit as st
    from sigcore_app.controls.upload import upload_panel
    if not st.session_state.get("away"):
        st.session_state["data"] = upload_panel()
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
    app.file_uploader[0].set_value([(Path(file).name, content or file.read_bytes(), "text/csv")])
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
