"""Draw your own data set: the drawings, their model, and their page."""

import io
from functools import partial

import numpy as np
import pytest
from driving import app_test, drag, pad, settle, views
from playwright.sync_api import expect
from pytest import approx
from reading_pages import draw, press, says
from sloppy import SHAPES, share_read_rightly, sloppy

import sigcore as sc
from sigcore.output.export import to_csv
from sigcore.plots.drawings import drawings_figure, probabilities_figure
from sigcore.teaching.drawings import MOST_EACH, Drawings, turning_example
from sigcore.teaching.shapes import learn_shapes, outline
from sigcore_app.pages.fit.drawing import PAD

EXAMPLE, NEW_LOOP = turning_example()
TURN = np.linspace(0, 2 * np.pi, 25)


def drawn(points):
    return sc.Stream(points, channels=["x", "y"])


def likeliest(model, drawing):
    return next(iter(model.read(drawing).probabilities))


def test_five_sloppy_drawings_each_of_four_shapes_teach_nine_in_ten():
    random = np.random.default_rng(7)
    closed = ["circle", "square", "triangle", "heart"]
    for names in [closed, closed, *(random.choice(list(SHAPES), 4, False) for _ in range(4))]:
        assert share_read_rightly(names, partial(sloppy, random=random)) >= 0.9


def test_the_example_reads_loops_begun_anywhere_by_their_area():
    model = learn_shapes(EXAMPLE)
    for start in np.arange(8) * np.pi / 4:
        for name, way in (("clockwise", -1), ("anticlockwise", 1)):
            angle = start + way * TURN
            reading = model.read(drawn(np.column_stack([3 * np.cos(angle), 2 * np.sin(angle)])))
            assert reading.probabilities[name] > 0.8
            assert sum(reading.probabilities.values()) == approx(1)
            assert (reading.label, reading.is_higher) == ("area of x and y", way > 0)
            assert reading.geometry.kind == "region"


def test_size_place_and_speed_make_no_difference():
    model, points = learn_shapes(EXAMPLE), NEW_LOOP.values
    dawdling = np.repeat(points, np.arange(len(points)) % 4 + 1, axis=0)
    expected = model.read(NEW_LOOP).probabilities
    assert model.read(drawn(40 * dawdling - 900)).probabilities == approx(expected)


def test_corners_tell_a_square_from_a_circle():
    square, circle = (outline(drawn(SHAPES[name])).values[-1, 2] for name in ("square", "circle"))
    assert square > 2 * circle


def test_the_score_is_that_of_models_which_never_saw_the_drawing():
    random = np.random.default_rng(0)
    # One shape under three names, so only luck can be right.
    drawings = Drawings({name: tuple(sloppy("circle", 6, random)) for name in "abc"})
    model = learn_shapes(drawings)
    assert model.score[1] == 18 and model.score[0] <= 10
    assert max(model.read(sloppy("circle", 1, random)[0]).probabilities.values()) < 0.6
    for name, streams in drawings.classes.items():
        others = (learn_shapes(drawings.without_drawing(name, n)) for n in range(6))
        # Calibration favours the fuller classes a little, which may tip a close call.
        again = list(map(likeliest, others, streams))
        assert np.mean(np.array(again) == model.left_out[name]) >= 0.5


@pytest.mark.parametrize(
    "points", [[(0, 0), (1, 0)], [(0, 0), (0, 1), (0, 0)], [(0, 0), (1e-3, 0)]]
)
def test_bare_lines_and_identical_drawings_still_give_probabilities(points):
    line = drawn(points)
    model = learn_shapes(Drawings({"a": (line,) * 3, "b": (line,) * 3}))
    assert list(model.read(line).probabilities.values()) == approx([0.5, 0.5])
    assert sum(learn_shapes(EXAMPLE).read(line).probabilities.values()) == approx(1)


def test_a_model_takes_two_each_of_two_classes_and_leaves_out_those_with_fewer():
    few = EXAMPLE.without_drawing("clockwise", 0).without_drawing("anticlockwise", 0)
    assert learn_shapes(few).score[1] == 4
    assert few.wanted(3) == {"clockwise": 1, "anticlockwise": 1}
    assert learn_shapes(few.without_drawing("clockwise", 0)) is None
    named = EXAMPLE.with_class("star")
    begun = named.with_drawing("star", NEW_LOOP)
    assert (named.wanted(3), begun.wanted(3)) == ({}, {"star": 2})
    assert learn_shapes(begun).names == ["clockwise", "anticlockwise"]


