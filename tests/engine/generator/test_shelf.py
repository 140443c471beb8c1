import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from safetensors.numpy import load_file, save_file

from engine.generator.neural import conversion
from engine.generator.neural.family import MODELS
from engine.generator.neural.graph import Checkpoint
from engine.generator.neural.shelf import ModelShelf
from engine.limits import Refusal


def test_an_unknown_size_is_refused_by_name():
    with pytest.raises(Refusal, match="small, default, large or none"):
        ModelShelf(None, "huge")


def test_a_model_that_is_turned_off_is_never_fetched(tmp_path):
    shelf = ModelShelf(tmp_path, "none")
    shelf.prepare(show_progress=False)
    assert not shelf.ready
    assert not list(tmp_path.iterdir())


def test_an_interrupted_preparation_leaves_nothing_behind(tmp_path, monkeypatch):
    def interrupted(model, folder, show_progress):
        (folder / "weights.bin").write_text("half")
        raise KeyboardInterrupt

    monkeypatch.setattr(conversion, "convert", interrupted)
    shelf = ModelShelf(tmp_path, "small")
    with pytest.raises(KeyboardInterrupt):
        shelf.prepare(show_progress=False)
    assert not shelf.ready
    assert not list(tmp_path.rglob("weights.bin"))


def test_two_preparing_at_once_convert_once(tmp_path, monkeypatch):
    conversions = []

    def slow(model, folder, show_progress):
        conversions.append(folder)
        time.sleep(0.1)
        (folder / "weights.bin").write_text("whole")

    monkeypatch.setattr(conversion, "convert", slow)
    shelves = [ModelShelf(tmp_path, "small") for _ in range(2)]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda shelf: shelf.prepare(show_progress=False), shelves))
    assert len(conversions) == 1
    assert all(shelf.ready for shelf in shelves)


def test_a_folder_that_cannot_be_made_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(Refusal, match="BARSMITH_MODELS"):
        ModelShelf(tmp_path / "file" / "models", "small").prepare(show_progress=False)


def test_the_adapter_is_added_to_the_matrix_that_it_names(tmp_path):
    adapter, name = load_file(MODELS["default"].adapter), "layers.31.self_attn.k_proj"
    stored = np.ones((320, 960), np.float32)
    save_file({f"model.{name}.weight": stored}, tmp_path / "model.safetensors")
    change = Checkpoint(tmp_path / "model.safetensors", adapter)[name] - stored
    assert np.linalg.matrix_rank(change, tol=1e-4) == len(adapter[f"{name}.down"])
    assert all(np.isfinite(half).all() for half in adapter.values())
