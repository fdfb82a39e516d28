import pickle
import subprocess

import numpy as np
import pytest
from worlds import BOX, LABELS, PLAIN, assert_same, distort, is_inside, pixel_rays, ring, unit, yard

import oriel

SIZE = (200, 150)
MATRIX = np.array([[170, 0, 112.3], [0, 155, 61.7], [0, 0, 1]])
LENSES = {
    "pinhole": (0, 0, 0, 0, 0),
    "barrel": (-0.22, 0.05, 0.004, -0.003, 0.002),
    "pincushion": (0.15, 0.02, -0.006, 0.005, 0),
}


def random_pose(random):
    pose = np.eye(4)
    turn = np.linalg.qr(random.normal(size=(3, 3)))[0]
    pose[:3, :3] = turn * np.linalg.det(turn)
    pose[:3, 3] = random.uniform(-3, 3, 3)
    return pose


def to_world(pose, points):
    return points @ pose[:3, :3].T + pose[:3, 3]


def intersect(rays, corners):
    """The depth at which rays from the origin meet a triangle's plane, and the least weight of a corner there."""
    weights = rays @ np.linalg.inv(corners)
    total = weights.sum(axis=-1)
    return 1 / total, (weights / total[..., None]).min(axis=-1)


def slanted_triangles(seed):
    """A scene with an entity for each, a camera's pose, and their corners in that camera's space."""
    random = np.random.default_rng(seed)
    pose = random_pose(random)
    centres = random.uniform((-2.5, -1.5, 4), (2, 2.5, 7), (14, 1, 3))
    triangles = centres + random.uniform(-1.6, 1.6, (14, 3, 3))
    scene = oriel.Scene()
    material = oriel.Material(double_sided=True)
    for number, corners in enumerate(triangles, 1):
        scene.add(mesh=oriel.Mesh(to_world(pose, corners)), material=material, class_id=number)
    return scene, pose, triangles


@pytest.mark.parametrize("lens", LENSES)
@pytest.mark.parametrize("seed", range(3))
def test_depth_is_that_of_the_analytic_ray_to_a_hundredth_of_a_pixel(renderer, lens, seed):
    scene, pose, triangles = slanted_triangles(seed)
    camera = oriel.Camera(pose, MATRIX, SIZE, convention="opencv", distortion=LENSES[lens])
    images = renderer.render(scene, camera, outputs=LABELS)

    rays = pixel_rays(MATRIX, SIZE, LENSES[lens])
    depths, weights = np.moveaxis([intersect(rays, corners) for corners in triangles], 1, 0)
    hits = np.where((weights >= 0) & (depths > 0), depths, np.inf)
    seen = np.where(np.isfinite(hits.min(axis=0)), hits.argmin(axis=0) + 1, 0)
    inside = is_inside(seen)
    assert (seen[inside] > 0).sum() > 3000
    assert (images.classes != seen)[inside].sum() <= 3  # slivers that pass between the rays

    slopes = np.hypot(*np.gradient(depths, axis=(1, 2)))
    for number in range(1, len(triangles) + 1):
        shown = inside & (seen == number) & (images.classes == number)
        error = np.abs(images.depth - depths[number - 1])[shown]
        assert (error <= 0.01 * slopes[number - 1][shown] + 4e-6).all()


@pytest.mark.parametrize("lens", LENSES)
def test_a_projected_point_lies_on_its_pixels_ray(lens):
    pose = random_pose(np.random.default_rng(4))
    camera = oriel.Camera(pose, MATRIX, SIZE, convention="opencv", distortion=LENSES[lens])
    points = to_world(pose, 3 * pixel_rays(MATRIX, SIZE, LENSES[lens])).reshape(-1, 3)
    pixels = np.stack(np.meshgrid(np.arange(SIZE[0]), np.arange(SIZE[1])), axis=-1).reshape(-1, 2)
    np.testing.assert_allclose(camera.project(points), pixels, atol=1e-6)
    assert np.isnan(camera.project(to_world(pose, np.array([[0, 0, -1]])))).all()


@pytest.mark.parametrize("offset", [-0.01, 0.01])
def test_an_edge_covers_a_pixel_exactly_when_it_passes_its_centre(renderer, offset):
    x, y = (np.array([40, 90]) + offset - MATRIX[:2, 2]) / MATRIX.diagonal()[:2] * 5
    scene = oriel.Scene()
    scene.add(mesh=oriel.Mesh([(x, y, 5), (x, y + 1, 5), (x + 1, y, 5)]))
    ids = renderer.render(scene, oriel.Camera(np.eye(4), MATRIX, SIZE, convention="opencv"), outputs=LABELS).ids
    assert np.argwhere(ids).min(axis=0).tolist() == ([90, 40] if offset < 0 else [91, 41])


