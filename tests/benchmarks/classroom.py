"""A class on one machine: python tests/benchmarks/classroom.py [TRIAL] [SECONDS]

Visitors speak Streamlit's protocol over loopback, with no browser, to a server that this script
starts. A response runs from moving a slider to the end of the rerun. TRIAL is class, uploads, heavy
or memory.
"""

import asyncio
import random
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import psutil
import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

sys.path.insert(0, str(Path(__file__).parents[1]))
from driving import running_app

from sigcore.generators import ward

# Where visitors are, and the slider that they move there: its key and its values.
PLACES = [
    ("", "", "explore-depth", range(1, 7)),
    ("", "source=series&tab=inspect", "explore-depth", range(1, 7)),
    ("fit", "", "fit-depth", range(1, 5)),
    ("fit", "data=ward&tab=terms", "fit-depth", range(1, 5)),
    ("first-change", "part=fit", "first-change-streams", range(2, 40)),
    ("learn", "lesson=monomials", "learn-monomials-degree", range(1, 12)),
]
UPLOADERS = [
    ("", "source=upload", "explore-depth", range(1, 7)),
    ("fit", "data=upload", "fit-depth", range(1, 5)),
]
HEAVIEST = ("fit", "data=digits&depth=6&windows=2&model=logistic")


class Visitor:
    def __init__(self, socket, page, link):
        self.socket, self.page, self.link = socket, page, link
        self.sliders, self.errors, self.session, self.picker = {}, 0, None, None

    async def upload(self, url, table):
        """Send a file as the picker does, and wait for the page to show it."""
        asking = BackMsg(file_urls_request={"file_names": ["ward.csv"], "session_id": self.session})
        await self.socket.send(asking.SerializeToString())
        while not (reply := ForwardMsg.FromString(await self.socket.recv())).HasField(
            "file_urls_response"
        ):
            pass
        (place,) = reply.file_urls_response.file_urls
        await asyncio.to_thread(put, url, place.upload_url, table)
        request = BackMsg()
        picker = request.rerun_script.widget_states.widgets.add(id=self.picker)
        picker.file_uploader_state_value.uploaded_file_info.add(
            name="ward.csv", size=len(table), file_id=place.file_id, file_urls=place
        )
        return await self.rerun(request=request)

    async def rerun(self, key=None, value=None, request=None):
        request = request or BackMsg()
        request.rerun_script.page_name, request.rerun_script.query_string = self.page, self.link
        if key:
            widget = request.rerun_script.widget_states.widgets.add(id=self.sliders[key])
            widget.double_array_value.data.append(value)
        began = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        while not (reply := ForwardMsg.FromString(await self.socket.recv())).HasField(
            "script_finished"
        ):
            element = reply.delta.new_element
            self.session = self.session or reply.new_session.initialize.session_id
            self.picker = self.picker or element.file_uploader.id
            if element.HasField("slider"):
                self.sliders[element.slider.id.split("-", 2)[2]] = element.slider.id
            is_error = element.alert.format == element.alert.ERROR
            # A verdict of "No" is red too.
            self.errors += is_error and not element.alert.body.startswith("No")
        return time.perf_counter() - began


def put(url, path, table):
    with requests.Session() as browser:
        browser.trust_env = False
        token = browser.get(f"{url}/_stcore/health").cookies["_streamlit_xsrf"]
        files, headers = {"file": ("ward.csv", table)}, {"X-Xsrftoken": token}
        browser.put(url + path, files=files, headers=headers).raise_for_status()


def ward_file(seed):
    """About 1 MB: 1,000 patients of 30 rows."""
    data = ward(1_000, seed=seed)
    frames = (one.to_frame().assign(label=y) for one, y in zip(data, data.targets, strict=True))
    return pd.concat(frames, keys=data.ids, names=["id"]).to_csv().encode()


