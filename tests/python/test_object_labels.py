"""Points in their objects' spaces, and the ids of a scatter's instances."""

import json
import subprocess

import numpy as np
import pytest
from model_files import write
from pytest import approx
from test_robots import random_robot
from worlds import BOX, PLAIN, assert_alike, is_inside, unit

import oriel

POINTS = ("object_position", "position", "ids")
CAMERA = oriel.Camera.look_at((1, 4, 7), (0, 0, 0), (96, 64))


@pytest.fixture
def objects(tmp_path):
    """A scaled and mirrored box with a child, two copies, and a robot with a class on one of its links."""
    random = np.random.default_rng(0)
    turns = unit(random.normal(size=(4, 4)))
    scene = oriel.Scene()
    box = scene.add("box", mesh=BOX, position=(-2.5, 0, 0), rotation=turns[0], scale=(-1, 2, 0.7), class_id=1)
    scene.add(mesh=BOX, parent=box, position=(0, 0.8, 0), rotation=turns[1], scale=0.4)
    pair = scene.add("pair", mesh=BOX, position=(2.5, 0, 0), scale=0.8, class_id=2)
    pair.set_copies([(0, 0, 0, *turns[2]), (0, 0, 2.5, *turns[3])])
    model = oriel.Model(write(tmp_path, {"a.urdf": random_robot(1)}))
    robot = scene.add("robot", model=model, class_id=3, scale=1.5, nodes=[{"name": "link1", "class_id": 4}])
    robot.set_joints(random.uniform(-1, 1, len(model.robot_joints)))
    return scene


@pytest.mark.parametrize("lens", [{}, {"model": "fisheye", "distortion": (-0.02, 0, 0, 0)}])
def test_an_instance_s_pose_takes_its_object_positions_to_where_they_are_seen(renderer, objects, lens):
    camera = oriel.Camera.look_at((1, 4, 7), (0, 0, 0), (96, 64), **lens)
    images = renderer.render(objects, camera, outputs=POINTS)
    instances = oriel.label_instances(objects, camera, device=renderer)
    assert sorted(one.class_id for one in instances) == [1, 2, 2, 3, 4]
    for instance in instances:
        assert instance.mask.sum() > 10
        pose = camera.pose("opencv") @ instance.pose
        points = images.object_position[instance.mask] @ pose[:3, :3].T + pose[:3, 3]
        assert np.median(np.abs(points - images.position[instance.mask])) < 1e-3
        # A lens's ray may pass beside the triangle of the nearest pinhole pixel.
        assert camera.project(points) == approx(np.argwhere(instance.mask)[:, ::-1], abs=0.7 if lens else 0.1)
    assert not images.object_position[images.ids == 0].any()


def test_a_lidar_gives_object_positions_too(renderer):
    scene = oriel.Scene()
    box = scene.add(mesh=BOX, position=(0, 0, -3), rotation=unit(np.array([1, 2, 3, 4.0])), scale=2)
    scan = renderer.render(scene, oriel.Lidar.spinning(np.eye(4), [10, 0, -10], 64), outputs=POINTS)
    points = scan.object_position[scan.ids > 0]
    assert len(points) > 10
    assert points @ box.world_matrix[:3, :3].T / 2 + box.position == approx(scan.position[scan.ids > 0], abs=1e-4)


def test_worlds_have_the_object_positions_of_their_twin_scenes(renderer, objects):
    box, pair, robot = map(objects.find, ("box", "pair", "robot"))
    objects.add(mesh=BOX, position=(0, -2, 0), scale=(9, 1, 9))
    worlds = oriel.Worlds(objects, 2, CAMERA, outputs=POINTS, renderer=renderer)
    random = np.random.default_rng(1)
    turns, joints = unit(random.normal(size=(2, 2, 4))), random.uniform(-1, 1, (2, len(robot.joint_positions)))
    worlds.select([box, pair]).set(rotation=turns)
    worlds.select(robot).set(joints=joints)
    step = worlds.render()
    for world in range(2):
        box.rotation, pair.rotation = turns[world]
        robot.set_joints(joints[world])
        assert_alike(step, (world, 0), renderer.render(objects, CAMERA, outputs=POINTS), POINTS)


ABOVE = oriel.Camera.look_at((0, 30, 0), (0, 0, 0), (96, 96), fov_degrees=25)
EVERYWHERE = (-99, -99, -99), (99, 99, 99)


