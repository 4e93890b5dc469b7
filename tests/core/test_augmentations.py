import re
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from oracle import paths

import sigcore as sc
from sigcore.augment.chain import Step, parse_steps
from sigcore.augment.stages import stages

nan = np.nan
SERIES = [1, 6, 3, 9, 5]
TIMED = sc.Stream([1, 5, 2, 9, 7, 6], times=[0, 1, 3, 6, 8, 12])
TEMPERATURE = sc.Stream([36.5, nan, 38], channels=["temp"])


def rows(text):
    return [[float(x) for x in row.split(",")] for row in re.findall(r"\((.*?)\)", text)]


@pytest.mark.parametrize(
    ("stream", "chain", "expected"),
    [
        (SERIES, "lead-lag", "(1,1) (1,1) (6,1) (6,6) (3,6) (3,3) (9,3) (9,9) (5,9) (5,5)"),
        (SERIES, "lead-lag:pad=zero", "(1,0)(1,1)(6,1)(6,6)(3,6)(3,3)(9,3)(9,9)(5,9)(5,5)"),
        (
            SERIES,
            "lead-lag:delays=2",
            "(1,1)(1,1)(1,1)(6,1)(6,1)(6,6)(3,6)(3,6)(3,3)(9,3)(9,3)(9,9)(5,9)(5,9)(5,5)",
        ),
        (
            SERIES,
            "lead-lag:delays=1+2",
            "(1,1,1) (1,1,1) (1,1,1) (6,1,1) (6,6,1) (6,6,6) (3,6,6) (3,3,6) (3,3,3) "
            "(9,3,3) (9,9,3) (9,9,9) (5,9,9) (5,5,9) (5,5,5)",
        ),
        (SERIES, "lead-lag:delays=1+2:pause=no", "(1,1,1) (6,1,1) (3,6,1) (9,3,6) (5,9,3)"),
        (TIMED, "time", "(1,0) (5,1) (2,3) (9,6) (7,8) (6,12)"),
        (TIMED, "time-difference", "(1,0) (5,1) (2,2) (9,3) (7,2) (6,4)"),
        ([1, 3, 4, 8, 9], "invisibility-reset", "(1,1) (3,1) (4,1) (8,1) (9,1) (9,0) (0,0)"),
        (
            rows("(1,2) (3,4) (4,6) (5,9) (7,10)"),
            "invisibility-reset",
            "(1,2,1) (3,4,1) (4,6,1) (5,9,1) (7,10,1) (7,10,0) (0,0,0)",
        ),
        (TEMPERATURE, "measurement-loop", "(0,0) (36.5,0) (36.5,1) (36.5,0) (38,1) (38,0) (0,0)"),
        (TEMPERATURE, "measurement-loop:ends=start", "(0,0) (36.5,0) (36.5,1) (36.5,0) (38,1)"),
        (TEMPERATURE, "measurement-loop:ends=end", "(36.5,1) (36.5,0) (38,1) (38,0) (0,0)"),
        (TEMPERATURE, "measurement-loop:ends=neither", "(36.5,1) (36.5,0) (38,1)"),
        (TEMPERATURE, "counts", "(36.5,1) (36.5,1) (38,2)"),
        ([2, 5], "basepoint", "(0) (2) (5)"),
        ([2, 5, -1], "cumulative-sum", "(2) (7) (6)"),
        (rows("(0,0) (2,3) (1,5)"), "rectilinear", "(0,0) (2,0) (2,3) (1,3) (1,5)"),
        ([4, 6], "time,rectilinear:last_first=yes", "(4,0) (4,1) (6,1)"),
        ([0, 1, 0], "spline:pieces=2", "(0) (0.6875) (1) (0.6875) (0)"),
        (sc.Stream([nan, 0, nan, 8, nan], [0, 1, 2, 5, 6]), "interpolate-gaps", "(0)(0)(2)(8)(8)"),
        (rows("(0,5) (4,5) (2,5)"), "rescale", "(-0.5,0) (0.5,0) (0,0)"),
        (rows("(0,0) (4,2)"), "rescale:keep_shape=yes", "(-0.5,-0.25) (0.5,0.25)"),
        ([0, 3, 2], "time-by-length,time", "(0,0) (3,0.75) (2,1)"),
        ([2, -3], "map:function=square", "(4) (9)"),
    ],
)
def test_worked_rows(stream, chain, expected):
    assert_allclose(sc.apply_chain(stream, chain).values, rows(expected), atol=1e-12)


def test_the_lead_lag_signature_and_its_area():
    signature = sc.signature(sc.lead_lag(SERIES))
    assert signature.values.tolist() == [4, 4, 8, 51, -35, 8]
    assert signature.area() == 43


@given(paths(channels=1))
def test_lead_lag_area_is_half_the_quadratic_variation(path):
    assert sc.signature(sc.lead_lag(path)).area() == (np.diff(path, axis=0) ** 2).sum() / 2