@asynccontextmanager
async def visit(url, page, link):
    address = url.replace("http", "ws") + "/_stcore/stream"
    async with connect(address, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
        yield Visitor(socket, page, link)
        await socket.close(1001)  # as a closing tab does


async def act(url, seat, turns, pause, table=None):
    """One visitor's response times. With a `table`, the first is that of uploading it."""
    places = UPLOADERS if table else PLACES
    page, link, key, values = places[seat % len(places)]
    chance, times = random.Random(seat), []
    await asyncio.sleep(chance.uniform(0, pause))
    async with visit(url, page, link) as visitor:
        await visitor.rerun()
        times += [await visitor.upload(url, table)] if table else []
        for _ in range(turns):
            await asyncio.sleep(chance.uniform(pause / 3, 5 * pause / 3))
            times.append(await visitor.rerun(key, chance.choice(values)))
        assert not visitor.errors, f"{visitor.errors} errors on /{page}?{link}"
    return times


async def alone(url, turns=20):
    return np.concatenate([await act(url, seat, turns, 0.2) for seat in range(len(PLACES))]) * 1000


async def a_class(app, seconds):
    lone = np.median(await alone(app.url))
    room = await asyncio.gather(*(act(app.url, seat, seconds // 3, 3) for seat in range(30)))
    median, slow = np.percentile(room, [50, 95]) * 1000
    print(f"lone median {lone:.0f} ms; 30 visitors, {np.size(room)} actions, no errors:", end=" ")
    print(f"median {median:.0f} ms, 95th percentile {slow:.0f} ms, {slow / lone:.1f} times")


async def uploads(app, seconds):
    await act(app.url, 1, 1, 0, ward_file(0))
    tables = [ward_file(seat) for seat in range(30)]
    room = (act(app.url, seat, seconds // 3, 3, table) for seat, table in enumerate(tables))
    times = np.array(await asyncio.gather(*room))
    for name, taken in (("upload to result", times[:, 0]), ("later actions", times[:, 1:])):
        print("{}: median {:.2f} s, 95th {:.2f} s".format(name, *np.percentile(taken, [50, 95])))
    print(f"server: {psutil.Process(app.process.pid).memory_info().rss / 1e6:.0f} MB, no errors")


async def a_heavy_fit(app, seconds):
    await alone(app.url)
    quiet = np.median(await alone(app.url, 10))
    async with visit(app.url, *HEAVIEST) as visitor:
        fitting = asyncio.create_task(visitor.rerun())
        await asyncio.sleep(1)
        busy = np.median(await alone(app.url, 10))
        assert not fitting.done(), "the fit ended before the measurement did"
        fitting.cancel()
    print(
        f"others' median {quiet:.0f} ms, and {busy:.0f} ms beside the fit: {busy / quiet:.1f} times"
    )


async def memory(app, seconds):
    def megabytes():
        return round(psutil.Process(app.process.pid).memory_info().rss / 1e6)

    await alone(app.url)
    page, link, key, values = PLACES[1]
    async with visit(app.url, page, link) as visitor:
        await visitor.rerun()
        sizes = []
        for turn in range(1, 2_001):
            await visitor.rerun(key, values[turn % len(values)])
            sizes += [megabytes()] * (turn % 250 == 0)
    print("MB after each 250 of 2,000 reruns:", *sizes)
    sizes = []
    # Streamlit keeps a session for two minutes after its visitor leaves, so they come slowly.
    for seat in range(1, 201):
        await asyncio.gather(act(app.url, seat, 5, 0), asyncio.sleep(seconds / 200))
        sizes += [megabytes()] * (seat % 25 == 0)
    print("MB after each 25 of 200 visitors:", *sizes)


if __name__ == "__main__":
    trials = {"class": a_class, "uploads": uploads, "heavy": a_heavy_fit, "memory": memory}
    seconds = int(sys.argv[2]) if sys.argv[2:] else 300
    for name in sys.argv[1:2] or trials:
        with running_app() as app:
            asyncio.run(asyncio.wait_for(trials[name](app, seconds), 2 * seconds + 300))
