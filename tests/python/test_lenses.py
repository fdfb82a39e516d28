"""The lens models, against OpenCV's projection and closed forms."""

import json
import pickle
import subprocess

import cv2
import numpy as np
import pytest
from worlds import PLAIN, assert_alike, assert_same, is_inside, unit, yard

import oriel

SIZE = (120, 90)
MATRIX = np.array([[95, 0, 62.3], [0, 88, 41.7], [0, 0, 1]])
WIDE = np.array([[30, 0, 58.8], [0, 29, 45.6], [0, 0, 1]])
FISHEYE = (-0.02, 0.004, -0.001, 0.00005)
LENSES = {
    "rational": ("rational", MATRIX, (0.4, -0.1, 0.002, -0.001, 0.02, 0.7, -0.05, 0.03)),
    "thin prism": ("thin_prism", MATRIX, (-0.1, 0.02, 0.002, 0.001, 0, 0.05, 0, 0, 0.01, -0.004, -0.008, 0.003)),
    "narrow fisheye": ("fisheye", MATRIX, FISHEYE),
    "wide fisheye": ("fisheye", WIDE, FISHEYE),
    "panorama": ("equirectangular", None, None),
}
POSE = oriel.Camera.look_at((0.3, 1.2, 0.5), (2, 0.7, -1.5), up=(0.2, 1, 0)).pose("opencv")
HALF_ROOM = np.array([3.0, 2.0, 4.0])
PIXELS = np.stack(np.meshgrid(np.arange(SIZE[0]), np.arange(SIZE[1])), axis=-1)


def camera_with(lens, pose=POSE):
    model, matrix, distortion = LENSES[lens]
    return oriel.Camera(pose, matrix, SIZE, convention="opencv", model=model, distortion=distortion)


