"""Outlines masks by polygons that hold exactly the centres of their pixels.

Coordinates are COCO's and YOLO's, in which (0, 0) is the top left corner of the top left pixel. Neither format has
holes, and YOLO has one polygon for an object. Rings are therefore joined by a line that is walked in both directions,
and so covers nothing.
"""

import itertools
from collections.abc import Sequence
from typing import Any

import contourpy
import numpy as np
from numpy.typing import NDArray

from ._checks import Floats


def outline(mask: NDArray[np.bool_], left: int, top: int) -> list[Floats]:
    """Returns a polygon, (N, 2), for each connected part of a mask that lies at this place in its picture."""
    padded = np.zeros((mask.shape[0] + 2, mask.shape[1] + 2))
    padded[1:-1, 1:-1] = mask
    parts: Any = contourpy.contour_generator(z=padded, fill_type="OuterOffset").filled(0.5, 2)
    polygons = []
    for points, offsets in zip(*parts, strict=True):
        # Each ring ends with its first point again.
        polygon, *holes = (points[start : end - 1] for start, end in itertools.pairwise(offsets))
        for hole in sorted(holes, key=lambda ring: ring[:, 1].min()):
            polygon = _with_hole(polygon, hole)
        polygons.append(_corners(polygon) + np.array([left - 0.5, top - 0.5]))
    return polygons


def join(polygons: Sequence[Floats]) -> Floats:
    """Makes one polygon of several, with short lines between them."""
    joined, *others = polygons
    for other in others:
        start = _nearest(joined, other.mean(axis=0))
        joined = _splice(joined, start, other, _nearest(other, joined[start]))
    return joined


def _with_hole(polygon: Floats, hole: Floats) -> Floats:
    """Cuts straight up from the top of a hole, so that the cut stays within the mask.

    The cut ends at a vertex, since a contour has one wherever it crosses a column. Higher holes must be cut first.
    """
    top = int(hole[:, 1].argmin())
    x, y = hole[top]
    is_above = (polygon[:, 0] == x) & (polygon[:, 1] < y)
    return _splice(polygon, int(np.where(is_above, polygon[:, 1], -1).argmax()), hole, top)


def _splice(polygon: Floats, start: int, ring: Floats, entry: int) -> Floats:
    """Leaves a polygon at one vertex, goes round a ring from one of its own, and comes back the same way."""
    return np.concatenate([polygon[: start + 1], ring[entry:], ring[: entry + 1], polygon[start:]])


def _nearest(points: Floats, target: Floats) -> int:
    return int(np.square(points - target).sum(axis=1).argmin())


def _corners(polygon: Floats) -> Floats:
    """Drops the vertices at which the direction does not change. All edges are level, upright or diagonal."""
    directions = np.sign(np.diff(np.concatenate([polygon[-1:], polygon, polygon[:1]]), axis=0))
    return np.asarray(polygon[(directions[:-1] != directions[1:]).any(axis=1)])
