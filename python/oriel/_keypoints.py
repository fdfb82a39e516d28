"""Named points on the instances of a class, and whether a picture shows them."""

import contextlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks as checks
from . import _core
from ._checks import Floats
from ._instance_search import SceneInstance
from ._masks import Masks
from ._parts import to_matrices

KeypointsLike: TypeAlias = Mapping[int, Mapping[str, ArrayLike | str]] | None
# For each class id, each keypoint's name, and its point or its node.
KeypointTable: TypeAlias = dict[int, dict[str, list[float] | str]]

OUTSIDE, HIDDEN, VISIBLE = range(3)


@dataclass(frozen=True)
class Keypoint:
    """A named point of an instance, as one camera sees it.

    Attributes:
        position: (3,), in the camera's space with OpenCV's axes.
        pixel: (x, y), as `Camera.project` gives it.
        visibility: As in COCO: 0 outside the picture, 1 hidden and 2 visible.
    """

    position: Floats
    pixel: Floats
    visibility: int


def checked_keypoints(keypoints: KeypointsLike) -> KeypointTable:
    if not isinstance(keypoints, Mapping | None):
        raise TypeError(f"keypoints must be a dict from class ids to dicts of points, not {type(keypoints).__name__}")
    table: KeypointTable = {}
    for key, points in (keypoints or {}).items():
        class_id, name = checks.integer(key, "each key of keypoints", 1), f"keypoints[{key}]"
        if not isinstance(points, Mapping):
            raise TypeError(f"{name} must be a dict from names to points or nodes, not {type(points).__name__}")
        for label, point in points.items():
            checks.instance(label, f"each key of {name}", str)
            own = point if isinstance(point, str) else checks.vector(point, f"{name}[{label!r}]")
            table.setdefault(class_id, {})[label] = own
    return dict(sorted(table.items()))


def world_positions(instance: SceneInstance, points: Mapping[str, list[float] | str]) -> Floats:
    """Returns where an instance's keypoints are, (K, 3)."""
    matrix = to_matrices(instance.matrix)
    positions = [
        _node_position(instance, point) if isinstance(point, str) else matrix[:3, :3] @ point + matrix[:3, 3]
        for point in points.values()
    ]
    return np.array(positions)


def _node_position(instance: SceneInstance, node: str) -> Floats:
    """Returns the origin of a node in the first part of an instance that has one of that name."""
    for part in instance.parts.values():
        with contextlib.suppress(_core.Error):
            return part.node_position(node)
    raise _core.Error(f'keypoints[{instance.class_id}] names the node "{node}", which "{instance.name}" does not have')


def visibility(pixel: Floats, depth: float, depths: NDArray[Any], masks: Masks, own_number: int | None) -> int:
    """Tells whether a point is seen, by the four pixels around it: on a flat or convex surface, one is as far away.

    `own_number` is the instance that does not hide the point, if the point lies within it.
    """
    height, width = depths.shape
    if not (-0.5 <= pixel[0] < width - 0.5 and -0.5 <= pixel[1] < height - 0.5):
        return OUTSIDE
    left, top = np.floor(pixel).astype(int)
    around = slice(max(top, 0), top + 2), slice(max(left, 0), left + 2)
    is_clear = ((depths[around] == 0) | (depths[around] >= depth)).any()
    shown = {masks.instance_of[id] for id in masks.ids[around].ravel().tolist()}
    return VISIBLE if is_clear or own_number in shown else HIDDEN
