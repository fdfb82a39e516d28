"""Triangles that are made and refined as arrays, before they become a `Mesh`."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ._assets import Mesh
from ._checks import Floats

SEGMENTS = 64


@dataclass(frozen=True)
class Surface:
    """Each array has a row for each corner of each triangle, (T, 3, ...). The library joins equal corners."""

    positions: Floats
    normals: Floats
    uvs: Floats | None = None

    def to_mesh(self) -> Mesh:
        uvs = None if self.uvs is None else self.uvs.reshape(-1, 2)
        return Mesh(self.positions.reshape(-1, 3), normals=self.normals.reshape(-1, 3), uvs=uvs)


def normalized(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-30))


def _area_vectors(positions: Floats) -> Floats:
    return np.cross(positions[:, 1] - positions[:, 0], positions[:, 2] - positions[:, 0])[:, None]


def flat(positions: Floats) -> Surface:
    """Gives triangles the normals of their faces."""
    return Surface(positions, normalized(_area_vectors(positions)).repeat(3, axis=1))


def _grid_corners(grid: Floats) -> Floats:
    """Cuts a grid, (rows, columns, ...), into triangles. They face +Z if columns count along X, and rows along Y."""
    first, right, opposite, above = grid[:-1, :-1], grid[:-1, 1:], grid[1:, 1:], grid[1:, :-1]
    return np.stack([first, right, opposite, first, opposite, above], axis=2).reshape(-1, 3, grid.shape[-1])


def plane(xs: ArrayLike, ys: ArrayLike) -> Surface:
    """A rectangle that faces +Z, and is cut along the given lines."""
    return flat(_grid_corners(np.stack(np.broadcast_arrays(*np.meshgrid(xs, ys), 0.0), axis=-1)))


def height_field(heights: Floats, half_size: ArrayLike, bottom: float) -> Surface:
    """A closed block whose top has the given heights, with its rows along Y and its columns along X."""
    half_x, half_y = np.asarray(half_size)
    places = np.meshgrid(np.linspace(-half_x, half_x, heights.shape[1]), np.linspace(-half_y, half_y, heights.shape[0]))
    top = np.stack([*places, heights], axis=-1)
    rim = np.concatenate([top[0, :-1], top[:-1, -1], top[-1, :0:-1], top[::-1, 0]])
    foot = rim * (1, 1, 0) + (0, 0, bottom)
    fan = np.stack(np.broadcast_arrays((0, 0, bottom), foot[1:], foot[:-1]), axis=1)
    return flat(np.concatenate([_grid_corners(top), _grid_corners(np.stack([foot, rim])), fan]))


def _revolved(profile: ArrayLike, normals: ArrayLike, segments: int, first_step: float = 0) -> Surface:
    """Turns a line of (radius, height), which runs down the outside, about Z. It begins `first_step` past +Y."""
    angles = (np.arange(segments + 1) % segments + first_step) * (2 * np.pi / segments)
    ring = np.stack([-np.sin(angles), np.cos(angles), np.ones_like(angles)], axis=-1)

    def corners(line: ArrayLike) -> Floats:
        grid = np.asarray(line)[:, None, [0, 0, 1]] * ring
        first, beside, below, opposite = grid[:-1, :-1], grid[:-1, 1:], grid[1:, :-1], grid[1:, 1:]
        return np.stack([first, below, beside, beside, below, opposite], axis=2).reshape(-1, 3, 3)

    positions = corners(profile)
    has_area = _area_vectors(positions).any(axis=(1, 2))
    return Surface(positions[has_area], corners(normals)[has_area])


def _meridian(degrees: Floats) -> Floats:
    """Returns (radius, height) on the unit sphere, at angles from its top. Its poles lie exactly on the axis."""
    return np.stack([np.sin(np.radians(np.minimum(degrees, 180 - degrees))), np.cos(np.radians(degrees))], axis=-1)


def cylinder(radius: float, half_length: float, segments: int = SEGMENTS, first_step: float = 0) -> Surface:
    """It lies along Z."""
    profile = np.array([(0, 1), (1, 1), (1, 1), (1, -1), (1, -1), (0, -1)]) * (radius, half_length)
    return _revolved(profile, np.repeat([(0, 1), (1, 0), (0, -1)], 2, axis=0), segments, first_step)


def box(half_size: Floats) -> Surface:
    return flat(np.sign(cylinder(1, 1, segments=4, first_step=0.5).positions) * half_size)


def capsule(radius: float, half_length: float) -> Surface:
    """It lies along Z, with the centres of its caps at `half_length` from the origin."""
    cap = np.linspace(0, 90, SEGMENTS // 4 + 1)
    normals = _meridian(np.concatenate([cap, cap + 90]))
    centers = np.repeat([(0, half_length), (0, -half_length)], len(cap), axis=0)
    return _revolved(centers + radius * normals, normals, SEGMENTS)


def ellipsoid(radii: Floats) -> Surface:
    meridian = _meridian(np.linspace(0, 180, SEGMENTS // 2 + 1))
    sphere = _revolved(meridian, meridian, SEGMENTS)
    return Surface(sphere.positions * radii, normalized(sphere.normals / radii))


def refined(corners: Floats, radians: float) -> Floats:
    """Halves the edges of triangles until none spans more than an angle, seen from the origin.

    `corners` is (T, 3, n). The first three numbers of a corner are its position, and the others are interpolated.
    Whether an edge is halved depends on its ends alone, so the triangles on its two sides agree and leave no crack.
    """
    # Without this, a surface through the origin would be cut for ever.
    least_distance = np.abs(corners[..., :3]).max() / 50
    finished = []
    while len(corners):
        starts, ends = corners[..., :3], np.roll(corners[..., :3], -1, axis=1)
        lengths = np.linalg.norm(ends - starts, axis=-1)
        is_wide = lengths > radians * np.maximum(np.linalg.norm(starts + ends, axis=-1) / 2, least_distance)
        is_cut = is_wide.any(axis=1)
        finished.append(corners[~is_cut])
        longest = np.argmax((lengths * is_wide)[is_cut], axis=1)
        start, end, apex = (corners[np.flatnonzero(is_cut), (longest + step) % 3] for step in range(3))
        middle = (start + end) / 2
        corners = np.concatenate([np.stack([start, middle, apex], axis=1), np.stack([middle, end, apex], axis=1)])
    return np.concatenate(finished)
