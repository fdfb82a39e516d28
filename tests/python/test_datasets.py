import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from programs import SEARCH_PATH
from samples import COUNT, OPTIONS, brighter, files_in, make_sample, write_labelled_things
from worlds import BOX, FLOOR, PLAIN, pixel_rays, ring, two_cards, yard

import oriel

ABOVE = oriel.Camera.look_at((0, 10, 0), (0, 0, 0), (32, 32))


def record_of(folder, index=0):
    return json.loads((folder / f"samples/{index:06}.json").read_text())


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
    assert coco.getCatIds(supNms=["crate"]) == [1]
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


def test_a_png_has_four_channels_even_if_every_pixel_is_opaque(whole, renderer, tmp_path):
    assert {Image.open(file).mode for file in (whole / "color").iterdir()} == {"RGBA"}
    scene = oriel.Scene()
    scene.add(mesh=FLOOR, scale=9)
    for background, mode in ((True, "RGB"), (False, "RGBA")):
        images = renderer.render(scene, ABOVE, settings={**PLAIN, "environment.background": background})
        assert (images.color[..., 3] == 255).all()
        images.save(tmp_path / "floor.png")
        assert Image.open(tmp_path / "floor.png").mode == mode


def test_a_classed_parent_and_its_children_are_one_instance_and_a_scatter_is_a_crowd(renderer, tmp_path):
    scene = oriel.Scene()
    robot = scene.add("robot", mesh=BOX, position=(-3, 0, -3), class_id=1)
    arm = scene.add("arm", parent=robot, mesh=BOX, position=(2, 0, 0))
    scene.add("tool", parent=arm, mesh=BOX, position=(2, 0, 0), class_id=2)
    scene.add("row", mesh=BOX, class_id=3).set_copies([(-2, 0, -1), (2, 0, -1)])
    scene.add(terrain={"size": (16, 16), "flat_resolution": (17, 17)}).terrain.set_heights(np.zeros((17, 17)))
    stones = {"size": (4, 2), "genera": [{"shape": {}}], "modifiers": [{"sample": {}}]}
    scene.add("stones", scatter=stones, position=(0, 0, 2.5), class_id=4)
    scene.settings.labels.inherit_classes = False
    settings = {**PLAIN, "labels.inherit_classes": True}
    oriel.write_dataset(tmp_path, lambda index: oriel.Sample(scene, ABOVE), 1, settings=settings, device=renderer)
    annotations = json.loads((tmp_path / "annotations.json").read_text())["annotations"]
    found = sorted((one["category_id"], one["iscrowd"]) for one in annotations)
    assert found == [(1, 0), (2, 0), (3, 0), (3, 0), (4, 1)]
    objects = {one["entity"]: one for one in record_of(tmp_path)["objects"].values()}
    assert (objects["arm"]["instance"], objects["arm"]["class_id"]) == (objects["robot"]["instance"], 1)


def test_a_new_dataset_labels_children_faint_surfaces_and_water(renderer, tmp_path):
    write_labelled_things(tmp_path, renderer)
    assert np.unique(np.load(tmp_path / "classes/000000_0.npy")).tolist() == [1, 2, 3, 4, 5]
    assert record_of(tmp_path)["views"][0]["mesh_error_pixels"] == 0


def test_a_record_has_the_effective_settings_and_each_views_exposure(renderer, tmp_path):
    lut = tmp_path / "look.cube"
    corners = "".join(f"{r} {g} {b}\n" for b in (0, 1) for g in (0, 1) for r in (0, 1))
    lut.write_text(f"LUT_3D_SIZE 2\n{corners}")
    scene = oriel.Scene()
    scene.add(mesh=FLOOR)
    scene.settings.update(exposure={"auto": False, "scale": 2}, grade={"lut": lut}, gtao={"enabled": False})
    call = {"exposure.scale": 4, "gtao.enabled": True, "lod.error_pixels": 3, "antialiasing.samples": 1}

    def write(shard):
        sample = oriel.Sample(scene, ABOVE)
        oriel.write_dataset(tmp_path / "set", lambda index: sample, 2, settings=call, device=renderer, shard=shard)

    write((0, 2))
    defaults = json.loads((tmp_path / "set/dataset.json").read_text())["defaults"]
    assert (defaults["antialiasing"]["samples"], defaults["lod"]["error_pixels"]) == (16, None)
    record = record_of(tmp_path / "set")
    assert record["settings"].pop("grade")["lut"].startswith("look.cube sha256:")
    assert record["settings"] == {
        "antialiasing": {"samples": 1},
        "exposure": {"auto": False, "scale": 4},
        "lod": {"error_pixels": 3},
    }
    view = record["views"][0]
    assert (view["exposure"], view["lod_error_pixels"], view["mesh_error_pixels"]) == (4, 3, 3)
    lut.write_text(f"LUT_3D_SIZE 2\n{corners.replace('1', '0.5')}")
    with pytest.raises(oriel.Error, match=r"grade\.lut was"):
        write((1, 2))


