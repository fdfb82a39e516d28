"""Instances and polygons in datasets, and the layouts of YOLO and BOP, which are read as their makers describe them."""

import functools
import json
import re
from pathlib import Path

import cv2
import numpy as np
import pytest
import yaml
from PIL import Image
from pycocotools import mask as coco_mask
from pycocotools.coco import COCO
from pytest import approx
from samples import POSE_OPTIONS, files_in, posed_things, write_posed_things
from test_robots import joint, link, robot
from worlds import PLAIN, ring, unit, yard

import oriel
from oriel import _bop_models

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")

STORED = Path(__file__).with_name("stored")
VIEWS = [(0, 0), (1, 0), (1, 1)]


def read_json(file):
    return json.loads(file.read_text())


def decoded(segmentation, shape=(32, 40)):
    runs = coco_mask.frPyObjects(segmentation, *shape)
    return coco_mask.decode(coco_mask.merge(runs) if isinstance(runs, list) else runs).astype(bool)


@pytest.fixture(scope="module")
def truth(renderer):
    """The instances of each view, by their classes."""
    found = {}
    for index, view in VIEWS:
        sample = posed_things(index)
        labels = oriel.label_instances(
            sample.scene, sample.cameras[view], keypoints=POSE_OPTIONS["keypoints"], device=renderer
        )
        found[index, view] = {one.class_id: one for one in labels}
    return found


@pytest.mark.parametrize("mask_format", ["rle", "polygons"])
def test_a_record_describes_every_instance_as_a_single_picture_does(renderer, truth, tmp_path, mask_format):
    write_posed_things(tmp_path, renderer, **POSE_OPTIONS | {"mask_format": mask_format})
    coco = COCO(tmp_path / "annotations.json")
    assert coco.cats[1]["keypoints"] == ["top", "base"]
    assert truth[0, 0][5].visible_share == 0
    for image_id, (index, place) in enumerate(VIEWS, 1):
        view = read_json(tmp_path / f"samples/{index:06}.json")["views"][place]
        annotations = {one["instance"]: one for one in coco.imgToAnns[image_id]}
        assert len({entry["instance"] for entry in view["instances"]}) == 3
        for entry, expected in zip(view["instances"], truth[index, place].values(), strict=True):
            for key in ("pose", "scale", "box_3d", "corners", "visible_share"):
                assert np.array(entry[key]) == approx(getattr(expected, key), abs=1e-3), key
            np.testing.assert_array_equal(decoded(entry["amodal_segmentation"]), expected.amodal_mask)
            assert (tuple(entry["amodal_bbox"]), entry["amodal_area"]) == (
                expected.amodal_box,
                expected.amodal_mask.sum(),
            )
            assert (entry["instance"] in annotations) == expected.mask.any()
            if annotation := annotations.get(entry["instance"]):
                assert isinstance(annotation["segmentation"], list) == (mask_format == "polygons")
                np.testing.assert_array_equal(coco.annToMask(annotation), expected.mask)
                rows = [
                    (*one.pixel, one.visibility) if one.visibility else (0, 0, 0) for one in expected.keypoints.values()
                ]
                assert annotation.get("keypoints", []) == approx(np.ravel(rows), abs=1e-3)


def test_the_manual_shows_the_record_that_its_call_writes(renderer, tmp_path, monkeypatch):
    page = (Path(__file__).parents[2] / "docs/reference/datasets.md").read_text()
    program, record = re.search(r"### A record.*?```python(.*?)```.*?```json(.*?)```", page, re.DOTALL).groups()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(oriel, "write_dataset", functools.partial(oriel.write_dataset, device=renderer))
    exec(program, {"oriel": oriel})
    assert read_json(tmp_path / "one/samples/000000.json") == json.loads(record)


