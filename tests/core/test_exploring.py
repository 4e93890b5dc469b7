"""The logic behind Explore: playback, geometry, comparison, recovery and what is exported."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from oracle import exact_signature, exact_terms, paths

import sigcore as sc
from sigcore import plots
from sigcore.augment.chain import parse_steps
from sigcore.exploring.comparing import VARIATIONS, compare
from sigcore.exploring.examples import EXAMPLES
from sigcore.exploring.geometry import carried_cells, geometry_of, outline, winding_numbers
from sigcore.exploring.inversion import recover_each_depth
from sigcore.exploring.plane import Plane
from sigcore.exploring.playback import play
from sigcore.exploring.snippet import signature_snippet
from sigcore.exploring.term import Term
from sigcore.exploring.thinning import drawn_rows
from sigcore.output.export import to_csv
from sigcore.output.tables import search_terms, stream_table, terms_table

LOOP = EXAMPLES["loop"].stream
AREA = Term((1, 2), log=True)


def walk(rows, channels=2):
    return sc.Stream(np.random.default_rng(0).normal(size=(rows, channels)).cumsum(axis=0))


@given(paths(2, least=2), st.sampled_from([Term((1, 2)), Term((2, 1)), AREA]))
def test_the_shaded_regions_add_up_to_the_term_even_where_the_path_crosses_itself(path, term):
    exact = exact_terms(path, 2)
    expected = (exact[1, 2] - exact[2, 1]) / 2 if term.log else exact[term.word]
    geometry, grid = geometry_of(term, 2), np.linspace(-3, 3, 1201)[1::2]
    turns = winding_numbers(outline(path, geometry.corner), grid + 1e-3, grid)
    assert geometry.sign * turns.sum() * 0.01**2 == pytest.approx(float(expected), abs=0.1)


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize("rows", [1, 3, 5_000])
def test_running_values_are_those_of_the_whole_path_so_far(rows, log):
    path = walk(rows)
    playback = play(path, 3, log=log)
    stop = len(playback.stops) // 2
    end = playback.times[playback.stops[stop]]
    expected = (sc.log_signature if log else sc.signature)(path, 3, end=end)
    assert playback.running[Term((1, 1, 2), log)][stop] == pytest.approx(expected[1, 1, 2])
    assert playback.running[AREA][stop] == pytest.approx(sc.signature(path, end=end).area())
    assert len(playback.positions) < 1_100


def test_of_many_terms_the_largest_and_the_chosen_one_are_followed():
    playback = play(walk(20, 10), 4, include=Term((3, 3, 3, 3)))
    largest = playback.terms.words[1110 + np.abs(playback.terms.levels[3]).argmax()]
    assert {Term(largest), Term((3, 3, 3, 3))} <= set(playback.running)
    assert len(playback.running) < 60


def test_only_the_step_that_completes_a_word_contributes_to_it():
    playback = play(sc.Stream([(0, 0), (1, 0), (1, 1), (2, 1)]), 3)
    shares, ends = playback.shares(Term((1, 2, 1))), playback.positions[1:]
    assert_allclose(shares, ends > 2, atol=1e-9)


def test_thinning_keeps_a_spike_and_the_reset_leg():
    values = np.zeros(100_000)
    values[54_321] = 9
    rows = drawn_rows(sc.invisibility_reset(values))
    assert {0, 54_321, 99_999, 100_000, 100_001} <= set(rows)
    assert len(rows) < 1_100


def test_lead_lag_keeps_measured_apart_from_carried():
    carried = carried_cells(sc.lead_lag([1, np.nan, 2]))
    assert carried.any(axis=1).tolist() == [False, False, True, False, False, False]


@pytest.mark.parametrize("log", [False, True])
@pytest.mark.parametrize(
    ("example", "change", "chain", "level"),
    [
        ("loop", "translate", "", None),
        ("loop", "translate", "basepoint", 1),
        ("loop", "re-time", "", None),
        ("loop", "re-time", "time", 2),
        ("loop", "scale", "", 1),
        ("loop", "noise", "", 1),
        ("circle", "reverse", "", 2),
        ("circle", "rotate", "", 3),
        ("eight", "reverse", "", 3),
    ],
)
def test_what_each_change_shows(example, change, chain, level, log):
    stream = EXAMPLES[example].stream
    before, after = (sc.apply_chain(s, chain) for s in (stream, VARIATIONS[change](stream)))
    assert compare(before, after, 4, log=log).parting_level == level


@pytest.mark.parametrize("terms_of", [sc.signature, sc.log_signature])
@pytest.mark.parametrize("example", ["loop", "eight", "corner"])
def test_recovered_paths_have_the_signature(example, terms_of):
    path = EXAMPLES[example].stream
    for depth, found in enumerate(recover_each_depth(terms_of(path, 4)), start=1):
        expected = sc.signature(path, depth).values
        tolerance = 2e-3 * max(np.abs(expected).max(), 1)
        assert_allclose(exact_signature(found.path.values, depth), expected, atol=tolerance)
        assert found.error < 1e-3


def test_recovery_of_one_channel_and_of_a_still_path():
    assert sc.recover_path(sc.signature([0, 5, 3], 3)).path.values[-1] == pytest.approx([3])
    assert np.abs(sc.recover_path(sc.signature([(1, 1)], 2)).path.values).max() < 1e-2


def test_deforming_moves_one_log_term_and_holds_the_rest():
    found, before, after = Plane.of(LOOP, (0, 1)).deform((1, 2), 0.5, 3)
    change = sc.log_signature(found.path, 3).values - sc.log_signature(LOOP, 3).values
    assert after > before
    assert_allclose(change, [0, 0, after - before, 0, 0], atol=1e-4)


def test_the_distance_of_recovered_paths_falls_as_they_come_to_match():
    plane = Plane.of(LOOP.edited(values=LOOP.values * [1, 100] + 7), (0, 1))
    chord, *_, deepest = (plane.distance(found.path) for found in plane.recover(5))
    assert chord > 0.1 > 0.02 > deepest > plane.distance(plane.path) == 0


def test_the_snippet_prints_every_term_and_the_areas(capsys):
    stream = walk(5, 6)
    terms = sc.signature(stream, 3)
    exec(signature_snippet(stream, (), terms), {})
    lines = capsys.readouterr().out.splitlines()
    assert all(any(line.startswith(f"{name}  ") for line in lines) for name in terms.names)
    assert lines[-1] == f"signed area (5, 6) {terms.area(5, 6)}"


def test_recovery_past_its_limit_is_refused():
    with pytest.raises(sc.LimitError, match="limit is 100"):
        sc.recover_path(sc.signature(np.eye(5), 5))


@pytest.mark.parametrize("rows", [5, 2_000])
def test_the_snippet_reproduces_the_numbers(rows, tmp_path, monkeypatch):
    values = walk(rows).values.copy()
    values[1, 0] = np.nan
    stream = sc.Stream(values, np.arange(rows) / 3, ["=1+1'); nan \"\n", "time"])
    steps = parse_steps("counts,lead-lag:delays=2:pad=zero,time")
    terms = sc.log_signature(sc.apply_chain(stream, steps), 2, start=0.1, end=1.2)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "stream.csv").write_bytes(to_csv(stream_table(stream, gaps=True)))
    names = {}
    exec(signature_snippet(stream, steps, terms, (0.1, 1.2)), names)
    assert names["terms"].names == terms.names
    assert_allclose(names["terms"].values, terms.values, rtol=1e-12, atol=1e-14)


def test_searching_terms_by_name_and_by_letters():
    table = terms_table(sc.signature(sc.Stream(np.eye(2), channels=["hr (", "temp"])))
    assert len(search_terms(table, "")) == 7
    assert search_terms(table, "HR (, t")["word"].tolist() == ["1,2"]
    assert search_terms(table, "2")["word"].tolist() == ["2", "2,1", "2,2"]


HOSTILE = sc.Stream(walk(9, 3).values, channels=["<img src=x>", "%{y}", "$a$"])


@pytest.mark.parametrize(
    "build",
    [
        lambda: plots.stream_figure(HOSTILE),
        lambda: plots.path_figure(sc.invisibility_reset(HOSTILE)),
        lambda: plots.path_figure(HOSTILE, HOSTILE.channels),
        lambda: plots.path_figure(HOSTILE, HOSTILE.channels[:1]),
        lambda: plots.overlay_figure({"a": HOSTILE, "b": HOSTILE}),
        lambda: plots.recovery_figure(HOSTILE, {"<img src=x>": HOSTILE}),
        lambda: plots.bars_figure(sc.signature(HOSTILE, 6)),
        lambda: plots.matrix_figure(sc.log_signature(HOSTILE)),
        lambda: plots.term_figure(HOSTILE, "1"),
        lambda: plots.term_figure(HOSTILE, "log:1,2"),
        lambda: plots.term_figure(HOSTILE, "1,3,2"),
    ],
)
def test_figures_are_valid_and_names_stay_text(build):
    text = str(build().to_dict())
    assert "&lt;img src=x&gt;" in text
    assert not any(raw in text for raw in ("<img", "%{y}", "$a$"))


def test_no_level_exceeds_its_bound():
    bound, size = plots.decay_figure(sc.signature(LOOP, 8), LOOP).data
    assert (size.y <= bound.y).all()
