import pytest

from sigcore_app.navigation import PAGES


@pytest.mark.parametrize("name", PAGES)
def test_a_random_walk_meets_no_error_and_ends_on_what_its_link_shows(browser, server, name):
    from walking import walk  # needs Playwright's browser, without which this is skipped

    walk(browser, server.url, name, seed=0, steps=15)