def test_a_threshold_drops_annotations_and_a_crowd_keeps_its_run_lengths(renderer, tmp_path):
    sample = posed_things(0)
    stones = {"size": (4, 2), "genera": [{"shape": {}}], "modifiers": [{"sample": {}}]}
    ground = sample.scene.add(terrain={"size": (16, 16), "flat_resolution": (17, 17)}, position=(0, -2, 0))
    ground.terrain.set_heights(np.zeros((17, 17)))
    sample.scene.add("stones", scatter=stones, position=(0, -2, -3), class_id=4)
    options = {"outputs": "ids", "mask_format": "polygons", "min_visible_share": 0.9, "device": renderer}
    oriel.write_dataset(tmp_path, lambda index: sample, 1, **options)
    annotations = read_json(tmp_path / "annotations.json")["annotations"]
    assert {one["category_id"]: type(one["segmentation"]) for one in annotations} == {3: list, 4: dict}
    shares = {
        one["entity"]: one["visible_share"]
        for one in read_json(tmp_path / "samples/000000.json")["views"][0]["instances"]
    }
    assert shares == {"frame": 1, "crate": approx(0.5, abs=0.3), "die": 0}
    with pytest.raises(oriel.Error, match=r"begun with min_visible_share 0\.9, not 0\.5"):
        oriel.write_dataset(tmp_path, lambda index: sample, 1, **options | {"min_visible_share": 0.5})
    with pytest.raises(oriel.Error, match="begun with mask_format polygons, not rle"):
        oriel.write_dataset(tmp_path, lambda index: sample, 1, outputs="ids", device=renderer)


@pytest.mark.parametrize("layout", ["yolo", "yolo-seg"])
def test_yolo_has_a_row_for_each_visible_instance(renderer, truth, tmp_path, layout):
    write_posed_things(tmp_path, renderer, layout=layout)
    data = yaml.safe_load((tmp_path / "data.yaml").read_text(encoding="utf-8"))
    assert data["names"] == {0: "crate", 1: 'cadre: "à trou"', 2: "die"}
    pictures = [file for split in ("train", "val") for file in sorted((tmp_path / data[split]).iterdir())]
    assert [file.parent.name for file in pictures] == ["train", "val", "val"]
    for picture, key in zip(pictures, VIEWS, strict=True):
        text = (tmp_path / "labels" / picture.parent.name / f"{picture.stem}.txt").read_text()
        rows = {(1, 3, 5)[int(index)]: numbers for index, *numbers in map(str.split, text.splitlines())}
        assert rows.keys() == {class_id for class_id, one in truth[key].items() if one.box}
        for class_id, numbers in rows.items():
            points = np.array(numbers, float).reshape(-1, 2) * Image.open(picture).size
            if layout == "yolo":
                assert [*(points[0] - points[1] / 2), *points[1]] == approx(truth[key][class_id].box, abs=1e-3)
            else:
                np.testing.assert_array_equal(decoded([points.round(3).ravel().tolist()]), truth[key][class_id].mask)


def read_ply(file):
    """Returns the vertices, their normals and the triangles."""
    header, body = (part.splitlines() for part in file.read_text().split("end_header\n"))
    assert header[:2] == ["ply", "format ascii 1.0"]
    vertex_count, face_count = (int(line.split()[2]) for line in header if line.startswith("element"))
    rows, faces = np.loadtxt(body[:vertex_count]), np.loadtxt(body[vertex_count:], int)
    assert faces[:, 0].tolist() == [3] * face_count
    return rows[:, :3], rows[:, 3:], faces[:, 1:]


def covered_pixels(corners, low, high):
    """Which pixels' centres lie in any of the triangles, (T, 3, 2)."""
    pixels = np.stack(np.meshgrid(np.arange(low[0], high[0]), np.arange(low[1], high[1])), axis=-1)
    edges, offsets = np.roll(corners, -1, axis=1) - corners, pixels[:, :, None, None] - corners
    sides = edges[..., 0] * offsets[..., 1] - edges[..., 1] * offsets[..., 0]
    return ((sides >= 0).all(axis=-1) | (sides <= 0).all(axis=-1)).any(axis=-1)


