"""Lidars, against analytic shapes."""

import pickle

import numpy as np
import pytest
from worlds import PLAIN, assert_same, unit, yard

import oriel

OUTPUTS = ("depth", "position", "ids", "classes", "intensity", "normal", "albedo")
ELEVATIONS = np.linspace(15, -40, 12)


def pose_at(position):
    pose = np.eye(4)
    pose[:3, 3] = position
    return pose


def ranges_to_sphere(origins, directions, centre, radius):
    along = ((centre - origins) * directions).sum(axis=-1)
    square = radius**2 - ((centre - origins) ** 2).sum(axis=-1) + along**2
    return np.where((square > 0) & (along > 0), along - np.sqrt(np.abs(square)), np.inf)


@pytest.mark.parametrize("seed", range(3))
def test_any_beams_measure_a_floor_and_a_ball(renderer, seed):
    random = np.random.default_rng(seed)
    centre, eye = np.array([0.5, 1, -2]), random.uniform((-1, 1, 0), (1, 2, 1))
    scene = oriel.Scene()
    scene.add(mesh=oriel.Mesh.plane(400, 400), material=oriel.Material((0.5, 0.5, 0.5)), class_id=1)
    ball = scene.add(mesh=oriel.Mesh.sphere(1, 256), material=oriel.Material((1, 0, 0)), position=centre, class_id=2)
    pose = oriel.Camera.look_at(eye, random.normal(size=3)).pose("opencv")
    lidar = oriel.Lidar(pose, random.normal(size=(23, 67, 3)), origins=random.normal(size=(23, 1, 3)) / 20, far=30)
    scan = renderer.render(scene, pickle.loads(pickle.dumps(lidar)), outputs=OUTPUTS)

    starts, ways = lidar.origins @ pose[:3, :3].T + eye, lidar.directions @ pose[:3, :3].T
    to_floor = np.where(ways[..., 1] < 0, -starts[..., 1] / ways[..., 1], np.inf)
    ranges = np.minimum(to_floor, ranges_to_sphere(starts, ways, centre, 1))
    classes = np.where(ranges > 30, 0, np.where(ranges == to_floor, 1, 2))
    assert (scan.classes != classes).sum() <= 1
    assert scene.object(scan.ids[scan.classes == 2][0]).entity == ball
    for output in OUTPUTS:
        assert not scan[output][scan.classes == 0].any()

    hit = (classes > 0) & (scan.classes == classes)
    points = starts[hit] + ways[hit] * ranges[hit, None]
    normals = np.where(classes[hit, None] == 1, (0, 1, 0), unit(points - centre))
    cosines = -(normals * ways[hit]).sum(axis=-1)
    assert (np.abs(scan.depth[hit] - ranges[hit]) * cosines).max() < 3e-4  # the ball is a polyhedron
    np.testing.assert_allclose(scan.position[hit], starts[hit] + ways[hit] * scan.depth[hit, None], atol=1e-4)
    np.testing.assert_allclose(scan.normal[hit], normals, atol=0.01)
    np.testing.assert_allclose(scan.albedo[hit], np.where(classes[hit, None] == 1, 0.5, (1, 0, 0)), atol=1e-3)
    np.testing.assert_allclose(scan.intensity[hit], np.where(classes[hit] == 1, 0.5, 0.2126) * cosines, atol=0.003)


def test_a_spinning_lidar_turns_right_from_behind_about_its_up_axis():
    level, rising = np.sqrt(0.5), np.sqrt(3) / 2
    about_y = oriel.Lidar.spinning(np.eye(4), [0, 60], 4).directions
    np.testing.assert_allclose(
        about_y[0], np.array([(-1, 0, 1), (-1, 0, -1), (1, 0, -1), (1, 0, 1)]) * level, atol=1e-9
    )
    about_z = oriel.Lidar.spinning(np.eye(4), [0, 60], 4, up="z").directions
    np.testing.assert_allclose(about_z[1, 2], (level / 2, -level / 2, rising))


