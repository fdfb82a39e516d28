"""Cube maps, in OpenGL's layout, turned into what Oriel draws: a panorama, or an atlas with texture coordinates."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._checks import Floats

# For the faces +X, -X, +Y, -Y, +Z and -Z: the directions of a face's right, its bottom, and its centre.
_FRAMES = np.array(
    [
        [(0, 0, -1), (0, -1, 0), (1, 0, 0)],
        [(0, 0, 1), (0, -1, 0), (-1, 0, 0)],
        [(1, 0, 0), (0, 0, 1), (0, 1, 0)],
        [(1, 0, 0), (0, 0, -1), (0, -1, 0)],
        [(1, 0, 0), (0, -1, 0), (0, 0, 1)],
        [(-1, 0, 0), (0, -1, 0), (0, 0, -1)],
    ],
    np.float32,
)

# A tile of the atlas shows a face and this much of its width beyond each edge. A small triangle that lies across an
# edge of the cube can then take all its texels from one tile.
_MARGIN = 1 / 8
# The widest angle that an edge of such a triangle may span, seen from the cube's centre.
WIDEST_EDGE_RADIANS = 0.15
_LEAST_FACE_TEXELS = 64


def _faces_of(directions: NDArray[Any]) -> NDArray[np.intp]:
    return np.asarray(np.argmax(directions @ _FRAMES[:, 2].T, axis=-1))


def _places_on(faces: NDArray[np.intp], directions: NDArray[Any]) -> Floats:
    """Returns where directions meet the planes of faces, from (0, 0) at a face's top left to (1, 1)."""
    seen = np.einsum("...ij,...j->...i", _FRAMES[faces], directions)
    return np.asarray(0.5 + seen[..., :2] / np.maximum(2 * seen[..., 2:], 1e-20))


def texels_toward(cube: NDArray[np.uint8], directions: NDArray[Any]) -> NDArray[np.uint8]:
    """Returns the nearest texel of a cube map, (6, side, side, channels), in each direction."""
    faces, side = _faces_of(directions), cube.shape[1]
    texels = np.clip(_places_on(faces, directions) * side, 0, side - 1).astype(np.intp)
    return np.asarray(cube[faces, texels[..., 1], texels[..., 0]])


def panorama_directions(height: int) -> NDArray[np.float32]:
    """Returns the direction of each texel of an equirectangular environment, whose centre faces +X."""
    angles = (np.arange(2 * height, dtype=np.float32) + 0.5) * (np.pi / height)
    around, down = np.meshgrid(angles - np.pi, angles[:height])
    return np.stack([np.cos(around) * np.sin(down), np.cos(down), np.sin(around) * np.sin(down)], axis=-1)


def atlas_of(cube: NDArray[np.uint8]) -> NDArray[np.uint8]:
    """Returns the six faces with their margins, in two rows of three."""
    side = round(max(cube.shape[1], _LEAST_FACE_TEXELS) * (1 + 2 * _MARGIN))
    steps = ((2 * np.arange(side) + 1) / side - 1).astype(np.float32) * (1 + 2 * _MARGIN)
    on_face = np.stack(np.broadcast_arrays(steps, steps[:, None], np.float32(1)), axis=-1)
    tiles = [texels_toward(cube, on_face @ frame) for frame in _FRAMES]
    return np.vstack([np.hstack(tiles[:3]), np.hstack(tiles[3:])])


def atlas_coordinates(corners: Floats) -> Floats:
    """Returns the place in the atlas of each corner of some triangles, (T, 3, 3), by its direction."""
    faces = _faces_of(corners.sum(axis=1))[:, None]
    in_tile = np.clip((_places_on(faces, corners) + _MARGIN) / (1 + 2 * _MARGIN), 0, 1)
    return np.asarray((np.stack([faces % 3, faces // 3], axis=-1) + in_tile) / (3, 2))
