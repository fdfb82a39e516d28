import numpy as np
import pytest
from pytest import approx
from worlds import BOX, unit

import oriel


@pytest.fixture
def box():
    scene = oriel.Scene()
    scene.add("box", mesh=BOX, scale=(2, 2, 2))
    return scene


def test_a_lidar_in_a_box_sees_its_walls(renderer, box):
    directions = np.random.default_rng(0).normal(size=(16, 90, 3))
    hits = renderer.cast_rays(box, (0, 0, 0), directions)
    ways = unit(directions)
    nearest = np.abs(ways).max(axis=-1, keepdims=True)
    assert hits.distances == approx(1 / nearest[..., 0], rel=1e-5)
    assert hits.normals == approx(-np.sign(ways) * (np.abs(ways) == nearest), abs=1e-6)
    assert (hits.ids.shape, hits.ids.dtype, hits.distances.dtype) == ((16, 90), np.uint32, np.float32)
    assert {box.object(id).entity.name for id in np.unique(hits.ids)} == {"box"}


def test_arguments_broadcast_and_a_short_ray_meets_nothing(renderer, box):
    hits = renderer.cast_rays(box, [[[0, 0, 3]], [[0, 0, 5]]], (0, 0, -7), lengths=[1, 3, np.inf])
    assert hits.distances.tolist() == [[np.inf, 2, 2], [np.inf, np.inf, 4]]
    assert (hits.ids > 0).tolist() == np.isfinite(hits.distances).tolist()
    assert not hits.normals[0, 0].any()


@pytest.mark.parametrize(
    ("origins", "directions", "message"),
    [
        ((0, 0), (0, 0, 1), "origins"),
        (np.zeros((2, 3)), np.ones((3, 3)), "do not broadcast"),
        (np.zeros((0, 3)), (0, 0, 1), "at least one ray"),
        ((0, 0, 0), [(0, 0, 1), (0, 0, 0)], "ray 1: the direction"),
        ((0, np.nan, 0), (0, 0, 1), "origin"),
    ],
)
def test_faulty_rays_are_refused_by_name(renderer, box, origins, directions, message):
    with pytest.raises((ValueError, oriel.Error), match=message):
        renderer.cast_rays(box, origins, directions)
