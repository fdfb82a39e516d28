"""Scenes with +Z up, against their twins with +Y up."""

import json
import subprocess
from pathlib import Path

import model_files as files
import numpy as np
import pytest
from model_files import write
from pytest import approx
from test_robots import in_mujoco, mujoco, random_robot
from worlds import PLAIN, assert_alike, assert_same

import oriel

Z_UP = np.array([(1.0, 0, 0), (0, 0, -1), (0, 1, 0)])
OUTPUTS = ("linear", "depth", "ids", "camera_normal")
SKY = np.random.default_rng(0).uniform(0, 1, (4, 8, 3)).astype(np.float32).repeat(4, 0).repeat(4, 1)
FIXED = PLAIN | {"exposure.auto": False}


def twins(folder):
    """Yields a scene with its camera for each up axis. Only positions are converted."""
    model = write(folder, {"a.gltf": files.gltf(files.RED)})
    for up, turn in ("y", np.eye(3)), ("z", Z_UP):
        scene = oriel.Scene(up=up)
        scene.set_environment(SKY, rotation_degrees=70)
        scene.add(mesh=oriel.Mesh.plane(9, 6))
        scene.add(model=model, position=turn @ (-2, 0.1, 1))
        scene.add(mesh=oriel.Mesh.cylinder(0.4, 2), material=oriel.Material(metallic=1), position=turn @ (1, 1, 0))
        grid = {"count": (2, 1, 1), "spacing": (1.5, 1, 1), "random_turn": 360}
        scene.add(nature={"type": "rock"}, position=turn @ (1, 0, 2), copies={"grid": grid})
        scene.add(text={"text": "Oriel", "facing": "upright"}, position=turn @ (-1, 2, 0))
        scene.add(light={"type": "directional", "intensity": 2}, position=turn @ (1, 2, 1), look_at=(0, 0, 0))
        yield scene, oriel.Camera.look_at(turn @ (1, 2, 7), turn @ (0, 1, 0), (64, 48), up=scene.up)


def test_models_shapes_and_the_environment_stand_upright(renderer, tmp_path):
    (y_up, y_camera), (z_up, z_camera) = twins(tmp_path)
    assert z_up.up == "z"
    expected = renderer.render(y_up, y_camera, outputs=(*OUTPUTS, "position"), settings=FIXED)
    found = renderer.render(z_up, z_camera, outputs=(*OUTPUTS, "position"), settings=FIXED)
    assert_alike(found, ..., expected, OUTPUTS)
    assert_alike(found, ..., {"position": expected.position @ Z_UP.T}, ["position"])
    worlds = oriel.Worlds(z_up, 1, z_camera, outputs=OUTPUTS, settings=FIXED, renderer=renderer)
    worlds.set_environment(rotation_degrees=70)
    assert_alike(worlds.render(), (0, 0), expected, OUTPUTS)
    assert z_up.camera().pose("opencv")[:3] == approx(Z_UP @ y_up.camera().pose("opencv")[:3], abs=1e-6)


@pytest.mark.parametrize("mode", ["cached", "paths"])
def test_traced_light_comes_from_the_upright_environment(renderer, tmp_path, mode):
    settings = {"lighting.mode": mode, "exposure.auto": False, "antialiasing.samples": 8}
    expected, found = (
        renderer.render(scene, camera, outputs="linear", settings=settings).linear.reshape(6, 8, 8, 8, 4).mean((1, 3))
        for scene, camera in twins(tmp_path)
    )
    assert found == approx(expected, rel=0.1, abs=0.02)


@pytest.mark.parametrize(("name", "content"), [("a.stl", files.binary_stl()), ("a.ply", files.ply("ascii"))])
def test_a_format_without_an_up_axis_keeps_its_coordinates_even_when_baked(tmp_path, name, content):
    source = write(tmp_path, {name: content})
    subprocess.run(["oriel", "bake", source, "-o", tmp_path / "a.oriel"], check=True, capture_output=True)
    for file in (source, tmp_path / "a.oriel"):
        assert oriel.Scene.load(file, up="z").bounds[1] == approx(files.POINTS.max(axis=0), abs=1e-3)


