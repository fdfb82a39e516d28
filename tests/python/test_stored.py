"""The files in stored/ were written by the first release that had their format. They are never written again."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from pycocotools.coco import COCO
from pytest import approx
from samples import POSE_OPTIONS, files_in, write_labelled_things, write_posed_things
from worlds import AS_STORED, PLAIN

import oriel
from oriel import _dataset_settings, _settings

STORED = Path(__file__).with_name("stored")


def test_a_scene_opens_whole_with_its_graph_baked_mesh_and_terrain_edits(renderer):
    scene = oriel.Scene.load(STORED / "scene-1/scene.json")
    assert scene.settings.tonemap.operator == "agx"
    assert scene.find("lamp").to_dict()["light"] == {"type": "spot", "intensity": 5, "outer_cone": 30}
    assert scene.find("box").parent == scene.find("tile")

    # From 10 m above, a pixel is a metre.
    images = renderer.render(scene, size=(16, 16), outputs=("linear", "depth", "classes"), settings=PLAIN)
    hill, path, tile, box, plain = (4, 4), (4, 12), (12, 4), (12, 12), (8, 8)
    assert [images.depth[at] for at in (hill, path, tile, box)] == approx([8, 10, 9, 7], abs=0.01)
    assert [images.classes[at] for at in (hill, tile, box)] == [0, 7, 8]
    assert images.linear[tile] == approx([0, 0, 1, 1], abs=0.01)
    assert images.linear[box] == approx([0.5, 0.25, 0, 1], abs=0.01)
    assert [np.argmax(images.linear[at][:3]) for at in (path, plain)] == [0, 1]


def write_two(folder, device, shard=(0, 1)):
    def make_sample(index):
        scene = oriel.Scene()
        scene.add("crate", mesh=oriel.Mesh.box(), class_id=1)
        return oriel.Sample(scene, oriel.Camera.look_at((0, 0, 2.5 + 2 * index), (0, 0, 0), (8, 8), fov_degrees=53.13))

    options = {"outputs": ("color", "depth"), "classes": {1: "crate"}, "settings": AS_STORED}
    return oriel.write_dataset(folder, make_sample, 2, device=device, shard=shard, **options)


def test_a_half_written_dataset_is_finished(renderer, tmp_path):
    folder = shutil.copytree(STORED / "dataset-1", tmp_path / "dataset")
    assert write_two(folder, renderer, (1, 2))
    boxes = [annotation["bbox"] for annotation in COCO(folder / "annotations.json").anns.values()]
    assert boxes == [[2, 2, 4, 4], [3, 3, 2, 2]]
    files = json.loads((folder / "samples/000000.json").read_text())["views"][0]["files"]
    assert np.load(folder / files["depth"])[4, 4] == approx(2)


def rounded(value):
    """Devices may differ in the last digits."""
    if isinstance(value, dict):
        return {key: rounded(item) for key, item in value.items()}
    if isinstance(value, list):
        return [rounded(item) for item in value]
    return round(value, 4) if isinstance(value, float) else value


@pytest.mark.parametrize("name", ["dataset-1-labels", "dataset-2"])
def test_a_resumed_dataset_has_the_labels_and_the_form_that_it_was_begun_with(renderer, tmp_path, name):
    folder = shutil.copytree(STORED / name, tmp_path / "dataset")
    for file in [*folder.glob("*/000001*"), folder / "annotations.json"]:
        file.unlink()
    assert write_labelled_things(folder, renderer)
    for file in ("ids/000001_0.npy", "classes/000001_0.npy", "depth/000001_0.npy"):
        np.testing.assert_allclose(np.load(folder / file), np.load(STORED / name / file), atol=1e-4, err_msg=file)
    assert Image.open(folder / "color/000001_0.png").mode == Image.open(STORED / name / "color/000001_0.png").mode
    for file in ("dataset.json", "samples/000001.json", "annotations.json"):
        found, stored = (json.loads((root / file).read_text()) for root in (folder, STORED / name))
        assert rounded(found) == rounded(stored), file


def test_a_dataset_of_format_3_resumes_with_its_png_labels(renderer, tmp_path):
    folder = shutil.copytree(STORED / "dataset-3", tmp_path / "dataset")
    for file in [*folder.glob("*/000001*"), folder / "annotations.json"]:
        file.unlink()
    assert write_labelled_things(folder, renderer, label_format="png", depth_unit=0.002)
    for output, unit in (("ids", 1), ("classes", 1), ("depth", 0.002)):
        for name in ("000000_0", "000001_0"):
            levels = np.asarray(Image.open(folder / output / f"{name}.png"))
            raw = np.load(STORED / "dataset-2" / output / f"{name}.npy")
            np.testing.assert_allclose(levels * unit, raw, atol=0.51 * unit, err_msg=output)
    for file in ("dataset.json", "samples/000001.json", "annotations.json"):
        found, stored = (json.loads((root / file).read_text()) for root in (folder, STORED / "dataset-3"))
        assert rounded(found) == rounded(stored), file


@pytest.mark.parametrize("layout", ["bop", "yolo-seg"])
def test_a_dataset_of_format_4_resumes_in_its_layout(renderer, tmp_path, layout):
    stored = STORED / f"dataset-4-{layout}"
    folder = shutil.copytree(stored, tmp_path / "dataset")
    for pattern in ("samples/000001.json", "annotations.json", "models/*.json", "data.yaml"):
        for file in folder.glob(pattern):
            file.unlink()
    assert write_posed_things(folder, renderer, layout=layout, **POSE_OPTIONS)
    found, expected = files_in(folder), files_in(stored)
    assert found.keys() == expected.keys()
    for name in expected:
        if name.endswith(".json"):
            assert rounded(json.loads(found[name])) == rounded(json.loads(expected[name])), name
        elif not name.endswith(".png"):
            assert found[name] == expected[name], name
        elif "mask" in name:
            np.testing.assert_array_equal(Image.open(folder / name), Image.open(stored / name), err_msg=name)


def test_every_change_to_the_defaults_since_format_1_has_its_earlier_value():
    first = json.loads((STORED / "defaults-1.json").read_text())
    resumed = _dataset_settings.DatasetSettings({}, oriel.Settings()).defaults
    assert {path: resumed[path] for path in first} == first
    assert first.keys() | _dataset_settings.EARLIER_DEFAULTS.keys() == _settings.defaults().keys()


def test_a_scene_of_format_2_keeps_the_thickness_of_its_glass_in_metres(renderer):
    scene = oriel.Scene.load(STORED / "scene-2/scene.json")
    assert scene.settings["lod.error_pixels"] == 1
    images = renderer.render(scene, size=(16, 16), outputs=("linear", "classes"), settings=PLAIN)
    glass, child = (8, 8), (2, 2)
    assert images.classes[child] == 7
    # A white floor shows through 0.2 m of glass that halves red in 0.2 m, and that reflects nothing.
    assert images.linear[glass][:3] == approx([0.5, 1, 1], abs=0.02)
