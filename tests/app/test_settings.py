"""A widget and its setting stay in step when their messages cross."""

import pytest
from driving import app_test, link_of


@pytest.mark.parametrize(("crossing_seconds", "repeated"), [(1e6, True), (0, False)])
def test_a_rerun_repeats_a_value_only_if_it_may_have_cancelled_it(
    monkeypatch, crossing_seconds, repeated
):
    monkeypatch.setattr("sigcore_app.settings._CROSSING_SECONDS", crossing_seconds)
    app = app_test("explore", source="type")
    assert app.text_area[0].proto.set_value
    assert app.run().text_area[0].proto.set_value == repeated


def test_a_value_from_a_restarted_servers_stale_link_does_not_return_with_a_views_report():
    app = app_test("explore")
    visitor = app.session_state["visitor"]

    def report(is_on):
        visitor.has_reported = True
        app.toggle(key="explore-log").set_value(is_on).run()

    visitor.follow("explore", {"log": "yes"})
    report(True)
    report(False)  # The browser has only now heard the first answer.
    assert link_of(app) == {"log": "yes"}

    # Once the visitor has changed it, a report that brings their next change along is believed.
    app.toggle(key="explore-log").set_value(False).run()
    report(True)
    assert link_of(app) == {"log": "yes"}


@pytest.mark.parametrize(("reported", "depth"), [(True, {}), (False, {"depth": "3"})])
def test_a_value_that_was_just_overruled_does_not_return_with_a_views_report(reported, depth):
    app = app_test("explore", depth="3")
    app.session_state["visitor"].address.clear()
    app.run()
    app.session_state["visitor"].has_reported = reported
    assert link_of(app.slider("explore-depth").set_value(3).run()) == depth
