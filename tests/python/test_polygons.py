import numpy as np
import pytest
from pycocotools import mask as coco_mask

from oriel import _polygons

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning")


def filled(polygons, shape):
    """By COCO's own rasterizer."""
    runs = coco_mask.frPyObjects([polygon.ravel().tolist() for polygon in polygons], *shape)
    return coco_mask.decode(coco_mask.merge(runs)).astype(bool)


def test_polygons_hold_exactly_the_pixels_of_any_mask():
    random = np.random.default_rng(0)
    for _ in range(200):
        mask = random.random(random.integers(1, 24, 2)) < random.uniform(0.2, 0.95)
        mask.flat[0] = True
        polygons = _polygons.outline(mask, 3, 2)
        placed = np.pad(mask, ((2, 0), (3, 0)))
        np.testing.assert_array_equal(filled(polygons, placed.shape), placed)
        np.testing.assert_array_equal(filled([_polygons.join(polygons)], placed.shape), placed)
        assert min(map(len, polygons)) >= 4


def test_an_island_in_a_hole_is_a_polygon_of_its_own():
    distance = np.abs(np.mgrid[-4:5, -4:5]).max(axis=0)
    ring, island = sorted(_polygons.outline(distance % 4 == 0, 0, 0), key=len, reverse=True)
    np.testing.assert_array_equal(filled([ring], (9, 9)), distance == 4)
    np.testing.assert_array_equal(filled([island], (9, 9)), distance == 0)


def test_a_straight_side_has_only_its_ends_and_lies_on_the_box():
    (polygon,) = _polygons.outline(np.ones((30, 50), bool), 7, 5)
    assert len(polygon) == 8
    assert [polygon.min(axis=0).tolist(), polygon.max(axis=0).tolist()] == [[7, 5], [57, 35]]