def room(**material):
    """Six walls around the origin, of the classes 1 to 6: -X, +X, -Y, and so on."""
    scene = oriel.Scene()
    for wall in range(6):
        axis = np.eye(3)[wall // 2]
        box = oriel.Mesh.box(2 * HALF_ROOM * (1 - axis) + 1)
        place = axis * (HALF_ROOM + 0.5) * (wall % 2 * 2 - 1)
        scene.add(mesh=box, position=place, class_id=wall + 1, material=oriel.Material(**material))
    return scene


def true_pixels(lens, points, pose=POSE):
    """Where OpenCV shows points of the world. Behind a fisheye, which it cannot project, its formula is continued."""
    model, matrix, distortion = LENSES[lens]
    seen = (points.astype(float) - pose[:3, 3]) @ pose[:3, :3]
    x, y, z = unit(seen).T
    still = np.zeros(3), np.zeros(3)
    if model == "equirectangular":
        return (
            np.stack([np.arctan2(x, z) / (2 * np.pi), np.arcsin(y) / np.pi], axis=-1) * SIZE + np.subtract(SIZE, 1) / 2
        )
    if model != "fisheye":
        return cv2.projectPoints(seen, *still, matrix, np.array(distortion))[0][:, 0]
    angle = np.arccos(z)
    radius = angle * np.polyval([*distortion[::-1], 1], angle**2)
    continued = unit(seen[:, :2]) * radius[:, None] * matrix.diagonal()[:2] + matrix[:2, 2]
    ahead = cv2.fisheye.projectPoints(seen[None], *still, matrix, np.array(distortion))[0][0]
    return np.where(z[:, None] > 0.01, ahead, continued)


@pytest.mark.parametrize("lens", LENSES)
def test_each_pixel_shows_the_point_that_opencv_projects_to_it(renderer, lens):
    camera = camera_with(lens)
    images = renderer.render(room(), camera, outputs=("position", "depth", "classes", "camera_normal"))
    shown = (images.classes > 0) & is_inside(images.classes)
    assert shown.mean() > 0.7
    points, walls = images.position[shown], images.classes[shown] - 1
    assert np.abs(true_pixels(lens, points) - PIXELS[shown]).max() < 0.01
    assert np.abs(camera.project(points) - PIXELS[shown]).max() < 0.01

    outward = np.eye(3)[walls // 2] * (walls % 2 * 2.0 - 1)[:, None]
    np.testing.assert_allclose((points * outward).sum(axis=1), HALF_ROOM[walls // 2], atol=1e-4)
    np.testing.assert_allclose(images.camera_normal[shown], -outward @ POSE[:3, :3], atol=1e-3)
    seen = (points - POSE[:3, 3]) @ POSE[:3, :3]
    is_pinhole = camera.model in ("rational", "thin_prism")
    np.testing.assert_allclose(
        images.depth[shown], seen[:, 2] if is_pinhole else np.linalg.norm(seen, axis=1), rtol=1e-5
    )
    assert (seen[:, 2].min() < -1) == (lens in ("wide fisheye", "panorama"))


def test_a_fisheye_is_black_and_unlabelled_beyond_the_angle_at_which_its_polynomial_turns_back(renderer):
    camera = oriel.Camera(POSE, WIDE, SIZE, convention="opencv", model="fisheye", distortion=np.c_[[-1 / 12, 0, 0, 0]])
    images = renderer.render(room(unlit=True), camera, outputs=("color", "ids"), settings=PLAIN)
    radius = np.linalg.norm((PIXELS - WIDE[:2, 2]) / WIDE.diagonal()[:2], axis=-1)
    rim = 4 / 3  # at an angle of 2
    assert images.ids[radius < rim - 0.001].all()
    assert not images.ids[radius > rim].any()
    assert (images.color[radius > rim] == (0, 0, 0, 255)).all()
    assert np.isnan(camera.project([POSE[:3, :3] @ (np.sin(2.1), 0, np.cos(2.1)) + POSE[:3, 3]])).all()


def test_a_point_beyond_the_fold_of_a_polynomial_is_not_projected_back_into_the_picture():
    camera = oriel.Camera(np.eye(4), MATRIX, SIZE, convention="opencv", distortion=(-1 / 3, 0, 0, 0))
    before, beyond = camera.project([(0.99, 0, 1), (1.01, 0, 1)])
    assert np.isfinite(before).all()
    assert np.isnan(beyond).all()
    with pytest.raises(ValueError, match=r"sees only 229\.0"):
        oriel.Camera.look_at((0, 0, 0), (0, 0, 1), fov_degrees=300, model="fisheye", distortion=(-1 / 12, 0, 0, 0))


def test_the_pixels_beyond_that_fold_show_nothing(renderer):
    camera = oriel.Camera(POSE, MATRIX, SIZE, convention="opencv", distortion=(-0.4, 0, 0, 0))
    images = renderer.render(room(), camera, outputs=("position", "ids"))
    # r - 0.4 r^3 peaks at r^2 = 1 / 1.2.
    radii = np.linalg.norm((PIXELS - MATRIX[:2, 2]) / MATRIX.diagonal()[:2], axis=-1) / (2 / 3 / np.sqrt(1.2))
    assert (images.ids[radii < 0.97] > 0).all()
    assert (radii > 1).sum() > 1000
    assert not images.ids[radii > 1].any()
    shown = is_inside(images.ids) & (images.ids > 0)
    assert np.abs(camera.project(images.position[shown]) - PIXELS[shown]).max() < 0.01


def test_the_field_of_view_of_a_fisheye_spans_its_height():
    camera = oriel.Camera.look_at((0, 0, 0), (0, 0, -1), SIZE, fov_degrees=200, model="fisheye", distortion=FISHEYE)
    above = np.radians(100)
    np.testing.assert_allclose(camera.project([(0, np.sin(above), -np.cos(above))]), [(59.5, -0.5)], atol=1e-9)


@pytest.mark.parametrize("lens", ["thin prism", "wide fisheye", "panorama"])
def test_motion_is_the_difference_of_two_projections(renderer, lens):
    before = oriel.Camera.look_at((0.25, 1.2, 0.55), (2, 0.75, -1.4), up=(0.2, 1, 0)).pose("opencv")
    outputs = ("position", "motion", "classes")
    images = renderer.render(room(), camera_with(lens), outputs=outputs, previous=camera_with(lens, before))
    shown = (images.classes > 0) & is_inside(images.classes)
    shown[:8] = shown[-8:] = False  # a panorama's poles
    expected = PIXELS[shown] - true_pixels(lens, images.position[shown], before)
    expected[:, 0] -= np.round(expected[:, 0] / SIZE[0]) * SIZE[0]
    assert np.abs(expected).max() > 1
    assert np.abs(images.motion[shown] - expected).max() < 0.1


@pytest.mark.parametrize("exposure", ["gentle", True])
def test_the_faces_of_a_panorama_share_one_exposure(renderer, exposure):
    scene = room(base_color=(0, 0, 0), emissive=(6, 6, 6))
    scene.set_environment(intensity=0)
    scene.add(
        mesh=oriel.Mesh.box((3, 3, 0.1)), position=(0, 0, -2), material=oriel.Material((0, 0, 0), emissive=(90, 90, 90))
    )
    camera = oriel.Camera.look_at((0, 0, 0), (0, 0, -1), SIZE, model="equirectangular")
    settings = {**PLAIN, "exposure.auto": exposure, "tonemap.operator": "linear"}
    images = renderer.render(scene, camera, outputs=("color", "classes"), settings=settings)
    walls = images.color[is_inside(images.classes > 0, 2) & (images.classes > 0), 1].astype(int)
    assert 20 < walls.min() <= walls.max() <= walls.min() + 1 < 255


def test_a_panorama_is_the_same_in_a_batch_that_is_drawn_in_parts_and_in_worlds(renderer):
    scene, outputs = yard(0), ("color", "depth", "ids")
    cameras = oriel.Camera.look_at([(0, 2, 3), (3, 1, 0), (0, 3, 0.1)], (0, 0, 0), (48, 24), model="equirectangular")
    settings = {**PLAIN, "exposure.auto": False}
    batch = renderer.render_batch(scene, cameras, outputs=outputs, settings=settings, working_bytes=1, boxes=True)
    worlds = oriel.Worlds(scene, 2, cameras, outputs=outputs, settings=settings, renderer=renderer).render()
    for index in range(3):
        alone = renderer.render(scene, pickle.loads(pickle.dumps(cameras[index])), outputs=outputs, settings=settings)
        assert_same(batch, alone, outputs, index)
        assert_alike(worlds, (1, index), alone, outputs)
        assert batch.boxes[index][:, 1].sum() == np.count_nonzero(alone.ids) > 100


def test_effects_that_would_show_the_seams_of_a_wide_lens_are_refused(renderer):
    with pytest.raises(oriel.Error, match="bloom"):
        renderer.render(room(), camera_with("panorama"), settings={"bloom.enabled": True})


def test_the_model_follows_from_the_count_of_coefficients_and_survives_stacking():
    def camera(distortion):
        return oriel.Camera(POSE, MATRIX, SIZE, convention="opencv", distortion=distortion)

    parts = [camera((0.1, 0, 0, 0)), camera(LENSES["rational"][2]), camera((*LENSES["thin prism"][2], 0, 0))]
    assert [part.model for part in parts] == ["pinhole", "rational", "thin_prism"]
    points = [(2, 1, -1), (3, 0, -2)]
    np.testing.assert_allclose(oriel.Camera.stack(parts).project(points), [part.project(points) for part in parts])
    with pytest.raises(ValueError, match="all fisheye"):
        oriel.Camera.stack([parts[0], camera_with("wide fisheye")])


@pytest.mark.parametrize("lens", ["rational", "wide fisheye", "panorama"])
def test_the_record_of_a_dataset_makes_its_camera_again(renderer, lens, tmp_path):
    sample = oriel.Sample(room(), camera_with(lens))
    oriel.write_dataset(tmp_path, lambda _: sample, 1, outputs="position", device=renderer)
    view = json.loads((tmp_path / "samples/000000.json").read_text())["views"][0]
    named = {"model": view["model"], "distortion": view["distortion"] or None}
    camera = oriel.Camera(view["pose"], view["intrinsics"], view["size"], convention="opencv", **named)
    point = np.load(tmp_path / view["files"]["position"])[30, 40]
    np.testing.assert_allclose(camera.project([point]), [(40, 30)], atol=0.01)
    assert view["depth_along"] == ("axis" if lens == "rational" else "ray")
    assert "position" in json.loads((tmp_path / "dataset.json").read_text())["conventions"]


def test_the_command_line_takes_a_fisheye(renderer, tmp_path):
    scene = room()
    scene.save(tmp_path / "room.json")
    numbers = {"--intrinsics": WIDE, "--distortion": FISHEYE, "--pose": POSE}
    flags = [f"{flag}={','.join(map(str, np.ravel(values)))}" for flag, values in numbers.items()]
    flags += ["--lens=fisheye", "--convention=opencv", "--size=120x90", "--camera-normal=normal.npy"]
    subprocess.run(["oriel", "render", "room.json", *flags], cwd=tmp_path, check=True)
    expected = renderer.render(scene, camera_with("wide fisheye"), outputs="camera_normal").camera_normal
    np.testing.assert_allclose(np.load(tmp_path / "normal.npy"), expected, atol=1e-4)
