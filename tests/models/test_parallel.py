import os

import joblib
import numpy as np
import pytest

import sigcore as sc
from sigcore.features import feature_matrix, matrix

STREAMS = np.random.default_rng(0).normal(size=(40, 10, 2))


@pytest.fixture
def small_jobs(monkeypatch):
    monkeypatch.setattr(matrix, "_PARALLEL_WORK", 0)
    monkeypatch.setattr(matrix, "_SENDING_WORK", 0)
    monkeypatch.setattr(matrix, "_JOB_CELLS", 300)


def workers_used():
    """The processes that prepare the streams, each of which stamps its id on their last row."""

    def stamp(batch):
        values = np.zeros(batch.values.shape)
        values[:, -1] = os.getpid()
        return sc.Stream.from_parts(values, batch.times, batch.channels, batch.measured)

    return set(feature_matrix(STREAMS, depth=1, prepare=stamp, n_jobs=2)[0].ravel())


def test_small_work_stays_in_this_process():
    assert workers_used() == {os.getpid()}


def test_work_that_is_mostly_sending_stays_in_this_process(monkeypatch):
    monkeypatch.setattr(matrix, "_PARALLEL_WORK", 0)
    assert workers_used() == {os.getpid()}


def test_processes_give_the_same_terms(small_jobs):
    assert os.getpid() not in workers_used()
    one, two = (sc.SignatureFeatures(windows=2, n_jobs=n).fit_transform(STREAMS) for n in (1, 2))
    assert (one == two).all()


def test_the_same_n_jobs_runs_on_a_dask_cluster(small_jobs):
    distributed = pytest.importorskip("distributed")
    expected = sc.SignatureFeatures(windows=2).fit_transform(STREAMS)
    with (
        distributed.LocalCluster(
            n_workers=1,
            threads_per_worker=2,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
        ) as cluster,
        distributed.Client(cluster) as client,
        joblib.parallel_config(backend="dask"),
    ):
        assert workers_used() == set(client.run(os.getpid).values())
        assert (sc.SignatureFeatures(windows=2, n_jobs=2).fit_transform(STREAMS) == expected).all()