@pytest.mark.parametrize("lens", LENSES)
def test_the_colour_of_a_small_disc_is_centred_where_it_projects(renderer, lens):
    centre = np.array([-2.1, 1.6, 5])
    angles = np.linspace(0, 2 * np.pi, 33)
    rim = centre + 0.15 * np.stack([np.cos(angles), np.sin(angles), 0 * angles], axis=1)
    scene = oriel.Scene()
    scene.set_environment(intensity=0)
    scene.add(
        mesh=oriel.Mesh([centre, *rim], [(0, i + 1, i) for i in range(1, 33)], levels_of_detail=False),
        material=oriel.Material((1, 1, 1), unlit=True),
    )
    camera = oriel.Camera(np.eye(4), MATRIX, SIZE, convention="opencv", distortion=LENSES[lens])
    light = renderer.render(
        scene, camera, outputs="linear", settings={**PLAIN, "antialiasing": {"samples": 16}}
    ).linear[..., 1]
    found = (np.indices(light.shape)[::-1] * light).sum(axis=(1, 2)) / light.sum()
    expected = MATRIX @ (*distort(*centre[:2] / 5, LENSES[lens]), 1)
    np.testing.assert_allclose(found, expected[:2], atol=0.08)


@pytest.mark.parametrize("lens", LENSES)
def test_labels_agree_with_each_other_at_edges(renderer, lens):
    scene, pose, triangles = slanted_triangles(7)
    camera = oriel.Camera(pose, MATRIX, SIZE, convention="opencv", distortion=LENSES[lens])
    images = renderer.render(scene, camera, outputs=LABELS)
    is_hit = images.ids > 0
    assert (is_hit & ~is_inside(images.ids)).sum() > 500
    for other in (images.depth > 0, images.classes > 0, images.normal.any(axis=-1)):
        np.testing.assert_array_equal(other, is_hit)
    rays = pixel_rays(MATRIX, SIZE, LENSES[lens])
    for value in np.unique(images.ids[is_hit]):
        shown = images.ids == value
        number = scene.object(value).entity.class_id
        assert (images.classes[shown] == number).all()
        a, b, c = triangles[number - 1]
        normal = unit(np.cross(b - a, c - a))
        assert np.abs(images.normal[shown] @ pose[:3, :3] @ normal).min() > 0.9999
        distances = (rays[shown] * images.depth[shown, None] - a) @ normal
        assert np.abs(distances).max() < (1e-3 if lens == "pinhole" else 0.06)  # a pixel and a half, at 7 m


@pytest.mark.parametrize("lens", ["pinhole", "barrel"])
@pytest.mark.parametrize("zoom", [1, 0.9])
def test_motion_is_the_difference_of_two_projections(renderer, lens, zoom):
    scene = oriel.Scene()
    wall = scene.add(mesh=oriel.Mesh.box((40, 40, 1)), position=(0, 0, 6.5))
    scene.mark_previous()
    wall.position = (0.2, 0, 6.5)
    earlier = np.eye(4)
    earlier[1, 3] = 0.1
    camera, previous = (
        oriel.Camera(pose, np.diag([scale, scale, 1]) @ MATRIX, SIZE, convention="opencv", distortion=LENSES[lens])
        for pose, scale in [(np.eye(4), 1), (earlier, zoom)]
    )
    motion = renderer.render(scene, camera, outputs="motion", previous=previous).motion
    points = 6 * pixel_rays(MATRIX, SIZE, LENSES[lens])[15:-15, 15:-15].reshape(-1, 3)
    expected = camera.project(points) - previous.project(points - (0.2, 0, 0))
    np.testing.assert_allclose(motion[15:-15, 15:-15].reshape(-1, 2), expected, atol=0.02)


def test_the_two_conventions_name_the_same_camera(renderer):
    scene, pose, _ = slanted_triangles(1)
    opencv = oriel.Camera(pose, MATRIX, SIZE, convention="opencv")
    opengl = oriel.Camera(pose @ np.diag([1, -1, -1, 1]), MATRIX, SIZE, convention="opengl")
    np.testing.assert_array_equal(opengl.pose("opencv"), pose)
    assert_same(*(renderer.render(scene, camera, outputs=LABELS) for camera in (opencv, opengl)), LABELS)