@pytest.mark.parametrize("shard", [(0, 1), (1, 2)])
def test_a_resume_refuses_a_scene_whose_settings_have_changed(renderer, tmp_path, shard):
    oriel.write_dataset(tmp_path, make_sample, COUNT, device=renderer, shard=(0, COUNT), **OPTIONS)
    before = files_in(tmp_path)
    with pytest.raises(oriel.Error, match=r"since sample 0 .* exposure\.scale was 1 and is now 2"):
        oriel.write_dataset(tmp_path, brighter, COUNT, device=renderer, shard=shard, **OPTIONS)
    assert files_in(tmp_path) == before


def test_settings_may_vary_with_the_index(renderer, tmp_path):
    scene = oriel.Scene()
    box = scene.add(mesh=BOX)

    def varying(index):
        scene.settings.exposure.scale = 1 + index
        box.position = (index, 0, 0)
        return oriel.Sample(scene, ABOVE)

    oriel.write_dataset(tmp_path / "whole", varying, 3, settings=PLAIN, device=renderer)
    for first in range(3):
        oriel.write_dataset(tmp_path / "parts", varying, 3, settings=PLAIN, device=renderer, shard=(first, 3))
    assert files_in(tmp_path / "parts") == files_in(tmp_path / "whole")


def test_a_resume_uses_the_recorded_defaults_under_the_scenes_own_settings(renderer, tmp_path):
    def darker_at_the_end(index):
        scene = oriel.Scene()
        scene.settings.exposure.auto = False
        if index == 1:
            scene.settings.exposure.scale = 0.5
        return oriel.Sample(scene, ABOVE)

    oriel.write_dataset(tmp_path, darker_at_the_end, 2, settings=PLAIN, device=renderer, shard=(2, 3))
    description = json.loads((tmp_path / "dataset.json").read_text())
    description["defaults"]["exposure"]["scale"] = 8
    (tmp_path / "dataset.json").write_text(json.dumps(description))
    oriel.write_dataset(tmp_path, darker_at_the_end, 2, settings=PLAIN, device=renderer)
    assert [record_of(tmp_path, index)["views"][0]["exposure"] for index in (0, 1)] == [8, 0.5]


def test_a_resume_redraws_the_samples_with_an_empty_or_a_missing_file(renderer, whole, tmp_path):
    folder = shutil.copytree(whole, tmp_path / "set")
    (folder / "color/000001_1.png").write_bytes(b"")
    (folder / "depth/000002_0.npy").unlink()
    (folder / "samples/000005.json").write_bytes(b"")
    asked = []

    def write(shard):
        return oriel.write_dataset(
            folder,
            lambda index: asked.append(index) or make_sample(index),
            COUNT,
            device=renderer,
            shard=shard,
            **OPTIONS,
        )

    assert [write((1, 2)), write((0, 2))] == [False, True]
    assert asked == [1, 5, 2]
    assert files_in(folder) == files_in(whole)


