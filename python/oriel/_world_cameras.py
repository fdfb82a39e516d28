"""The groups of cameras that every world has."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from . import _checks as checks
from . import _core
from ._camera import Sensor, checked_sensor
from ._entity import Entity
from ._lidar import Lidar

CameraList: TypeAlias = Sensor | Sequence[Sensor]
MountList: TypeAlias = Entity | Sequence[Entity | None] | None


@dataclass(frozen=True)
class CameraGroup:
    cameras: _core.Cameras
    mounts: list[_core.Entity | None]
    size: tuple[int, int]
    is_lidar: bool

    def gives(self, output: _core.Output) -> bool:
        return not self.is_lidar or _core.is_scanned(output)


def _group(cameras: Any, mounts: Any, suffix: str) -> CameraGroup:
    parts = list(cameras) if isinstance(cameras, list | tuple) else [cameras]
    sizes = {checked_sensor(part, f"cameras{suffix}").size for part in parts}
    if len(sizes) != 1:
        raise ValueError(f"cameras{suffix} must hold at least one, all of one size; a dict holds groups of other sizes")
    count = sum(map(len, parts))
    riders = list(mounts) if isinstance(mounts, list | tuple) else [mounts] * count
    if len(riders) != count:
        raise ValueError(f"mounts{suffix} has {len(riders)} entries, but there are {count} cameras")
    natives = [None if one is None else checks.instance(one, f"mounts{suffix}", Entity)._native for one in riders]
    return CameraGroup(
        _core.join_cameras([part._native for part in parts]), natives, sizes.pop(), isinstance(parts[0], Lidar)
    )


def camera_groups(
    cameras: CameraList | Mapping[str, CameraList], mounts: MountList | Mapping[str, MountList]
) -> dict[Any, CameraGroup]:
    """Returns the groups by their names. Cameras that are not in a dict form one group, whose name is None."""
    if not isinstance(cameras, Mapping):
        return {None: _group(cameras, mounts, "")}
    by_name = {} if mounts is None else mounts
    if not isinstance(by_name, Mapping) or not by_name.keys() <= cameras.keys():
        raise ValueError(f"mounts must be a dict with some of the keys of cameras, which are {list(cameras)}")
    return {
        checks.instance(name, "each key of cameras", str): _group(group, by_name.get(name), f"[{name!r}]")
        for name, group in cameras.items()
    }
