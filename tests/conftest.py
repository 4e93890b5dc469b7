import os

import pytest
from driving import chromium, open_page, running_app
from hypothesis import HealthCheck, Phase, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=40,
    phases=set(Phase) - {Phase.explain},  # which can take minutes after a failed fit
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import Error, expect

    expect.set_options(timeout=30_000)
    try:
        with chromium() as launched:
            yield launched
    except Error:
        if os.environ.get("CI"):
            raise
        pytest.skip("no Chromium: put it on PATH, or run `playwright install chromium`")


@pytest.fixture(scope="session")
def server(browser):
    # As an earlier test's session expires, Streamlit would drop a download that is just starting.
    lasting = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "3600"}
    with running_app(env=os.environ | lasting) as app:
        yield app


@pytest.fixture
def visit(browser, server):
    """Opens a path as a new visitor. Script errors and outside requests fail the test."""
    pages, faults = [], []

    def visit(path="/", **options):
        pages.append(open_page(browser, server.url + path, faults=faults, **options))
        return pages[-1]

    yield visit
    for page in pages:
        page.context.close()
    assert not faults
