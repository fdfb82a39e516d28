import numpy as np
import pytest
from pytest import approx

import oriel

FLAT = {"antialiasing.samples": 1, "antialiasing.mode": "none", "exposure.auto": False}


def from_above(renderer, scene):
    """Returns the linear picture of the square from -1 to 1 on the ground."""
    camera = oriel.Camera.look_at(
        (0, 9, 0), (0, 0, 0), (33, 33), up=(0, 0, -1), fov_degrees=np.degrees(2 * np.arctan(1 / 9))
    )
    return renderer.render(scene, camera, outputs="linear", settings=FLAT).linear


def test_a_stroke_shows_and_is_saved(renderer, tmp_path):
    scene = oriel.Scene()
    floor = scene.add(mesh=oriel.Mesh.plane(2, 2), material=oriel.Material((1, 1, 1), unlit=True))
    assert oriel.paint(floor, (0, 0, 0), 0.5, (0.5, 0, 0), channels="rg", resolution=64)
    assert not oriel.paint(floor, (0, 1, 0), 0.5)
    floor.update(name="floor", tint=(1, 1, 1))
    scene.save(tmp_path / "painted.json")
    for each in scene, oriel.Scene.load(tmp_path / "painted.json"):
        picture = from_above(renderer, each)
        assert picture[16, 16] == approx((0.5, 0, 1, 1), abs=0.005)
        assert picture[2, 2] == approx(1)
    with pytest.raises(oriel.Error, match="base_color"):
        oriel.paint(floor, (0, 0, 0), 0.5, texture="base_colour")
    with pytest.raises(ValueError, match="color must have the shape"):
        oriel.paint(floor, (0, 0, 0), 0.5, (1, 0))


def test_particles_collide_in_each_of_many_worlds(renderer):
    scene = oriel.Scene.from_dict({"environment": {"intensity": 0}})
    floor = scene.add(mesh=oriel.Mesh.plane(0.01, 0.01))
    speck = {"rate": 0, "bursts": [{"time": -1.5, "count": 1}], "speed": (0, 0), "size": (0.01, 0.01)}
    scene.add(position=(0, 1, 0), particles=speck | {"gravity": (0, -9.8, 0), "collision": {"restitution": 0}})
    camera = oriel.Camera.look_at((0, 0, 20), (0, 0, 0), (32, 32), fov_degrees=np.degrees(2 * np.arctan(1 / 20)))
    worlds = oriel.Worlds(scene, count=2, cameras=camera, outputs="linear", settings=FLAT, renderer=renderer)
    worlds.select([floor]).set(pose=np.array([[[0, height, 0, 0, 0, 0, 1]] for height in (-0.5, 0.25)]))
    rows = worlds.render(to="numpy").linear[:, 0, :, :, 0].sum(axis=-1)
    assert rows @ (1 - (np.arange(32) + 0.5) / 16) / rows.sum(axis=-1) == approx([-0.5, 0.25], abs=0.002)
