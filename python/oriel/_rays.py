"""Rays in bulk: their arguments and their hits."""

from dataclasses import dataclass
from typing import Generic

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as checks
from ._images import Array


@dataclass(frozen=True, eq=False)
class RayHits(Generic[Array]):
    """What each ray meets first. The arrays have the shape of the rays.

    Attributes:
        distances: Metres along the ray, as float32; infinity where nothing is hit.
        normals: The triangle's unit normal on the side that the ray came from, as 3 float32; 0 where nothing is hit.
        ids: The object's id, as uint32, which `Scene.object` looks up; 0 where nothing is hit.
    """

    distances: Array
    normals: Array
    ids: Array


def _rows(values: checks.Floats, shape: tuple[int, ...], row: tuple[int, ...]) -> checks.Floats:
    """Gives a row for each ray, or only one if all rays share it."""
    if values.size > int(np.prod(row)):
        values = np.broadcast_to(values, shape + row)
    return np.ascontiguousarray(values).reshape(-1, *row)


def checked_rays(
    origins: ArrayLike, directions: ArrayLike, lengths: ArrayLike | None
) -> tuple[tuple[int, ...], checks.Floats, checks.Floats, checks.Floats]:
    """Returns the shape of the rays, and then the rows of their origins, directions and lengths."""
    starts = checks.array(origins, "origins", (..., 3))
    ways = checks.array(directions, "directions", (..., 3))
    ends = checks.array(np.inf if lengths is None else lengths, "lengths", (...,), may_be_infinite=True)
    try:
        shape = np.broadcast_shapes(starts.shape[:-1], ways.shape[:-1], ends.shape)
    except ValueError:
        raise ValueError(
            f"origins {starts.shape}, directions {ways.shape} and lengths {ends.shape} do not broadcast together"
        ) from None
    if 0 in shape:
        raise ValueError(f"there must be at least one ray, but their shape is {shape}")
    return shape, _rows(starts, shape, (3,)), _rows(ways, shape, (3,)), _rows(ends, shape, ())