def test_a_robot_has_the_coordinates_of_its_file(tmp_path):
    model, data = in_mujoco(random_robot(0))
    (robot,) = oriel.Scene.load(write(tmp_path, {"a.urdf": random_robot(0)}), up="z").roots
    data.qpos = np.random.default_rng(0).uniform(-3, 3, model.nq)
    mujoco.mj_kinematics(model, data)
    robot.update(joints={model.joint(index).name: angle for index, angle in enumerate(data.qpos)})
    for index in range(1, model.nbody):
        expected = np.c_[data.xmat[index].reshape(3, 3), data.xpos[index]]
        assert robot.node_matrix(model.body(index).name)[:3] == approx(expected, abs=1e-9)


@pytest.mark.parametrize("up", "yz")
def test_a_direction_in_worlds_turns_an_entity_as_look_at_does(renderer, up):
    scene, direction = oriel.Scene(up=up), (1, 0.5, -0.3)
    plank = scene.add(mesh=oriel.Mesh.box((2, 0.3, 1)))
    camera = oriel.Camera.look_at((2, 2, 3), (0, 0, 0), (32, 32), up=scene.up)
    worlds = oriel.Worlds(scene, 1, camera, outputs="depth", renderer=renderer)
    with pytest.raises(ValueError, match="either rotation or direction"):
        worlds.select(plank).set(direction=direction, rotation=np.eye(3))
    worlds.select(plank).set(direction=direction)
    plank.update(look_at=direction)
    assert_alike(worlds.render(), (0, 0), renderer.render(scene, camera, outputs="depth"), ["depth"])


def test_the_axis_survives_saving_copying_and_the_command_line(renderer, tmp_path):
    _, (scene, camera) = twins(tmp_path)
    scene.settings.gtao.enabled = False
    scene.save(tmp_path / "scene.json")
    assert json.loads((tmp_path / "scene.json").read_text())["up"] == "z"
    expected = renderer.render(scene, camera, outputs="depth")
    for other in (scene.copy(), oriel.Scene.load(tmp_path / "scene.json")):
        assert_same(renderer.render(other, camera, outputs="depth"), expected, ["depth"])

    flags = ["--size", "64x48", "--eye", "1,-7,2", "--target", "0,0,1", "--depth", tmp_path / "depth.npy"]
    subprocess.run(["oriel", "render", tmp_path / "scene.json", *flags], check=True, capture_output=True)
    assert_alike({"depth": np.load(tmp_path / "depth.npy")}, ..., expected, ["depth"])


def test_a_dataset_records_the_axis_and_bop_s_models_keep_it(renderer, tmp_path):
    scene = oriel.Scene(up="z")
    scene.add(mesh=oriel.Mesh.cylinder(0.05, 0.4), class_id=1)
    sample = oriel.Sample(scene, oriel.Camera.look_at((1, 0, 1), (0, 0, 0), (16, 16), up=scene.up))
    oriel.write_dataset(tmp_path, lambda _: sample, 1, layout="bop", settings=PLAIN, device=renderer)
    assert json.loads((tmp_path / "samples/000000.json").read_text())["up"] == "z"
    assert json.loads((tmp_path / "models/models_info.json").read_text())["1"]["size_z"] == approx(400)


def test_what_needs_y_up_is_refused(renderer, tmp_path):
    Path(tmp_path, "nested.json").write_text("{}")
    with pytest.raises(oriel.Error, match=r"nested.json: has \+Y up, but the scene that it is loaded into has \+Z up"):
        oriel.Scene(up="z").add(scene=tmp_path / "nested.json")
    with pytest.raises(oriel.Error, match=r"atmosphere.enabled needs \+Y up"):
        renderer.render(oriel.Scene(up="z"), settings={"atmosphere.enabled": True})
    for key in ("terrain", "water"):
        scene = oriel.Scene.from_dict({"up": "z", "entities": [{"name": "land", key: {}}]})
        with pytest.raises(oriel.Error, match=rf'{key} .*"land" needs \+Y up'):
            renderer.render(scene)
