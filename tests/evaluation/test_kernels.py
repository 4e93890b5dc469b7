import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import i0, j0

import sigcore as sc


def walks(seed, lengths, channels=2, size=1.0):
    random = np.random.default_rng(seed)
    return [random.normal(0, size / n**0.5, (n, channels)).cumsum(axis=0) for n in lengths]


@pytest.mark.parametrize(
    ("inner", "value"),
    [(1, 2.2795853023), (-100, 0.1670246643), (0, 1), (-900, j0(60)), (400, i0(40))],
)
def test_straight_lines_give_the_bessel_series(inner, value):
    assert sc.signature_kernel([(0, 0), (1, 0)], [(0, 0), (inner, 3)]) == pytest.approx(value, 1e-9)


def test_truncated_kernel_counts_the_constant():
    corner, line = [(0, 0), (2, 0), (2, 3)], [(0, 0), (1, 2)]
    assert sc.signature_kernel(corner, line, depth=2) == 1 + 2 + 6 + 1 + 6 + 0 + 9


@given(st.integers(0, 10**6), st.lists(st.integers(1, 12), min_size=1, max_size=4))
def test_untruncated_agrees_with_deep_signatures(seed, lengths):
    paths, others = walks(seed, lengths, size=0.8), walks(seed + 1, [7, 2], size=0.8)
    for second in (None, others):
        deep = sc.gram_matrix(paths, second, depth=14)
        np.testing.assert_allclose(sc.gram_matrix(paths, second), deep, rtol=1e-8, atol=1e-8)


def test_rough_paths_do_not_depend_on_their_sampling():
    first, second = walks(3, [20, 30], channels=3, size=4)
    halves = np.repeat(first, 2, axis=0)
    finer = (halves[1:] + halves[:-1]) / 2
    expected = pytest.approx(sc.signature_kernel(first, second), rel=1e-8)
    assert sc.signature_kernel(second, finer) == expected


def test_one_channel_sees_only_the_displacements():
    assert sc.signature_kernel([0, 5, 5, -2, 1], [3, 3, -4, 2]) == pytest.approx(j0(2), abs=1e-7)


def test_batches_match_single_pairs():
    paths = walks(0, np.random.default_rng(0).integers(30, 60, 90), size=0.5)
    shares = []
    gram = sc.gram_matrix(paths, progress=lambda share, _: shares.append(share))
    assert (gram == gram.T).all()
    for a, b in [(0, 89), (45, 3), (7, 7)]:
        assert gram[a, b] == pytest.approx(sc.signature_kernel(paths[a], paths[b]), rel=1e-9)
    assert shares == sorted(shares) and 0.9 < shares[-1] <= 1


def test_refusals():
    with pytest.raises(sc.LimitError, match="Rescale"):
        sc.signature_kernel([0, 1e6], [0, 1e6])
    with pytest.raises(sc.LimitError, match="cells"):
        sc.gram_matrix(walks(0, [300] * 300))
    with pytest.raises(sc.InputError, match="too large"):
        sc.signature_kernel([0, 1e200], [0, 1e200], depth=1)
    with pytest.raises(sc.InputError, match="same number of channels"):
        sc.signature_kernel([0, 1], [(0, 0), (1, 1)])