def test_beams_pass_through_what_is_nearer_than_the_least_range(renderer):
    scene = oriel.Scene()
    scene.add(mesh=oriel.Mesh.box((0.1, 0.1, 0.1)))
    scene.add(mesh=oriel.Mesh.box((8, 8, 8)))
    for near, expected in [(None, 0.05), (0.2, 4)]:
        lidar = oriel.Lidar(np.eye(4), [(0, 0, 1), (0, 0, -2), (1, 0, 0)], near=near)
        np.testing.assert_allclose(renderer.render(scene, lidar, outputs="depth").depth, [[expected] * 3], rtol=1e-5)


def test_a_scan_is_the_same_in_a_batch_that_is_drawn_in_parts(renderer):
    scene, poses = yard(0), [pose_at((x, 2, 3)) for x in range(3)]
    batch = renderer.render_batch(scene, oriel.Lidar.spinning(poses, ELEVATIONS, 50), outputs=OUTPUTS, working_bytes=1)
    for index, pose in enumerate(poses):
        assert_same(
            batch, renderer.render(scene, oriel.Lidar.spinning(pose, ELEVATIONS, 50), outputs=OUTPUTS), OUTPUTS, index
        )
    assert len(np.unique(batch.classes)) == 5


@pytest.mark.parametrize("distortion", [None, (0.1, 0, 0, 0)])
def test_a_lidar_rides_beside_a_camera_and_sees_its_own_world(renderer, distortion):
    scene = oriel.Scene()
    scene.add(mesh=oriel.Mesh.plane(50, 50))
    robot, wall = scene.add("robot"), scene.add(mesh=oriel.Mesh.box((4, 4, 0.2)))
    sensors = {
        "lidar": oriel.Lidar(pose_at((0, 1, 0)), [(0, 0, -1), (0, -1, 0), (0, 1, 0)]),
        "camera": oriel.Camera.look_at((0, 1, 0), (0, 1, -1), (9, 9), distortion=distortion),
    }
    mounts = dict.fromkeys(sensors, robot)
    worlds = oriel.Worlds(
        scene, 3, sensors, mounts=mounts, outputs=("color", "depth"), settings=PLAIN, renderer=renderer
    )
    moving = worlds.select([robot, wall])
    for step in range(2):
        moving.set(pose=np.array([[(0, 0.25 * world, step), (0, 1, -2.0 - world)] for world in range(3)]))
        images = worlds.render()
        expected = [(1.9 + world + step, 1 + 0.25 * world, 0) for world in range(3)]
        np.testing.assert_allclose(images["lidar"].depth[:, 0, 0], expected, rtol=1e-5)
        np.testing.assert_allclose(images["camera"].depth[:, 0, 4, 4], np.array(expected)[:, 0], rtol=1e-5)
    assert images["camera"].color.any()
    with pytest.raises(AttributeError, match="color"):
        images["lidar"]["color"]


def test_what_a_lidar_cannot_do_is_refused(renderer):
    lidar, camera = oriel.Lidar(np.eye(4), [(0, 0, 1)]), oriel.Camera.look_at((0, 0, 0), (0, 0, 1), (1, 1))
    with pytest.raises(oriel.Error, match="a lidar's outputs must be among these: depth, normal"):
        renderer.render(yard(0), lidar)
    with pytest.raises(oriel.Error, match="a lidar's outputs"):
        oriel.Worlds(yard(0), 1, lidar, outputs=("color", "depth"), renderer=renderer)
    with pytest.raises(oriel.Error, match="only cameras, or only lidars"):
        oriel.Worlds(yard(0), 1, [camera, lidar], outputs="depth", renderer=renderer)
    with pytest.raises(ValueError, match=r"directions\[0, 1\] is zero"):
        oriel.Lidar(np.eye(4), [(0, 0, 1), (0, 0, 0)])


def test_a_capsule_lies_at_its_radius_from_its_segment(renderer):
    scene = oriel.Scene()
    scene.add(mesh=oriel.Mesh.capsule(0.3, 1.4, 128))
    lidar = oriel.Lidar(pose_at((0, 0.1, 0)), np.random.default_rng(0).normal(size=(500, 3)) * (1, 3, 1))
    scan = renderer.render(scene, lidar, outputs=("position", "normal"))
    outward = scan.position[0] - np.clip(scan.position[0], (0, -0.7, 0), (0, 0.7, 0))
    np.testing.assert_allclose(np.linalg.norm(outward, axis=-1), 0.3, atol=3e-4)
    np.testing.assert_allclose(scan.normal[0], -unit(outward), atol=0.01)