def test_the_pictures_folders_are_synced_before_the_record_appears(renderer, tmp_path, monkeypatch):
    events = []
    sync, replace = os.fsync, os.replace
    monkeypatch.setattr(os, "fsync", lambda file: events.append(("sync", os.fstat(file).st_ino)) or sync(file))
    monkeypatch.setattr(
        os, "replace", lambda old, new: events.append(("name", Path(old).stat().st_ino)) or replace(old, new)
    )
    oriel.write_dataset(tmp_path, lambda index: oriel.Sample(oriel.Scene(), ABOVE), 1, outputs="depth", device=renderer)
    picture, record = "depth/000000_0.npy", "samples/000000.json"
    order = [("sync", record), ("name", picture), ("sync", "depth"), ("name", record), ("sync", "samples")]
    remaining = iter(events)
    assert all((event, (tmp_path / name).stat().st_ino) in remaining for event, name in order)


def test_coincident_surfaces_do_not_depend_on_what_a_scene_has_held(renderer, tmp_path):
    for name, reuses_an_id in (("used", True), ("fresh", False)):
        samples = [oriel.Sample(two_cards(reuses_an_id=reuses_an_id), ABOVE)]
        oriel.write_dataset(tmp_path / name, samples.__getitem__, 1, settings=PLAIN, device=renderer)
    assert files_in(tmp_path / "used") == files_in(tmp_path / "fresh")


def test_samples_that_are_drawn_together_are_those_drawn_alone(renderer, tmp_path):
    """The function reuses its scene, and now and then changes a material that the waiting samples show."""
    scene, paint = yard(0), oriel.Material()
    thing = scene.add(mesh=BOX, material=paint, class_id=9)
    shades = []

    def repainted(index):
        thing.position = (index / 10 - 2, 2, 0)
        if shades[-1:] != [index // 7]:
            shades.append(index // 7)
            paint.update(base_color=(index // 7 / 6, 0.5, 0))
        return oriel.Sample(scene, ring(1 + index % 2, (24, 20)))

    options = {"settings": PLAIN, "device": renderer}
    oriel.write_dataset(tmp_path / "together", repainted, 40, **options)
    for index in range(40):
        oriel.write_dataset(tmp_path / "alone", repainted, 40, shard=(index, 40), **options)
    assert files_in(tmp_path / "together") == files_in(tmp_path / "alone")


def test_the_samples_before_one_that_fails_are_kept(renderer, tmp_path):
    scene = yard(0)
    with pytest.raises(ZeroDivisionError) as raised:
        oriel.write_dataset(
            tmp_path,
            lambda index: oriel.Sample(scene, ABOVE, extra={"x": 1 / (index - 29)}),
            40,
            outputs="depth",
            device=renderer,
        )
    assert raised.value.__notes__ == ["in sample 29"]
    assert len(list(tmp_path.glob("samples/*"))) == 29


def test_labels_can_be_png_files(renderer, whole, tmp_path):
    oriel.write_dataset(tmp_path, make_sample, COUNT, device=renderer, label_format="png", depth_unit=0.002, **OPTIONS)
    for output, unit in [("depth", 0.002), ("ids", 1), ("classes", 1)]:
        levels = np.asarray(Image.open(tmp_path / output / "000003_1.png"))
        assert levels.dtype == np.uint16
        np.testing.assert_allclose(levels * unit, np.load(whole / output / "000003_1.npy"), atol=0.00101)
    with pytest.raises(oriel.Error, match="begun with label_format png, not npy"):
        oriel.write_dataset(tmp_path, make_sample, COUNT, device=renderer, **OPTIONS)
    with pytest.raises(oriel.Error, match=r"fine/depth/000000_0.png: .*raise the depth unit.*needs a new folder"):
        oriel.write_dataset(
            tmp_path / "fine", make_sample, 1, device=renderer, label_format="png", depth_unit=1e-5, **OPTIONS
        )


def test_a_folder_from_before_cached_light_keeps_what_auto_meant_then():
    from oriel._dataset_settings import DatasetSettings
    from oriel._settings import defaults, nested

    one_sample = oriel.Settings({"antialiasing.samples": 1})
    earlier = {path: value for path, value in defaults().items() if not path.startswith("lighting.probe_")}
    for recorded, meant in ((earlier, ("direct", "maps")), (defaults(), ("auto", "auto"))):
        folder = DatasetSettings(nested(recorded), one_sample)
        drawn = folder.as_drawn(folder.for_scene(oriel.Scene()))
        assert (drawn["lighting.mode"], drawn["shadows.method"]) == meant
