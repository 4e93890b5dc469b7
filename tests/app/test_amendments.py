import asyncio

import pytest
from driving import settle
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_cache import populate_hash_if_needed

from sigcore_app.amendments import Relay, amending

START = ForwardMsg(new_session={})
RUNNING = ForwardMsg(session_status_changed={"script_is_running": True})
STOPPED = ForwardMsg(session_status_changed={})
FINISHED = ForwardMsg(script_finished="FINISHED_SUCCESSFULLY")
ENDING = [FINISHED, RUNNING, STOPPED]


def hashed(*path, **content):
    message = ForwardMsg(**content)
    populate_hash_if_needed(message)
    message.metadata.delta_path[:] = path
    return message


def text(body, *path):
    return hashed(*path, delta={"new_element": {"text": {"body": body}}})


def address(query):
    return ForwardMsg(page_info_changed={"query_string": query})


def run(relay, *drawn, ending=(FINISHED, STOPPED)):
    messages = [START, RUNNING, *drawn, *ending]
    return [sent for message in messages for sent in relay.pass_on(message)]


PAGE = hashed(navigation={"page_script_hash": "explore"})
FIRST, SECOND = text("a", 0, 0), text("b", 0, 1)


@pytest.fixture
def relay():
    relay = Relay()
    assert run(relay, PAGE, FIRST, SECOND) == [START, PAGE, FIRST, SECOND, *ENDING]
    return relay


def test_a_rerun_sends_only_its_changes_and_its_last_address(relay):
    new = text("c", 0, 1)
    sent = run(relay, address("a=1"), address("a=1&b=2"), PAGE, FIRST, new)
    assert sent == [new, *ENDING, address("a=1&b=2")]
    assert run(relay, PAGE, FIRST, new) == ENDING
    assert run(relay, PAGE, FIRST, SECOND, text("d", 0, 2)) == [SECOND, text("d", 0, 2), *ENDING]


@pytest.mark.parametrize(
    "drawn",
    [
        [PAGE, FIRST],
        [hashed(navigation={"page_script_hash": "fit"}), FIRST, SECOND],
    ],
    ids=["fewer elements", "another page"],
)
def test_a_rerun_that_removes_anything_is_sent_whole(relay, drawn):
    assert run(relay, *drawn) == [START, *drawn, *ENDING]


@pytest.mark.parametrize(
    "status", [None, "FINISHED_EARLY_FOR_RERUN", "FINISHED_FRAGMENT_RUN_SUCCESSFULLY"]
)
def test_the_run_after_a_partial_one_is_sent_whole(relay, status):
    ending = [ForwardMsg(script_finished=status), STOPPED] if status else []
    sent = run(relay, PAGE, FIRST, SECOND, ending=ending) + run(relay, PAGE, FIRST, SECOND)
    assert sent[:4] == sent[-7:-3] == [START, PAGE, FIRST, SECOND]


def test_a_changed_container_brings_its_contents(relay):
    inner = text("c", 0, 1, 0)
    run(relay, FIRST, hashed(0, 1, delta={"add_block": {"vertical": {}}}), inner)
    popover = hashed(0, 1, delta={"add_block": {"popover": {}}})
    assert run(relay, FIRST, popover, inner) == [popover, inner, *ENDING]


def test_a_widget_can_be_overruled_twice(relay):
    slider = hashed(0, 0, delta={"new_element": {"slider": {}, "has_one_shot_effect": True}})
    for _ in range(2):
        assert run(relay, PAGE, slider, SECOND) == [slider, *ENDING]


def test_a_slow_run_is_shown_before_it_ends():
    sent, shown = [], asyncio.Event()

    async def browser(event):
        sent.append(ForwardMsg.FromString(event["bytes"]))
        if sent[-1] == RUNNING:
            shown.set()

    async def streamlit(scope, receive, send):
        for message in START, RUNNING, FIRST, None, SECOND:
            if message is None:
                await asyncio.wait_for(shown.wait(), 30)
            else:
                await send({"type": "websocket.send", "bytes": message.SerializeToString()})

    asyncio.run(amending(streamlit)({}, None, browser))
    assert sent == [START, FIRST, RUNNING, SECOND]


def press(page, key, keys):
    page.locator(f".st-key-{key} input").first.focus()
    for name in keys.split():
        page.keyboard.press(name)
        settle(page)


@pytest.mark.parametrize(
    ("path", "key", "keys"),
    [
        ("/", "explore-depth", "ArrowRight ArrowRight ArrowLeft"),
        ("/?source=series", "explore-log", "Space Space Space"),
        ("/fit?data=maximum", "fit-penalty-ridge", "ArrowRight ArrowRight ArrowRight"),
        ("/first-change", "first-change-rows", "ArrowLeft ArrowLeft"),
        ("/learn?lesson=order", "learn-order-gap", "ArrowLeft ArrowLeft ArrowLeft"),
    ],
)
def test_an_amended_page_is_the_page_that_its_link_opens(visit, server, path, key, keys):
    def seen(page):
        page.wait_for_load_state("networkidle")
        settle(page)
        pictures = page.locator("canvas").evaluate_all("(all) => all.map((c) => c.toDataURL())")
        assert pictures
        return page.get_by_test_id("stMain").inner_text(), *map(hash, pictures)

    page = visit(path)
    opening = seen(page)
    press(page, key, keys)
    assert opening != seen(page) == seen(visit(page.url.removeprefix(server.url)))


def test_the_browser_is_not_sent_what_it_has(browser, server):
    page, received = browser.new_page(), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda x: received.append(x)))
    page.goto(server.url)
    page.locator('[data-word="1,2"]').wait_for()
    # A busy machine may be too slow for some of these reruns to be held back.
    press(page, "explore-depth", "ArrowRight ArrowLeft " * 3)
    page.close()
    messages = list(map(ForwardMsg.FromString, received))
    starts, ends = (
        sum(m.HasField(kind) for m in messages) for kind in ("new_session", "script_finished")
    )
    assert starts < ends
