"""Lidars: sensors whose pixels are beams."""

import math
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as checks
from . import _core

if TYPE_CHECKING:
    from typing_extensions import Self

# The directions to the right, up and ahead of a spinning lidar, by the axis that it spins about.
_AXES = {"y": [(1, 0, 0), (0, 1, 0), (0, 0, -1)], "z": [(0, -1, 0), (0, 0, 1), (1, 0, 0)]}


def _checked_pattern(rows: int, columns: int, name: str) -> tuple[int, int]:
    try:
        return checks.size((columns, rows))
    except ValueError:
        raise ValueError(
            f"{name} give {rows} rows of {columns} beams, but each count must be from 1 to {checks.MAX_SIDE}"
        ) from None


class Lidar:
    """An immutable lidar, or N with the same beams. It stands wherever a `Camera` is drawn, and a beam is a pixel.

    Its "depth" is the range. It gives no colour, motion or camera-space normals.

    Args:
        pose: (4, 4) or (N, 4, 4), from the lidar's space to the world's.
        directions: (rows, columns, 3), in the lidar's space, of any length but 0. (columns, 3) is one row.
        origins: Where the beams start, in the lidar's space. They broadcast with `directions`. The default is 0.
        near: The least range, in metres. A beam passes through what is nearer.
        far: The greatest range. By default there is none.
    """

    def __init__(
        self,
        pose: ArrayLike,
        directions: ArrayLike,
        *,
        origins: ArrayLike | None = None,
        near: float | None = None,
        far: float | None = None,
    ) -> None:
        self._pose = checks.frozen(checks.array(pose, "pose", (4, 4), (None, 4, 4)))
        if not self._pose.size:
            raise ValueError("pose must hold at least one")
        ways = checks.array(directions, "directions", (None, 3), (None, None, 3))
        ways = ways if ways.ndim == 3 else ways[None]
        self._size = _checked_pattern(ways.shape[0], ways.shape[1], "directions")
        lengths = np.linalg.norm(ways, axis=-1, keepdims=True)
        if not lengths.all():
            raise ValueError(f"directions{np.argwhere(lengths == 0)[0, :2].tolist()} is zero")
        self._directions = checks.frozen(ways / lengths)
        starts = checks.array((0, 0, 0) if origins is None else origins, "origins", (..., 3))
        try:
            self._origins = np.broadcast_to(checks.frozen(starts), ways.shape)
        except ValueError:
            raise ValueError(f"origins {starts.shape} do not broadcast to directions {ways.shape}") from None
        self._near = None if near is None else checks.positive(near, "near")
        self._far = None if far is None else checks.positive(far, "far")
        self._native = _core.make_lidars(
            np.ascontiguousarray(self._pose.reshape(-1, 4, 4)),
            np.ascontiguousarray(self._directions.reshape(-1, 3)),
            np.ascontiguousarray(self._origins.reshape(-1, 3)),
            *self._size,
            self._near,
            self._far,
        )

    @classmethod
    def spinning(
        cls,
        pose: ArrayLike,
        elevations_degrees: ArrayLike,
        columns: int,
        *,
        up: Literal["y", "z"] = "y",
        near: float | None = None,
        far: float | None = None,
    ) -> "Self":
        """Makes a lidar with a row for each elevation. Its columns make one turn to the right, starting from behind.

        It spins about its own axis `up`. With "y" it faces -Z, as a camera does, and with "z" it faces +X, as in ROS.
        """
        elevations = np.radians(checks.array(elevations_degrees, "elevations_degrees", (None,)))[:, None]
        count, _ = _checked_pattern(
            len(elevations), checks.integer(columns, "columns"), "elevations_degrees and columns"
        )
        azimuths = math.pi * ((2 * np.arange(count) + 1) / count - 1)
        level = np.cos(elevations)
        parts = np.broadcast_arrays(level * np.sin(azimuths), np.sin(elevations), level * np.cos(azimuths))
        return cls(pose, np.stack(parts, axis=-1) @ _AXES[checks.choice(up, "up", _AXES)], near=near, far=far)

    @property
    def size(self) -> tuple[int, int]:
        """The (columns, rows) of its beams."""
        return self._size

    @property
    def pose(self) -> checks.Floats:
        """The lidar-to-world matrix, (4, 4) or (N, 4, 4)."""
        return self._pose

    @property
    def directions(self) -> checks.Floats:
        """The beams' unit vectors in the lidar's space, (rows, columns, 3)."""
        return self._directions

    @property
    def origins(self) -> checks.Floats:
        """Where the beams start in the lidar's space, (rows, columns, 3)."""
        return self._origins

    def __len__(self) -> int:
        return math.prod(self._pose.shape[:-2])

    def __getstate__(self) -> dict[str, Any]:
        beams = {"directions": self._directions, "origins": self._origins}
        return {"pose": self._pose, **beams, "near": self._near, "far": self._far}

    def __setstate__(self, arguments: dict[str, Any]) -> None:
        Lidar.__init__(self, **arguments)

    def __repr__(self) -> str:
        return f"<{len(self)} oriel.Lidar of {self._size[0]}x{self._size[1]}>"