def test_a_scenes_own_camera_keeps_its_place_and_lens():
    scene = oriel.Scene()
    scene.add("eye", camera={"fov": 90}, position=(3, 1, 0), look_at=(0, 1, 0))
    camera = scene.camera("eye", (201, 101))
    np.testing.assert_allclose(
        camera.project([(0, 1, 0), (0, 4, 0), (0, 1, -3)]), [(100, 50), (100, -0.5), (150.5, 50)], atol=1e-4
    )


def test_cameras_can_be_sliced_and_pickled():
    cameras = ring(5, distortion=LENSES["barrel"])
    some = pickle.loads(pickle.dumps(cameras[1:3]))
    assert (len(some), some.size) == (2, cameras.size)
    np.testing.assert_array_equal(some.project([(0, 1, 1)]), cameras.project([(0, 1, 1)])[1:3])


def test_the_command_line_takes_the_same_camera(renderer, tmp_path):
    scene = yard(0)
    scene.save(tmp_path / "yard.json")
    camera = ring(1, SIZE, intrinsics=MATRIX, distortion=LENSES["barrel"])[0]
    numbers = {"intrinsics": MATRIX, "distortion": camera.distortion, "pose": camera.pose("opengl")}
    flags = [f"--{name}={','.join(map(str, values.ravel().tolist()))}" for name, values in numbers.items()]
    subprocess.run(
        [
            "oriel",
            "render",
            "yard.json",
            "--size=200x150",
            "--convention=OpenGL",
            *flags,
            "--depth=depth.npy",
            "--classes=classes.npy",
            "--validate",
            f"--device={renderer.device.uuid}",
        ],
        cwd=tmp_path,
        check=True,
    )
    images = renderer.render(scene, camera, outputs=LABELS)
    assert len(np.unique(images.classes)) == 5
    np.testing.assert_array_equal(np.load(tmp_path / "classes.npy"), images.classes)
    np.testing.assert_allclose(np.load(tmp_path / "depth.npy"), images.depth, rtol=1e-5)


def test_stacked_cameras_project_as_each_does():
    moved = np.diag([1.0, -1, -1, 1])
    moved[0, 3] = 0.5
    parts = [
        oriel.Camera(np.eye(4), MATRIX, SIZE, convention="opencv", distortion=np.c_[[0.1, 0, 0, 0, 0.2, 0, 0, 0]]),
        oriel.Camera(moved, np.diag([40, 50, 1]), SIZE, convention="opengl"),
    ]
    points = [(0.3, -0.4, 2), (1, 1, 5)]
    np.testing.assert_allclose(oriel.Camera.stack(parts).project(points), [part.project(points) for part in parts])
    with pytest.raises(ValueError, match="same size"):
        oriel.Camera.stack([*parts, oriel.Camera.look_at((0, 0, 1), (0, 0, 0), (7, 7))])


def test_the_default_near_plane_shows_what_is_6_mm_away_in_a_large_scene(renderer):
    scene = oriel.Scene()
    scene.add(mesh=oriel.Mesh.plane(400, 400))
    finger = scene.add(mesh=oriel.Mesh.box(), position=(0, 1, -0.011), scale=0.01)
    camera = oriel.Camera.look_at((0, 1, 0), (0, 1, -1), (9, 9))
    assert renderer.render(scene, camera, outputs="depth").depth[4, 4] == pytest.approx(0.006, abs=1e-5)
    worlds = oriel.Worlds(scene, 1, camera, outputs="depth", renderer=renderer)
    worlds.select(finger)
    assert worlds.render().depth[0, 0, 4, 4] == pytest.approx(0.006, abs=1e-5)


def test_the_depth_of_a_long_floor_that_passes_the_near_plane_is_exact_at_its_far_end(renderer):
    random = np.random.default_rng(0)
    scene = oriel.Scene()
    scene.add(mesh=oriel.Mesh.box((200, 2, 4)), position=(0, -1, 0))
    scene.add(mesh=BOX, position=(0, 5, 0))  # with it, the camera is among the geometry, and its near plane is close
    eyes = random.uniform((-90, 1, -1.8), (-10, 2.3, 1.8), (32, 3))
    cameras = oriel.Camera.look_at(eyes, (0, 1, 0), (84, 84), fov_degrees=92)
    images = renderer.render_batch(scene, cameras, outputs=("depth", "ids"))
    rises = np.einsum("yxi,ni->nyx", pixel_rays(cameras.intrinsics[0], cameras.size), cameras.pose("opencv")[:, 1, :3])
    on_floor = images.ids == 1
    assert images.depth[on_floor].max() > 80
    np.testing.assert_allclose(images.depth[on_floor], (-eyes[:, 1, None, None] / rises)[on_floor], rtol=0.01)
