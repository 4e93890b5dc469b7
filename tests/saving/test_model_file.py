import io
import json
import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest
from saved_models import FOLDER, KINDS, SMALL, fitted, ward
from sklearn.linear_model import LogisticRegression

import sigcore as sc
from sigcore.saving import archive, contents
from sigcore.saving.records import RECORDS
from sigcore_app.cli import main

NEW = FOLDER / "new.csv"
RELEASED = sorted(FOLDER.glob("*/*.sigcore"))


def saved(result, **options):
    result.save(file := io.BytesIO(), **options)
    return file.getvalue()


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def zipped(parts):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as written:
        for name, data in parts.items():
            written.writestr(name, data)
    return "ward.sigcore", file.getvalue()


def npy(array):
    np.save(file := io.BytesIO(), array)
    return file.getvalue()


@pytest.mark.parametrize("kind", KINDS)
def test_a_loaded_model_predicts_as_the_original(kind):
    result = fitted(kind)
    loaded = sc.load_model(("ward.sigcore", saved(result)))
    pd.testing.assert_frame_equal(loaded.predict(NEW), result.predict(NEW), rtol=1e-12)
    assert repr(loaded) == repr(result.predictor)


def test_a_chosen_penalty_and_threshold_are_saved_and_the_other_penalties_are_not():
    result = fitted("ridge").at_penalty(1e4).at_threshold(0.9)
    loaded = sc.load_model(io.BytesIO(saved(result)))
    pd.testing.assert_frame_equal(loaded.predict(NEW), result.predict(NEW))
    assert not loaded.predict(NEW).equals(fitted("ridge").predict(NEW))
    assert loaded.estimator.head_.penalties.tolist() == [result.recipe.penalty]


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: f"{path.parent.name}-{path.stem}")
def test_released_files_open_and_predict_as_they_did(path):
    written = sc.load_model(path).predict(NEW).to_csv(index=False)
    then, now = pd.read_csv(path.with_suffix(".csv")), pd.read_csv(io.StringIO(written))
    pd.testing.assert_frame_equal(now, then, rtol=1e-5)


def test_the_released_files_and_the_manual_cover_every_kind_of_record():
    assert {path.stem for path in RELEASED} == set(KINDS)
    documents = b"".join(members(path.read_bytes())["model.json"] for path in RELEASED).decode()
    manual = (FOLDER.parents[2] / "docs" / "keeping.md").read_text()
    for name in RECORDS:
        assert f'"type": "{name}"' in documents
        assert f"`{name}`" in manual


@pytest.mark.parametrize("kind", KINDS)
def test_a_file_holds_no_ids_or_rows_and_says_what_it_does_hold(kind):
    result = fitted(kind)
    parts = members(saved(result, novelty=False))
    assert b"person-" not in b"".join(parts.values())
    arrays = [np.load(io.BytesIO(data)) for name, data in parts.items() if name != "model.json"]
    cells = pd.read_csv(io.BytesIO(ward(24, seed=0)), sep=";", decimal=",")[["hr", "bp"]]
    assert sum(np.isin(array, cells).sum() for array in arrays if array.dtype.kind == "f") == 0

    sentence = contents(result.predictor, novelty=False)
    has_kernel = any(field in parts["model.json"] for field in (b'"landmarks"', b'"points"'))
    assert ("kernel needs" in sentence) == has_kernel
    assert ("paths" in sentence) == (kind == "signature-kernel")
    assert "unfamiliar" not in sentence
    assert "unfamiliar" in contents(result.predictor)


def test_the_check_for_unfamiliar_streams_can_be_left_out():
    whole, bare = (saved(fitted("ridge"), novelty=novelty) for novelty in (True, False))
    assert b"neighbourhood" in whole
    assert b"neighbourhood" not in bare
    columns = sc.load_model(io.BytesIO(bare)).predict(NEW).columns
    assert columns.tolist() == ["id", "predicted", "P(sick)", "P(well)"]


def doubled(stream):
    return sc.map_rows(stream, lambda row: 2 * row)


@pytest.mark.parametrize(
    ("own", "name"),
    [({"augment": [doubled]}, "doubled"), ({"model": LogisticRegression()}, "LogisticRegression")],
)
def test_a_users_own_code_is_refused_by_name_and_the_old_file_stays(own, name, tmp_path):
    (path := tmp_path / "ward.sigcore").write_bytes(b"earlier")
    with pytest.raises(sc.InputError, match=f'"{name}"'):
        sc.evaluate(sc.generators.ward(30), **SMALL | own).save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]