def orchard(**keys):
    scene = oriel.Scene()
    scene.add("stone", mesh=BOX, position=(0, -5, 0))
    modifiers = [{"offset": {}}, {"rotation": {}}, {"exclude": {"center": (2, 2), "radius": 2}}]
    genus = {"shape": {"type": "box", "size": (0.8, 0.5, 0.6)}, "scale": 0.9}
    rules = {"size": (10, 9), "density": 0.25, "own_ids": True, "genera": [genus], "modifiers": modifiers}
    return scene, scene.add("trees", scatter=rules | keys, class_id=7)


def test_each_instance_of_a_scatter_has_the_id_that_names_it(renderer):
    scene, trees = orchard()
    instances = trees.scattered(*EVERYWHERE)
    assert len(set(instances["id"])) == len(instances) > 10
    images = renderer.render(scene, ABOVE, outputs=(*POINTS, "classes"))
    assert set(images.ids[images.classes == 7]) == set(instances["id"])
    for instance in instances:
        named, shown = scene.object(instance["id"]), (images.ids == instance["id"]) & is_inside(images.ids)
        matrix = named.copy_matrix
        assert named.entity == trees
        assert matrix[:3, 3] == approx(instance["position"])
        placed = images.object_position[shown] @ matrix[:3, :3].T / 0.9 + matrix[:3, 3]
        assert placed == approx(images.position[shown], abs=2e-3)
    assert {id for id in range(2, 100) if scene.object(id)} == set(instances["id"])

    rays = renderer.cast_rays(scene, instances["position"] + (0, 5, 0), (0, -1, 0))
    assert (rays.ids == instances["id"]).all()
    worlds = oriel.Worlds(scene, 1, ABOVE, outputs="ids", renderer=renderer)
    assert_alike(worlds.render(), (0, 0), images, ["ids"])


def test_an_instance_keeps_its_id_when_the_scatter_moves_and_loses_it_without_the_key(renderer):
    scene, trees = orchard()
    before = {tuple(one["position"]): one["id"] for one in trees.scattered(*EVERYWHERE)}
    trees.position = -3.3, 0, 4.1
    after = {tuple(one["position"]): one["id"] for one in trees.scattered(*EVERYWHERE)}
    assert len(set(after.values())) == len(after)
    assert len(before.keys() & after.keys()) > 3
    assert all(before[place] == after[place] for place in before.keys() & after.keys())
    assert set(renderer.render(scene, ABOVE, outputs="ids").ids.ravel()) - {0, 1} <= set(after.values())
    trees.update(scatter={"own_ids": False})
    (shared,) = set(trees.scattered(*EVERYWHERE)["id"])
    assert set(renderer.render(scene, ABOVE, outputs="ids").ids.ravel()) == {0, 1, shared}


def test_the_levels_of_stacked_bands_have_ids_of_their_own():
    bands = [{"min": -1, "max": 1}, {"min": 2, "max": 4}]
    scene, trees = orchard(modifiers=[{"sample": {"meshes": "floor", "terrain": False, "bands": bands}}])
    for height in (0, 3):
        scene.add("floor", mesh=oriel.Mesh.plane(20, 20), position=(0, height, 0))
    instances = trees.scattered(*EVERYWHERE)
    assert set(instances["position"][:, 1].round()) == {0, 3}
    assert np.array([scene.object(id).copy_matrix[:3, 3] for id in instances["id"]]) == approx(instances["position"])


def test_such_instances_are_annotated_one_by_one_and_listed(renderer, tmp_path):
    scene, trees = orchard()
    oriel.write_dataset(
        tmp_path / "set", lambda _: oriel.Sample(scene, ABOVE), 1, outputs="ids", settings=PLAIN, device=renderer
    )
    annotations = json.loads((tmp_path / "set/annotations.json").read_text())["annotations"]
    ids = trees.scattered(*EVERYWHERE)["id"]
    assert [one["iscrowd"] for one in annotations] == [0] * len(ids)
    scene.save(tmp_path / "orchard.json")
    rows = subprocess.run(["oriel", "info", tmp_path / "orchard.json", "--ids"], capture_output=True, check=True).stdout
    assert [int(row.split(b",")[0]) for row in rows.splitlines()[2:]] == sorted(ids)


def test_too_many_ids_are_refused():
    with pytest.raises(oriel.Error, match="own_ids needs an id for each of"):
        orchard(size=(1e4, 1e4))