def bop_box(mask, offset=(0, 0)):
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    return [left - offset[0], top - offset[1], width - 1, height - 1]


def check_bop_image(root, scene, image):
    """Projects each model by K [R, t], and compares all that the files say with its silhouette."""
    folder = root / f"train_pbr/{scene:06}"
    camera, poses, infos = (
        read_json(folder / f"scene_{name}.json")[str(image)] for name in ("camera", "gt", "gt_info")
    )
    assert Image.open(folder / f"rgb/{image:06}.png").mode == "RGB"
    depth = np.asarray(Image.open(folder / f"depth/{image:06}.png")) * camera["depth_scale"]
    height, width = depth.shape
    for row, (pose, info) in enumerate(zip(poses, infos, strict=True)):
        vertices, _, triangles = read_ply(root / f"models/obj_{pose['obj_id']:06}.ply")
        rotation = np.reshape(pose["cam_R_m2c"], (3, 3))
        assert np.linalg.det(rotation) == approx(1)
        projected = (vertices @ rotation.T + pose["cam_t_m2c"]) @ np.reshape(camera["cam_K"], (3, 3)).T
        whole = covered_pixels(
            (projected[:, :2] / projected[:, 2:])[triangles], (-width, -height), (2 * width, 2 * height)
        )
        mask, visible = (
            np.asarray(Image.open(folder / f"{kind}/{image:06}_{row:06}.png")) for kind in ("mask", "mask_visib")
        )
        assert set(np.unique([mask, visible])) <= {0, 255}
        assert (whole[height:-height, width:-width] != (mask > 0)).sum() <= 1
        assert (visible <= mask).all()
        assert info["px_count_all"] == approx(whole.sum(), abs=1)
        assert (info["px_count_visib"], info["px_count_valid"]) == ((visible > 0).sum(), (depth[mask > 0] > 0).sum())
        assert info["visib_fract"] == info["px_count_visib"] / info["px_count_all"]
        boxes = [bop_box(whole, (width, height)), bop_box(visible)] if visible.any() else [[-1] * 4] * 2
        assert [info["bbox_obj"], info["bbox_visib"]] == boxes
        assert (np.abs(depth[visible > 0] - projected[:, 2].mean()) <= np.ptp(projected[:, 2]) + 1).all()
    return camera, poses, infos


def test_bop_files_agree_with_their_own_models(renderer, tmp_path):
    write_posed_things(tmp_path, renderer, layout="bop", depth_unit=0.0005)
    for index, view in VIEWS:
        camera, poses, infos = check_bop_image(tmp_path, index, view)
        assert [pose["obj_id"] for pose in poses] == [3, 1, 5]
        eye = -np.reshape(camera["cam_R_w2c"], (3, 3)).T @ camera["cam_t_w2c"]
        assert eye == approx([(0, 0, 6000), (3000, 2000, -5000)][view], abs=1e-3)
        if (index, view) == (1, 0):
            assert infos[1]["px_count_visib"] == infos[1]["px_count_valid"] < infos[1]["px_count_all"], (
                "the edge cuts it"
            )
    frame = {"min_x": -1250, "min_y": -100, "min_z": -1250, "size_x": 2500, "size_y": 200, "size_z": 2500}
    assert read_json(tmp_path / "models/models_info.json")["3"] == approx(
        frame | {"diameter": np.linalg.norm([2500, 200, 2500])}
    )
    lens = read_json(tmp_path / "camera.json")
    assert [lens[key] for key in ("width", "height", "cx", "cy", "depth_scale")] == [40, 32, 19.5, 15.5, 0.5]