def test_refusals():
    with pytest.raises(sc.InputError, match="already"):
        EXAMPLE.with_class(" Clockwise ")
    with pytest.raises(sc.InputError, match="A dot"):
        EXAMPLE.with_drawing("clockwise", drawn([(1, 1), (1, 1)]))
    with pytest.raises(sc.InputError, match="two channels"):
        learn_shapes(EXAMPLE).read(sc.Stream([1, 2, 3]))
    with pytest.raises(sc.InputError, match="no class"):
        EXAMPLE.without_drawing("star", 0)
    with pytest.raises(sc.LimitError, match="6 classes"):
        Drawings(dict.fromkeys("abcdef", ())).with_class("g")
    with pytest.raises(sc.LimitError, match="Remove one"):
        Drawings({"a": (NEW_LOOP,) * MOST_EACH}).with_drawing("a", NEW_LOOP)


@pytest.mark.parametrize("names", [("clockwise", "anticlockwise"), ("1", "2"), ('é, "b"', "x")])
def test_the_saved_file_reads_back_and_is_scored(names):
    drawings = Drawings(dict(zip(names, EXAMPLE.classes.values(), strict=True)))
    kept = Drawings.from_lists(drawings.to_lists())
    data = sc.read_streams(io.BytesIO(to_csv(kept.to_frame())))
    assert data.channels == ("x", "y")
    assert [f"{label:g}" if isinstance(label, float) else label for label in data.targets] == [
        name for name in names for _ in range(3)
    ]
    for read, original in zip(data, sum(drawings.classes.values(), ()), strict=True):
        assert np.array_equal(read.values, original.values)
    result = sc.evaluate(data, depth=2, augment="", windows=1, model="ridge")
    assert len(result.outputs) == 6


def test_the_figures_ring_what_is_misread_and_show_names_as_text():
    drawings = Drawings({"<b>%{x}": EXAMPLE.classes["clockwise"], "empty": ()})
    figure = drawings_figure(drawings, {"<b>%{x}": ["<b>%{x}", "empty", "<b>%{x}"]})
    assert [(ring.x0 + ring.x1) / 2 for ring in figure.layout.shapes] == approx([1])
    labels = probabilities_figure(list(drawings.classes), {"<b>%{x}": 0.25}).layout.annotations
    assert [label.text for label in labels] == ["<b>25&#37;</b> &lt;b&gt;&#37;{x}", "empty"]


def test_the_page_opens_on_the_example_and_refits_after_every_drawing():
    app = app_test("fit", data="draw")
    assert says(app, "anticlockwise ` 94%") and says(app, "**6 of 6**")
    assert views(app)[PAD.key]["scene"]["geometry"]["kind"] == "region"
    press(app, "Start afresh")
    assert says(app, "Name two classes")
    random, names = np.random.default_rng(1), ["tick", "N"]
    for name in names:
        app.text_input[0].set_value(name).run()
    for count in range(1, 7):
        assert says(app, "the model needs")
        one = sloppy(names[count % 2], 1, random)[0]
        draw(app, PAD, [np.column_stack([one.values, one.times]).tolist()])
        app.button(key=f"drawing-add-{count % 2}").click().run()
        assert says(app, f" of {count}** are read") == (count >= 4)
    draw(app, PAD, [[[x, y, 0] for x, y in SHAPES["N"]]])
    assert says(app, "### ` N `") and not app.exception
    assert says(press(app, "Undo edit"), "1 more of ` tick `")


def test_a_drawing_is_read_under_the_pen_and_the_set_outlasts_a_reload(visit):
    page = visit("/fit?data=draw")
    expect(page.get_by_role("heading", name="anticlockwise")).to_be_visible()
    box = pad(page).bounding_box()
    centre = np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])
    first, *rest = centre + 90 * np.column_stack([np.cos(TURN), np.sin(TURN)])
    page.mouse.move(*first)
    page.mouse.down()
    for point in rest:
        page.mouse.move(*point)
    expect(page.get_by_role("heading").filter(has_text="anti")).to_have_count(0)
    expect(page.get_by_text("It is lower here")).to_be_visible()
    page.mouse.up()
    settle(page)
    page.get_by_role("button", name="Add to clockwise").click()
    expect(page.get_by_text("7 of 7")).to_be_visible()

    page.reload()
    expect(page.get_by_text("7 of 7")).to_be_visible()
    cross = page.locator(".st-key-drawing-examples .trace:last-child .point").first.bounding_box()
    page.mouse.click(cross["x"] + cross["width"] / 2, cross["y"] + cross["height"] / 2, delay=150)
    expect(page.get_by_text("6 of 6")).to_be_visible()
    page.get_by_role("button", name="Remove").click()
    page.get_by_text("The last drawing of anticlockwise").click()
    expect(page.get_by_text("1 more of anticlockwise")).to_be_visible()
    drag(page, pad(page), [(0.3, 0.3), (0.6, 0.6)])
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save").click()
    assert sorted(sc.read_streams(saved.value.path()).targets) == [
        *["anticlockwise"] * 2,
        *["clockwise"] * 3,
    ]
