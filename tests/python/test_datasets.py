import functools
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from samples import COUNT, OPTIONS, dying_once, make_sample
from worlds import PLAIN, pixel_rays

import oriel

SEARCH_PATH = os.pathsep.join([str(Path(__file__).parent), str(Path(oriel.__file__).parents[1])])


def files_in(folder):
    return {str(file.relative_to(folder)): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.fixture(scope="module")
def whole(renderer, tmp_path_factory):
    folder = tmp_path_factory.mktemp("jeu de données")
    assert oriel.write_dataset(folder, make_sample, COUNT, device=renderer, **OPTIONS)
    return folder


def test_the_files_hold_what_was_drawn_and_describe_it(renderer, whole):
    record = json.loads((whole / "samples/000004.json").read_text())
    view = record["views"][1]
    sample = make_sample(4)
    images = renderer.render(sample.scene, sample.cameras[1], outputs=("color", "ids"), settings=PLAIN)
    np.testing.assert_array_equal(Image.open(whole / view["files"]["color"]).convert("RGBA"), images.color)
    assert record["extra"] == {"guests": 2}

    ids, depth, classes = (np.load(whole / view["files"][output]) for output in ("ids", "depth", "classes"))
    pose = np.array(view["pose"])
    points = pixel_rays(view["intrinsics"], view["size"]) * depth[..., None] @ pose[:3, :3].T + pose[:3, 3]
    assert len(np.unique(ids)) > 4
    for number in np.unique(ids[ids > 0]):
        described = record["objects"][str(number)]
        assert {sample.scene.object(one).entity.name for one in images.ids[ids == number]} == {described["entity"]}
        assert (classes[ids == number] == described["class_id"]).all()
        if described["entity"] != "floor":
            matrix = np.array(described["entity_matrix"])
            on_box = (points[ids == number] - matrix[:3, 3]) @ matrix[:3, :3]
            np.testing.assert_allclose(np.abs(on_box).max(axis=1), 0.5, atol=2e-3)


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_the_reference_reader_of_coco_finds_the_masks(whole):
    from pycocotools import mask
    from pycocotools.coco import COCO

    coco = COCO(whole / "annotations.json")
    assert len(coco.imgs) == 2 * COUNT
    assert [coco.cats[number]["name"] for number in (2, 3, 7)] == ["caisse à outils", "3", "never seen"]
    for image in coco.imgs.values():
        classes = np.load(whole / image["file_name"].replace("color", "classes").replace(".png", ".npy"))
        painted = np.zeros_like(classes)
        for annotation in coco.imgToAnns[image["id"]]:
            runs = coco.annToRLE(annotation)
            assert (mask.area(runs), mask.toBbox(runs).tolist()) == (annotation["area"], annotation["bbox"])
            painted += mask.decode(runs) * annotation["category_id"]
        np.testing.assert_array_equal(painted, classes)


def test_shards_in_any_order_give_the_same_files(renderer, whole, tmp_path):
    done = [
        oriel.write_dataset(tmp_path, make_sample, COUNT, device=renderer, shard=(i, 4), **OPTIONS)
        for i in (2, 0, 3, 1)
    ]
    assert done == [False, False, False, True]
    assert files_in(tmp_path) == files_in(whole)


def test_it_resumes_after_a_kill_within_a_sample(renderer, whole, tmp_path, capsys):
    program = """if True:
        import os, sys, oriel, samples
        def die_before_a_file_appears(event, arguments):
            if event == "os.rename" and str(arguments[1]).endswith("depth/000002_1.npy"):
                os.kill(os.getpid(), 9)
        sys.addaudithook(die_before_a_file_appears)
        renderer = oriel.Renderer(sys.argv[2], validation=True)
        oriel.write_dataset(sys.argv[1], samples.make_sample, samples.COUNT, device=renderer, **samples.OPTIONS)
    """
    ended = subprocess.run(
        [sys.executable, "-B", "-c", program, tmp_path, renderer.device.uuid],
        env={**os.environ, "PYTHONPATH": SEARCH_PATH},
    )
    assert ended.returncode == -signal.SIGKILL
    shown = {name: content for name, content in files_in(tmp_path).items() if not name.startswith(".")}
    assert shown.items() < files_in(whole).items()

    asked = []
    oriel.write_dataset(
        tmp_path,
        lambda index: asked.append(index) or make_sample(index),
        COUNT,
        device=renderer,
        progress=True,
        **OPTIONS,
    )
    assert asked == [2, 3, 4, 5]
    assert files_in(tmp_path) == files_in(whole)
    assert "6/6" in capsys.readouterr().err


def test_a_ray_cluster_gives_the_same_files_though_a_worker_is_killed(renderer, whole, tmp_path, monkeypatch):
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("PYTHONPATH", SEARCH_PATH)
    import ray

    options = {"device": "cpu", "workers": 2} if renderer.device.is_cpu else {}
    ray.init(
        "local",
        num_cpus=2,
        num_gpus=int(not renderer.device.is_cpu),
        include_dashboard=False,
        object_store_memory=80 << 20,
        _node_ip_address="127.0.0.1",
    )
    try:
        assert oriel.write_dataset(
            tmp_path / "set", functools.partial(dying_once, tmp_path / "died"), COUNT, ray=True, **options, **OPTIONS
        )
    finally:
        ray.shutdown()
    assert (tmp_path / "died").exists()
    assert files_in(tmp_path / "set") == files_in(whole)


def test_a_folder_of_something_else_is_left_alone(renderer, whole, tmp_path):
    before = files_in(whole)
    with pytest.raises(oriel.Error, match=r"dataset\.json was begun with outputs"):
        oriel.write_dataset(whole, make_sample, COUNT, device=renderer, outputs="depth", **OPTIONS)
    assert files_in(whole) == before
    (tmp_path / "thesis.tex").touch()
    with pytest.raises(oriel.Error, match="holds files"):
        oriel.write_dataset(tmp_path, make_sample, COUNT, device=renderer)
    assert list(files_in(tmp_path)) == ["thesis.tex"]


def test_an_error_names_its_sample(renderer, tmp_path):
    with pytest.raises(TypeError, match=r"(?s)make_sample returns must be of type Sample.*in sample 1"):
        oriel.write_dataset(tmp_path, lambda index: None, 2, device=renderer, shard=(1, 2))
    with pytest.raises(ValueError, match="shard"):
        oriel.write_dataset(tmp_path, make_sample, 2, shard=(2, 2))


def test_a_function_that_runs_out_of_something_is_an_error(renderer, tmp_path):
    with pytest.raises(RuntimeError) as caught:
        oriel.write_dataset(tmp_path, lambda index: next(iter([])), 2, device=renderer)
    assert caught.value.__cause__.__notes__ == ["in sample 0"]


def test_each_copy_has_its_own_matrix(renderer, tmp_path):
    scene = oriel.Scene()
    scene.add(mesh=oriel.Mesh.box(), position=(0, 0.5, 0)).set_copies([(-1.25, 0, 0), (1.25, 0, 0)])
    sample = oriel.Sample(scene, oriel.Camera.look_at((0, 0, 6), (0, 0, 0), (32, 32)))
    oriel.write_dataset(tmp_path, lambda index: sample, 1, outputs="ids", device=renderer)
    objects = json.loads((tmp_path / "samples/000000.json").read_text())["objects"].values()
    places = {one["copy"]: np.array(one["copy_matrix"])[:3, 3].tolist() for one in objects}
    assert places == {0: [-1.25, 0.5, 0], 1: [1.25, 0.5, 0]}
