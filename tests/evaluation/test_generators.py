import numpy as np
import pytest

import sigcore as sc
from sigcore.generators import GENERATORS


def series_solution(stream, depth=12):
    terms = sc.signature(stream, depth)
    return 1 + sum(terms[(1,) * (n + 1)] + terms[(2, *(1,) * n)] for n in range(depth))


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("area", lambda stream: sc.signature(stream).area()),
        ("variance", lambda stream: 2 * sc.signature(sc.lead_lag(stream)).area()),
        ("equation", series_solution),
        ("maximum", lambda stream: stream.values.max()),
    ],
)
def test_targets_are_the_stated_answers(name, answer):
    data = GENERATORS[name].make(count=8)
    np.testing.assert_allclose(data.targets, list(map(answer, data.streams)), atol=1e-7)


def test_the_ward_is_gappy_and_its_area_tells_the_label():
    data = GENERATORS["ward"].make()
    areas = np.array([sc.signature(stream).area("hr", "temp") for stream in data.streams])
    assert np.mean((areas > 0) == (data.targets == "hr first")) > 0.8
    assert len({len(stream) for stream in data.streams}) > 5
    assert not data.streams[0].measured.all()


@pytest.mark.parametrize("name", GENERATORS)
def test_the_seed_decides_the_data(name):
    first, again, other = (GENERATORS[name].make(5, seed=n).streams[0].values for n in (1, 1, 2))
    assert np.array_equal(first, again)
    assert not np.array_equal(first, other)
    with pytest.raises(sc.InputError, match="count"):
        GENERATORS[name].make(0)
