"""Measures a scene's classed instances for some cameras. Datasets and single pictures take their labels from this."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _amodal, _core, _keypoints
from ._camera import Camera
from ._checks import Floats
from ._instance_search import find_instances
from ._keypoints import Keypoint, KeypointTable
from ._lens import PINHOLES
from ._masks import Extent, Masks
from ._parts import PartCutter, to_matrices
from ._settings import Settings

# For each corner of a box, whether it has the maximum along each axis. Z changes fastest.
_CORNERS = np.array(list(itertools.product((False, True), repeat=3)))
# The share of its instance's diagonal by which a keypoint may lie under a surface, as it does in a crease.
_KEYPOINT_TOLERANCE = 0.02


def inherits_classes(settings: Settings) -> bool:
    return settings["labels.inherit_classes"] not in (False, "false")


class Sighting(NamedTuple):
    """What one view shows of an instance. `number` is its key in the visible masks, and `place` in the amodal ones."""

    place: int
    number: int
    visible: Extent | None
    amodal: Extent | None
    amodal_masks: Masks
    visible_share: float
    keypoints: dict[str, Keypoint]


def _corners(boxes: Floats) -> Floats:
    return np.where(_CORNERS, boxes[:, 1:], boxes[:, :1])


def _transform(matrices: Floats, points: Floats) -> Floats:
    """Applies (..., 4, 4) to (..., P, 3)."""
    return np.asarray(points @ matrices[..., :3, :3].swapaxes(-1, -2) + matrices[..., None, :3, 3])


def invert_poses(poses: Floats) -> Floats:
    inverses = poses.copy()
    inverses[..., :3, :3] = poses[..., :3, :3].swapaxes(-1, -2)
    inverses[..., :3, 3:] = -inverses[..., :3, :3] @ poses[..., :3, 3:]
    return inverses


def _poses_and_scales(matrices: Floats) -> tuple[Floats, Floats]:
    """Splits matrices by their polar decomposition. One that mirrors gets a negative scale along X."""
    linear = matrices[:, :3, :3].copy()
    linear[np.linalg.det(linear) < 0, :, 0] *= -1
    left, _, right = np.linalg.svd(linear)
    # A scale of 0 leaves the direction of its axis open.
    left[np.linalg.det(left @ right) < 0, :, 2] *= -1
    poses = matrices.copy()
    poses[:, :3, :3] = left @ right
    return poses, (poses[:, :3, :3] * matrices[:, :3, :3]).sum(axis=1)


class Survey:
    """The instances of a scene, with all about them that needs no picture. Only making it reads the scene.

    Attributes:
        poses: (I, 4, 4), rigid, from each instance's space to the world's.
        scales: (I, 3).
        boxes: (I, 2, 3), the minimum and maximum corners in each instance's space, in metres.
        poses_in_view: (V, I, 4, 4), to each camera's space with OpenCV's axes.
        corners: (V, I, 8, 2), the pixels of each box's corners.
        groups: For each view, the places of the instances in each of its layers.
        layers: The layers of all views, in their order. An instance has its place plus 1 in their masks.
    """

    def __init__(self, scene: _core.Scene, cameras: Camera, settings: Settings, keypoints: KeypointTable) -> None:
        if float(settings["shutter.readout"]) != 0:
            raise ValueError("instances are labelled at one moment, so shutter.readout must be 0")
        cutter = PartCutter(scene)
        self.empty_scene = cutter.empty_scene
        self.instances = find_instances(scene, cutter, inherits_classes=inherits_classes(settings))
        self._places = {key: place for place, one in enumerate(self.instances) for key in one.parts}
        self.poses, self.scales = _poses_and_scales(
            to_matrices(np.reshape([one.matrix for one in self.instances], (-1, 16)))
        )
        self.boxes = self._enclose_parts()

        self.cameras = [cameras] if len(cameras) == 1 else [cameras[view] for view in range(len(cameras))]
        self._view_matrices = invert_poses(cameras.pose("opencv").reshape(-1, 4, 4))
        self.poses_in_view = self._view_matrices[:, None] @ self.poses
        corners = _transform(self.poses, _corners(self.boxes)).reshape(-1, 3)
        self.corners = cameras.project(corners).reshape(len(cameras), -1, 8, 2)

        self._radii = np.sqrt(np.square(self.boxes[:, 1] - self.boxes[:, 0]).sum(axis=1)) / 2
        centers = _transform(self.poses_in_view, self.boxes.mean(axis=1, keepdims=True))[:, :, 0]
        self.groups = [_amodal.separate(in_view, self._radii, cameras) for in_view in centers]
        self.layers = [
            self.layer(group, camera)
            for camera, groups in zip(self.cameras, self.groups, strict=True)
            for group in groups
        ]
        self._keypoints = {
            place: (points, _keypoints.world_positions(one, points))
            for place, one in enumerate(self.instances)
            if (points := keypoints.get(one.class_id))
        }

    def layer(self, places: Iterable[int], camera: Camera) -> _amodal.Layer:
        return _amodal.make_layer(self.empty_scene, camera, {place + 1: self.instances[place] for place in places})

    def place_of(self, scene: _core.Scene, id: int) -> int | None:
        """Returns the place among `instances` of what an id names, in the scene that was surveyed."""
        found = scene.object(id)
        return None if found is None else self._places.get((found[0].hash(), found[2], found[7]))

    def sightings(
        self, view: int, visible: Masks, numbers: Sequence[int], layers: Sequence[Masks], depths: NDArray[Any] | None
    ) -> list[Sighting]:
        """Returns what a view shows of each instance.

        Args:
            visible: The masks of the view's own picture, in which the instances have these `numbers`.
            layers: The masks of all `layers`.
            depths: The view's depth picture, if there are keypoints.
        """
        own_layers = layers[sum(map(len, self.groups[:view])) :]
        layer_of = {
            place: masks for group, masks in zip(self.groups[view], own_layers, strict=False) for place in group
        }
        result = []
        for place, number in enumerate(numbers):
            seen, amodal = visible.extents.get(number), layer_of[place].extents.get(place + 1)
            # The two pictures may have different levels of detail.
            share = seen.area / max(seen.area, amodal.area if amodal else 0) if seen else 0.0
            has_keypoints = depths is not None and place in self._keypoints
            keypoints = self._see_keypoints(view, place, number, visible, depths) if has_keypoints else {}
            result.append(Sighting(place, number, seen, amodal, layer_of[place], share, keypoints))
        return result

    def _enclose_parts(self) -> Floats:
        parts = [part for one in self.instances for part in one.parts.values()]
        if not parts:
            return np.zeros((0, 2, 3))
        counts = np.array([len(one.parts) for one in self.instances])
        matrices = invert_poses(self.poses).repeat(counts, axis=0) @ to_matrices([part.matrix for part in parts])
        corners = _transform(matrices, _corners(np.array([part.box for part in parts]))).reshape(-1, 3)
        starts = (counts.cumsum() - counts) * len(_CORNERS)
        return np.stack([np.minimum.reduceat(corners, starts), np.maximum.reduceat(corners, starts)], axis=1)

    def _see_keypoints(self, view: int, place: int, number: int, visible: Masks, depths: Any) -> dict[str, Keypoint]:
        points, in_world = self._keypoints[place]
        positions = _transform(self._view_matrices[view], in_world)
        pixels = self.cameras[view].project(in_world).reshape(-1, 2)
        is_along_rays = self.cameras[view].model not in PINHOLES
        point_depths = np.linalg.norm(positions, axis=1) if is_along_rays else positions[:, 2]
        point_depths = point_depths - 2 * self._radii[place] * _KEYPOINT_TOLERANCE
        result = {}
        for (name, point), position, pixel, depth in zip(points.items(), positions, pixels, point_depths, strict=True):
            # A joint lies within its body.
            state = _keypoints.visibility(pixel, depth, depths, visible, number if isinstance(point, str) else None)
            result[name] = Keypoint(
                position, pixel, state if number in visible.extents else min(state, _keypoints.HIDDEN)
            )
        return result
