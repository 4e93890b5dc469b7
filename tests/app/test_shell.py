import os
import pickle
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import numpy as np
import psutil
import pytest
from driving import running_app
from streamlit.testing.v1 import AppTest

from sigcore import InputError, generators
from sigcore.evaluation.study import prepare
from sigcore_app import workers
from sigcore_app.background import remember_heavy, remember_improving
from sigcore_app.cli import main
from sigcore_app.memory import Memory
from sigcore_app.text import code, plain


def finish(job):
    while not job.wait():
        pass
    return job.result()


def double(number, progress):
    if number < 0:
        raise InputError("Too small.")
    return 2 * number


def endless(progress):
    progress(0.5, str(os.getpid()))
    time.sleep(120)


def dying_once(mark, progress):
    if not mark.exists():
        mark.touch()
        os._exit(1)
    return "alive"


def improving(seen, progress):
    for shown, better in [("sketchy", "rough"), ("rough", "polished")]:
        while not (seen / shown).exists():
            time.sleep(0.01)
        progress(0.5, "Polishing", better)
    return better


def page_of(recall, work):
    # Worker processes import the main script again, which the guard makes harmless.
    app = AppTest.from_string(
        "if __name__ == '__main__':\n"
        "    import streamlit as st\n"
        "    from sigcore_app.text import refusals_shown\n"
        "    with refusals_shown():\n"
        "        st.text(st.session_state.recall('stage', 1, st.session_state.work))\n",
        default_timeout=120,
    )
    app.session_state["recall"], app.session_state["work"] = recall, work
    return app.run()


def started(job):
    while job.progress[0] != 0.5:
        job.wait()
    return psutil.Process(int(job.progress[1]))


def test_a_job_gives_its_result_or_its_refusal():
    assert finish(workers.Job(partial(double, 21))) == 42
    with pytest.raises(InputError, match="Too small"):
        finish(workers.Job(partial(double, -1)))


def test_warming_up_succeeds():
    assert finish(workers.warm_up()) is None


def test_a_killed_worker_gives_a_message_and_the_next_job_works():
    job = workers.Job(endless)
    started(job).send_signal(signal.SIGKILL)
    with pytest.raises(InputError, match="worker process stopped"):
        finish(job)
    assert finish(workers.Job(partial(double, 1))) == 2


def test_a_killed_worker_leaves_a_button_that_tries_again(tmp_path):
    app = page_of(remember_heavy, partial(dying_once, tmp_path / "died"))
    assert "worker process stopped" in app.error[0].value
    app.button[0].click().run()
    assert (app.text[0].value, len(app.error), len(app.button)) == ("alive", 0, 0)


def test_improving_work_is_shown_before_it_ends(tmp_path):
    recall = partial(remember_improving, first=lambda: "sketchy")
    app = page_of(recall, partial(improving, tmp_path))
    assert app.text[0].value == "('sketchy', False)"
    (tmp_path / "sketchy").touch()
    while "sketchy" in app.text[0].value:
        app.run()
    assert app.text[0].value == "('rough', False)"
    (tmp_path / "rough").touch()
    while app.get("progress"):
        app.run()
    assert app.text[0].value == "('polished', True)"


def test_a_study_can_be_sent_to_a_worker_while_the_page_fills_its_properties():
    class Meddler:
        def __reduce__(self):
            return str, (study.metrics[0],)

    study = prepare(generators.ward(20))
    study.options["meddler"] = Meddler()
    assert pickle.loads(pickle.dumps(study)).options["meddler"] == "accuracy"


def test_a_job_that_nobody_watches_is_stopped():
    job = workers.Job(endless)
    started(job).wait(timeout=60)
    assert job.abandoned


def test_a_worker_does_not_outlive_its_server():
    code = "import test_shell as t; print(t.started(t.workers.Job(t.endless)).pid); t.os._exit(0)"
    folders = os.pathsep.join([str(Path(__file__).parent), str(Path(__file__).parents[1])])
    command, environment = [sys.executable, "-uc", code], os.environ | {"PYTHONPATH": folders}
    # The output ends only when every process that shares it has gone.
    assert int(subprocess.check_output(command, env=environment, timeout=60))


def test_memory_keeps_the_latest_of_each_stage_and_a_bounded_history():
    memory, computed = Memory(spare_bytes=10_000, spare_results=5), []

    def recall(stage, size):
        memory.recall(stage, size, lambda: computed.append(size) or np.zeros(size))

    for stage, size in [("a", 9_000), ("b", 1_000), ("b", 1_001), ("b", 1_002)]:
        recall(stage, size)
    computed.clear()
    for stage, size in [("a", 9_000), ("b", 1_001), ("b", 1_002), ("b", 1_000)]:
        recall(stage, size)
    assert computed == [1_000]


def test_escaping():
    assert code("a`b\n\nc") == "`` a`b c ``"
    assert plain('Column "$a$" is *odd*.') == r"Column ` $a$ ` is \*odd\*\."


@pytest.mark.parametrize(
    ("arguments", "message"), [(["app", "absent.csv"], "no file"), (["--port", "0"], "--port")]
)
def test_a_refusal_is_one_line(arguments, message, capsys):
    assert main(arguments) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert message in line


def test_the_app_listens_on_loopback_only():
    with running_app() as app:
        sockets = psutil.Process(app.process.pid).net_connections()
    assert {connection.laddr.ip for connection in sockets} == {"127.0.0.1"}