def test_channels_are_named():
    stream = sc.Stream([[70, 37]], channels=["hr", "time"])
    assert "hr lead, hr lag" in sc.signature(sc.lead_lag(stream)).names
    assert sc.lead_lag(stream, (1, 3)).channels[2::2] == ("hr lag 1", "hr lag 3")
    assert sc.add_time(stream).channels == ("hr", "time", "time (2)")
    assert sc.measurement_loop(TEMPERATURE).channels == ("temp", "temp measured")


def test_the_loop_increments():
    steps = sc.increments(sc.measurement_loop(TEMPERATURE))
    assert steps.tolist() == rows("(36.5,0) (0,1) (0,-1) (1.5,1) (0,-1) (-38,0)")


@given(paths(), st.randoms(), st.sampled_from(["both", "start", "end", "neither"]))
def test_a_stream_is_recovered_from_its_loop(path, random, ends):
    stream = sc.Stream([[nan if random.random() < 0.3 else x for x in row] for row in path])
    loop = sc.measurement_loop(stream, ends)
    if ends != "neither":
        loop = sc.from_increments(sc.increments(loop))
    recovered = sc.undo_measurement_loop(loop, ends)
    assert_array_equal(recovered.values, stream.values)
    assert_array_equal(recovered.measured, stream.measured)


def test_what_the_loops_signature_cannot_see_and_the_cures():
    def same(first, second, chain):
        a, b = (sc.signature(sc.apply_chain(s, chain), 4).values for s in (first, second))
        return np.allclose(a, b, rtol=1e-9, atol=1e-6)

    assert not sc.signature(sc.measurement_loop(TEMPERATURE)).level(1).any()
    assert same([1, 9, 2], [1, -4, 2], "measurement-loop")
    twice, carried = [36.5, 36.5, 36.5], [36.5, nan, 36.5]
    assert same(twice, carried, "measurement-loop")
    assert not same(twice, carried, "time,measurement-loop")
    assert not same(twice, carried, "counts,measurement-loop")


def test_a_users_own_map_joins_a_chain():
    radius = partial(sc.map_rows, function=np.linalg.norm, channels=["radius"])
    path = sc.apply_chain([(3, 4), (6, 8)], [radius, "time"])
    assert (path.channels, path.values.tolist()) == (("radius", "time"), [[5, 0], [10, 1]])


@given(
    st.lists(st.sampled_from(list(sc.AUGMENTATIONS)), max_size=3),
    st.integers(1, 4),
    st.integers(0, 99),
)
def test_any_chain_gives_a_batch_what_it_gives_each_stream(chain, length, seed):
    random = np.random.default_rng(seed)
    values = np.where(random.random((3, length, 2)) < 0.3, nan, random.random((3, length, 2)))
    streams = [sc.Stream(v, np.cumsum(random.random(length))) for v in values]
    before = [stream.values.copy() for stream in streams]
    parts = {name: np.stack([getattr(s, name) for s in streams]) for name in ("values", "times")}
    measured = np.stack([stream.measured for stream in streams])
    batch = sc.Stream.from_parts(**parts, channels=streams[0].channels, measured=measured)
    together = sc.apply_chain(batch, chain)
    for n, stream in enumerate(streams):
        alone = sc.apply_chain(stream, chain)
        assert_allclose(together.values[n], alone.values, atol=1e-12)
        assert_allclose(together.times[n], alone.times, atol=1e-12)
        assert_array_equal(together.measured[n], alone.measured)
        assert (np.diff(alone.times) >= 0).all()
        assert len(set(alone.channels)) == alone.values.shape[1]
        assert_array_equal(stream.values, before[n])


def test_each_stage_marks_only_its_own_rows():
    _, lagged, based = stages(sc.Stream([1, 2]), parse_steps("lead-lag,basepoint"))
    assert lagged.added.tolist() == [False, True, False, True]
    assert based.added.tolist() == [True, False, False, False, False]
    assert based.table(steps=True)["x lead"].tolist() == [1, 0, 1, 0]


def test_a_step_is_written_as_it_is_read():
    assert (
        str(Step.parse(" Lead_Lag:delays=1+2:pause=no:pad=first")) == "lead-lag:delays=1+2:pause=no"
    )


@pytest.mark.parametrize(
    ("chain", "message"),
    [
        ("leadlag", "Choose from time, basepoint"),
        ("time:unit=h", "no option"),
        ("lead-lag:pad=last", "first or zero"),
        ("lead-lag:delays=0", "1 or more"),
        ("lead-lag:delays=2+2", "different"),
        ("lead-lag:delays=999999", "limit is 100"),
        ("spline:pieces=9999999", "limit is 100"),
        (",".join(["spline:pieces=100"] * 4), "limit is 10,000,000"),
        ("basepoint,map:function=log", "row 1"),
        (",".join(["counts"] * 12), "limit is 1,000"),
    ],
)
def test_a_bad_chain_is_named(chain, message):
    with pytest.raises(sc.InputError, match=message):
        sc.apply_chain(SERIES, chain)