def test_a_failed_write_leaves_the_old_file(tmp_path, monkeypatch):
    def full(*arguments, **options):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "ward.sigcore").write_bytes(b"earlier")
    monkeypatch.setattr(np, "save", full)
    with pytest.raises(OSError, match="No space left"):
        fitted("ridge").save(path)
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]


def test_a_cut_or_corrupted_file_is_refused_or_unharmed():
    data, random = saved(fitted("ridge")), np.random.default_rng(0)
    expected, refusals = fitted("ridge").predict(NEW), 0
    for place in random.integers(len(data), size=40):
        with pytest.raises(sc.InputError, match="damaged"):
            sc.load_model(("ward.sigcore", data[:place]))
        try:
            flipped = data[:place] + bytes([data[place] ^ 16]) + data[place + 1 :]
            model = sc.load_model(("ward.sigcore", flipped))
        except sc.InputError:
            refusals += 1
        else:
            pd.testing.assert_frame_equal(model.predict(NEW), expected)
    assert refusals > 30


class Trap:
    def __reduce__(self):
        return pytest.fail, ("a pickle was run",)


def test_other_files_and_parts_that_do_not_fit_are_refused():
    parts = members(saved(fitted("ridge")))
    document = json.loads(parts["model.json"])
    weights = document["model"]["estimator"]["members"][0][1]["coefficients"]["file"]
    for wrong in [
        ("ward.csv", NEW.read_bytes()),
        ("ward.pkl", pickle.dumps(Trap())),
        zipped({"sheet.xml": b""}),
        zipped(parts | {weights: npy(np.array([Trap()]))}),
        zipped(parts | {weights: npy(np.ones((3, 2)))}),
        zipped(parts | {"model.json": b"[" * 100_000}),
        zipped(parts | {"model.json": json.dumps(document | {"model": 3})}),
        zipped(parts | {"model.json": json.dumps(document | {"model": {"type": "os.system"}})}),
    ]:
        with pytest.raises(sc.InputError, match=f'"{wrong[0]}" is damaged, or is not'):
            sc.load_model(wrong)


def test_a_newer_or_oversized_file_is_refused_before_it_is_read(monkeypatch):
    newer = json.dumps({"format": "sigcore model", "version": archive.VERSION + 1})
    with pytest.raises(sc.InputError, match="newer sigcore"):
        sc.load_model(zipped({"model.json": newer, "unknown.npy": b"?"}))
    monkeypatch.setattr(archive, "MAX_MODEL_BYTES", 5_000)
    with pytest.raises(sc.LimitError, match="unpacked"):
        sc.load_model(zipped({"model.json": newer, "large.npy": bytes(6_000)}))
    with pytest.raises(sc.LimitError, match="unpacked"):
        saved(fitted("ridge"))


def test_the_command_line_predicts_once_the_training_file_has_gone(tmp_path, capfd):
    training, model = tmp_path / "ward.csv", tmp_path / "ward.sigcore"
    training.write_bytes(ward(24, seed=0))
    options = ["--target", "outcome", "--covariates", "age,sex", "--cutoff", "8h", "--depth", "2"]
    assert main(["fit", str(training), *options, "--save", str(model), "--predict", str(NEW)]) == 0
    first = capfd.readouterr()
    assert "terms of training streams" in first.err
    training.unlink()
    assert main(["predict", str(model), str(NEW)]) == 0
    assert capfd.readouterr().out == first.out
    assert pd.read_csv(io.StringIO(first.out))["predicted"].tolist() == ["well", "sick", "well"]
    assert main(["predict", str(NEW), str(model)]) == 1
    assert "not a sigcore model" in capfd.readouterr().err


def test_a_model_of_streams_from_no_file_reads_one_by_its_channels(tmp_path, capfd):
    result, new = sc.evaluate(sc.generators.ward(30), **SMALL), sc.generators.ward(2, seed=1)
    result.save(tmp_path / "ward.sigcore")
    frames = {name: new[n].to_frame().iloc[:, ::-1] for n, name in enumerate("ab")}
    pd.concat(frames, names=["id"]).to_csv(tmp_path / "new.csv")
    assert main(["predict", str(tmp_path / "ward.sigcore"), str(tmp_path / "new.csv")]) == 0
    printed = pd.read_csv(io.StringIO(capfd.readouterr().out))
    assert np.allclose(printed["P(hr first)"], result.predict(new)["P(hr first)"])
