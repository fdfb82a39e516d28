"""Sculpting and painting."""

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as checks
from . import _core


def _brush(x: float, z: float, radius: float, hardness: float, strength: float) -> _core.Brush:
    return _core.Brush(*(checks.number(value, name) for name, value in list(locals().items())))


class Terrain:
    """The ground of an entity that has the key `terrain`; see `Entity.terrain`. Positions are in the world.

    A brush has its full `strength` within the share `hardness` of its `radius`.
    """

    def __init__(self, native: _core.Terrain, scene: object) -> None:
        self._native = native
        self._scene = scene  # which must live

    @property
    def shape(self) -> tuple[int, int]:
        """The number of height samples along Z and along X."""
        along_x, along_z = self._native.resolution()
        return along_z, along_x

    def set_heights(self, heights: ArrayLike) -> None:
        """Replaces all heights, in metres above the entity. The array has the terrain's `shape`.

        Row 0 lies at the lowest Z.
        """
        self._native.set_heights(checks.array(heights, "heights", self.shape, dtype=np.float32))

    def height_at(self, x: float, z: float) -> float | None:
        """Returns the ground's height at a point, or None beyond the terrain's edge."""
        return self._native.height_at(checks.number(x, "x"), checks.number(z, "z"))

    def lift(self, x: float, z: float, radius: float, metres: float, *, hardness: float = 0) -> None:
        """Raises the ground under the brush. Negative metres lower it."""
        self._native.lift(_brush(x, z, radius, hardness, 1), checks.number(metres, "metres"))

    def flatten(
        self, x: float, z: float, radius: float, height: float, *, hardness: float = 0, strength: float = 1
    ) -> None:
        """Moves the ground under the brush toward a height."""
        self._native.flatten(_brush(x, z, radius, hardness, strength), checks.number(height, "height"))

    def smooth(self, x: float, z: float, radius: float, *, hardness: float = 0, strength: float = 1) -> None:
        """Averages each sample under the brush with its neighbours."""
        self._native.smooth(_brush(x, z, radius, hardness, strength))

    def paint(
        self,
        name: str,
        x: float,
        z: float,
        radius: float,
        value: float = 1,
        *,
        hardness: float = 0,
        strength: float = 1,
    ) -> None:
        """Moves a layer's weight, or a mask, toward a value from 0 to 1."""
        self._native.paint(
            checks.instance(name, "name", str), _brush(x, z, radius, hardness, strength), checks.number(value, "value")
        )