@pytest.mark.parametrize("model_up", ["y", "z"])
def test_bop_models_come_from_shapes_arrays_and_files(renderer, tmp_path, model_up):
    wedge = oriel.Mesh([(0, 0, 0), (1, 0, 0), (0, 2, 0), (0, 0, 1)], [(0, 2, 1), (0, 1, 3), (0, 3, 2), (1, 2, 3)])
    scene, random = oriel.Scene(), np.random.default_rng(3)
    meshes = [wedge, oriel.Mesh.sphere(0.7, 5), oriel.Mesh.cylinder(0.5, 1.5, 5), oriel.Mesh.box((1, 0.5, 2))]
    for number, mesh in enumerate(meshes):
        turn = unit(random.normal(size=4))
        scene.add(mesh=mesh, position=(number - 1.5, 0, 0), rotation=turn, scale=(-1, 1, 0.9), class_id=number + 1)
    scene.add(mesh=oriel.Mesh.plane(1, 2), position=(0, -1, 0), class_id=5)
    scene.add(shape={"type": "capsule", "size": (0.8, 2, 1), "segments": 5}, position=(-2, 1, 0), class_id=7)
    scene.add(model=STORED / "baked-6.oriel", position=(0, 1, 0), class_id=6)
    sample = oriel.Sample(scene, oriel.Camera.look_at((0.3, 2, 6), (0, 0, 0), (40, 32)))
    options = {"outputs": ("color", "depth"), "settings": PLAIN, "device": renderer}
    oriel.write_dataset(tmp_path, lambda index: sample, 1, layout="bop", model_up=model_up, **options)
    assert len(check_bop_image(tmp_path, 0, 0)[1]) == 7
    for class_id in (1, 2, 3, 4, 7):
        vertices, normals, _ = read_ply(tmp_path / f"models/obj_{class_id:06}.ply")
        assert vertices.min(axis=0) == approx(-vertices.max(axis=0), abs=1e-3)
        assert ((vertices - vertices.mean(axis=0)) * normals).sum(axis=1).min() > 0, "they point outward"
    assert read_json(tmp_path / "models/models_info.json")["1"][f"size_{'z' if model_up == 'y' else 'y'}"] == approx(
        2000, abs=0.1
    )


def test_a_robot_s_link_is_one_bop_model_but_a_robot_that_moves_is_not(renderer, tmp_path, monkeypatch):
    """The slider stays within the box of the rail."""
    parts = link("rail", '<box size="2 .5 .1"/>'), link("slider", '<box size=".2 .1 .1"/>')
    (tmp_path / "a.urdf").write_text(robot(*parts, joint("slide", "prismatic", "rail", "slider")))
    exported, corners_of = [], _bop_models._corners_of
    monkeypatch.setattr(_bop_models, "_corners_of", lambda *given: exported.append(given) or corners_of(*given))

    def write(name, **keys):
        scene = oriel.Scene()
        entity = scene.add("robot", model=tmp_path / "a.urdf", **keys)

        def make_sample(index):
            entity.set_joints([0.3 * index])
            return oriel.Sample(scene, oriel.Camera.look_at((0.3, 2, 2), (0, 0, 0), (40, 32)))

        oriel.write_dataset(tmp_path / name, make_sample, 3, layout="bop", settings=PLAIN, device=renderer)

    write("link", nodes=[{"name": "slider", "class_id": 1}])
    assert len(check_bop_image(tmp_path / "link", 2, 0)[1]) == len(exported) == 1
    with pytest.raises(oriel.Error, match='"robot" differs in shape'):
        write("whole", class_id=1)


def test_colour_can_be_jpeg_as_bop_s_toolkit_expects(renderer, tmp_path):
    for suffix in ("png", "jpg"):
        write_posed_things(tmp_path / suffix, renderer, layout="bop", color_format=suffix)
    png, jpeg = (Image.open(tmp_path / f"{suffix}/train_pbr/000001/rgb/000001.{suffix}") for suffix in ("png", "jpg"))
    assert jpeg.format == "JPEG"
    assert np.abs(np.asarray(jpeg, int) - np.asarray(png.convert("RGB"))).mean() < 2
    assert read_json(tmp_path / "jpg/annotations.json")["images"][0]["file_name"] == "train_pbr/000000/rgb/000000.jpg"
    with pytest.raises(oriel.Error, match="begun with color_format jpg, not png"):
        write_posed_things(tmp_path / "jpg", renderer, layout="bop")


