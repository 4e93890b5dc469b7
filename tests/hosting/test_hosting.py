import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import tomllib
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import Request, urlopen

import psutil
import pytest
from driving import open_page, settle
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

import sigcore_app
from sigcore.limits import MAX_FILE_BYTES
from sigcore_app.cli import main

APP = Path(sigcore_app.__file__).parent
MANUAL = Path(__file__).parents[2] / "docs" / "hosting.md"
BRIEF_MEMORY = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "3"}
SECRET = "wardsecret"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def serving(*arguments, **variables):
    command = [sys.executable, Path(__file__).with_name("watched_server.py"), *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=os.environ | variables) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline().decode())[0]
            yield url
        finally:
            process.terminate()


def sigcore(*arguments, **variables):
    return serving("app", "--no-browser", "--port", str(free_port()), *arguments, **variables)


def report(url, text=SECRET):
    return json.load(urlopen(f"http://{urlsplit(url).netloc}/report?text={text}"))


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.3)


def upload(page, name=SECRET):
    rows = "".join(f"{n},{n},{2 * n},{name}\n" for n in range(2001))
    text = f"time,hr,bp,id\n{rows}".encode()
    file = {"name": "ward.csv", "mimeType": "text/csv", "buffer": text}
    page.locator("input[type=file]").first.set_input_files(file)
    page.locator('[data-word="1"][data-value="2000"]').wait_for()
    settle(page)


@contextmanager
def nginx(folder, port, location):
    program = shutil.which("nginx")
    if not program and not os.environ.get("CI"):
        pytest.skip("no nginx on PATH")
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} http { access_log off; "
        + "".join(f"{kind}_temp_path {kind}; " for kind in kinds)
        + f"server {{ listen 127.0.0.1:{port}; {location} }} }}"
    )
    with subprocess.Popen([program, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            eventually(psutil.Process(process.pid).net_connections)
            yield process
        finally:
            process.terminate()


def recipe(url):
    """The manual's nginx block, pointed at this server."""
    block = re.search(r"```nginx\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]
    return block.replace("127.0.0.1:8501", urlsplit(url).netloc)


def use(browser, url):
    """Upload, follow a link to another page, and reload there."""
    faults = []
    page = open_page(browser, f"{url}/?source=upload", faults=faults)
    upload(page)
    page.get_by_role("link", name="Fit").first.click()
    page.locator(".js-plotly-plot .main-svg").first.wait_for()
    assert page.url.startswith(f"{url}/fit")
    page.reload()
    page.locator(".js-plotly-plot .main-svg").first.wait_for()
    page.context.close()
    assert not faults


@pytest.mark.parametrize("strips_the_path", [False, True])
def test_behind_nginx(browser, tmp_path, strips_the_path):
    origin = f"http://localhost:{(port := free_port())}"
    options = [] if strips_the_path else ["--base-path", "/sigcore"]
    with sigcore("--origin", origin, *options) as url:
        inner = urlsplit(url).netloc
        location = recipe(url).replace(inner, inner + "/" * strips_the_path)
        with nginx(tmp_path, port, location):
            use(browser, f"{origin}/sigcore")
        assert report(url)["lookups"] == 0


def test_under_streamlit_run(browser):
    with serving("run", APP / "streamlit_app.py", "--server.port", str(free_port())) as url:
        assert urlsplit(url).hostname == "127.0.0.1"
        use(browser, url)
        assert not opens(url, origin="https://elsewhere.invalid")
        assert report(url)["lookups"] == 0


def opens(url, *, origin=None, host=None):
    """Whether the server at `url` accepts a websocket with these headers."""
    server = urlsplit(url)
    address = f"ws://{host or server.netloc}/_stcore/stream"
    line = socket.create_connection((server.hostname, server.port))
    with line, suppress(InvalidStatus), connect(address, sock=line, origin=origin):
        return True
    return False


def test_other_sites_are_refused_with_no_lookup():
    with sigcore("--origin", "https://hub.invalid") as url:
        assert opens(url, origin=url)
        assert opens(url, origin="https://hub.invalid")
        assert opens(url, origin="https://hub.invalid", host="hub.invalid")
        for origin in ("https://elsewhere.invalid", "http://localhost:1", "null", "http://["):
            assert not opens(url, origin=origin)
        assert not opens(url, origin="http://rebound.invalid", host="rebound.invalid")
        with pytest.raises(HTTPError, match="403"):
            urlopen(Request(url, headers={"Origin": "https://elsewhere.invalid"}))
        assert report(url)["lookups"] == 0


def test_an_origin_with_a_path_is_refused(capsys):
    with pytest.raises(SystemExit):
        main(["app", "--origin", "https://hub.invalid/sigcore"])
    assert "--base-path" in capsys.readouterr().err


def test_uploads_go_when_they_are_replaced_and_when_their_visitor_leaves(browser):
    with sigcore(**BRIEF_MEMORY) as url:
        page = open_page(browser, f"{url}/?source=upload")
        upload(page, "earlier")
        assert report(url, "earlier")["copies"] > 0
        page.get_by_role("button", name="Replace").click()
        upload(page)
        eventually(lambda: report(url)["copies"] > 0 and report(url, "earlier")["copies"] == 0)
        page.context.close()
        eventually(lambda: report(url) == {"lookups": 0, "copies": 0, "visitors": 0})


@pytest.mark.parametrize("is_local", [True, False])
def test_a_cut_connection_keeps_an_upload_only_on_this_machine(browser, tmp_path, is_local):
    origin = f"http://localhost:{(port := free_port())}"
    with sigcore("--origin", origin, "--origin", "https://hub.invalid", **BRIEF_MEMORY) as url:
        location = recipe(url).replace("/sigcore/", "/")
        location = location if is_local else location.replace("$http_host", "hub.invalid")
        with nginx(tmp_path, port, location):
            page = open_page(browser, f"{origin}/?source=upload")
            upload(page)
        # A visitor who comes and goes later is forgotten only after this one's time is up.
        open_page(browser, url).context.close()
        eventually(lambda: report(url)["visitors"] == is_local)
        with nginx(tmp_path, port, location):
            page.locator('[data-test-connection-state="CONNECTED"]').wait_for()
            settle(page)
            if is_local:
                assert page.locator('[data-word="1"]').get_attribute("data-value") == "2000"
            else:
                page.get_by_text(re.compile("upload.* again", re.IGNORECASE)).wait_for()
            page.context.close()


def test_streamlit_takes_files_as_large_as_the_reader_does():
    settings = tomllib.loads((APP / ".streamlit" / "config.toml").read_text())
    assert settings["server"]["maxUploadSize"] * 1_000_000 == MAX_FILE_BYTES