def test_the_diameter_is_that_of_all_pairs(monkeypatch):
    monkeypatch.setattr(_bop_models, "_DISTANCES_AT_ONCE", 200)
    random = np.random.default_rng(0)
    for _ in range(30):
        points = random.normal(size=(random.integers(2, 90), 3)) * random.uniform(0, 3, 3) + random.normal(size=3)
        assert _bop_models.diameter(points) == approx(np.linalg.norm(points[:, None] - points, axis=2).max())


@pytest.mark.parametrize("layout", ["oriel", "bop", "yolo-seg"])
def test_the_files_do_not_depend_on_how_the_work_is_split_or_resumed(renderer, tmp_path, layout):
    scene = yard(0)
    boxes = oriel.EntityArray(scene.roots[2:])

    def make_sample(index):
        random = np.random.default_rng(index)
        boxes.set_poses(np.hstack([random.uniform(-2, 2, (4, 3)), unit(random.normal(size=(4, 4)))]))
        return oriel.Sample(scene, ring(1 + index % 2, (16, 12)))

    def write(folder, shard=(0, 1)):
        options = {"classes": dict(enumerate("abcd", 1)), "settings": PLAIN, "min_visible_share": 0.1, **POSE_OPTIONS}
        return oriel.write_dataset(folder, make_sample, count, layout=layout, shard=shard, device=renderer, **options)

    # Samples are drawn together only after the first 16.
    count = 22 if layout == "oriel" else 3
    write(tmp_path / "whole")
    for first in (2, 1, 0):
        write(tmp_path / "parts", (first, 3))
    expected = files_in(tmp_path / "whole")
    assert files_in(tmp_path / "parts") == expected
    for name in read_json(tmp_path / "parts/samples/000001.json").get("files", [])[::4]:
        (tmp_path / "parts" / name).unlink()
    assert write(tmp_path / "parts")
    assert files_in(tmp_path / "parts") == expected


def test_a_layout_refuses_what_it_cannot_describe(renderer, tmp_path):
    def write(name, sample, **options):
        oriel.write_dataset(tmp_path / name, lambda index: sample, 1, settings=PLAIN, device=renderer, **options)

    plain = posed_things(0)
    with pytest.raises(oriel.Error, match="only pinhole cameras"):
        write("lens", oriel.Sample(plain.scene, ring(1, distortion=(-0.01, 0, 0, 0))), layout="bop")
    with pytest.raises(oriel.Error, match="no name for the class 3"):
        write("names", plain, layout="yolo", classes={1: "crate"})
    plain.scene.add("ball", mesh=oriel.Mesh.sphere(segments=4), class_id=1)
    with pytest.raises(oriel.Error, match=r'"ball" differs in shape or scale from .*obj_000001\.ply'):
        write("shapes", plain, layout="bop")
    for options, message in [
        ({"layout": "bop", "outputs": "color"}, "needs color and depth"),
        ({"layout": "bop", "label_format": "npy"}, 'needs label_format="png"'),
        ({"layout": "yolo"}, "needs classes"),
        ({"layout": "yolo", "classes": {1: "crate"}, "validation_count": 1}, "validation_count must be from 0 to 0"),
        ({"validation_count": 1}, "validation_count needs layout"),
        ({"model_up": "z"}, "model_up needs layout"),
        ({"color_format": "jpeg"}, "color_format must be one of 'png', 'jpg'"),
        ({"mask_format": "png"}, "mask_format must be one of"),
    ]:
        with pytest.raises(ValueError, match=message):
            write("arguments", plain, **options)
    assert not (tmp_path / "arguments").exists()
