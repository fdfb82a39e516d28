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


def by_group(cameras: Any, given: Any, name: str) -> dict[Any, Any]:
    """Returns an argument's value for each group of `cameras`. Cameras that are not in a dict form the group None."""
    if not isinstance(cameras, Mapping):
        return {None: given}
    if not cameras:
        raise ValueError("cameras must hold at least one group")
    values = {} if given is None else given
    if not isinstance(values, Mapping) or not values.keys() <= cameras.keys():
        raise ValueError(f"{name} must be a dict with some of the keys of cameras, which are {list(cameras)}")
    return {checks.instance(key, "each key of cameras", str): values.get(key) for key in cameras}


def listed(cameras: Any) -> list[Any]:
    return list(cameras) if isinstance(cameras, list | tuple | range) else [cameras]


def one_mount_each(mounts: Any, count: int, suffix: str = "") -> list[Any]:
    """A mount that is not in a list carries all the cameras."""
    each = list(mounts) if isinstance(mounts, list | tuple) else [mounts] * count
    if len(each) != count:
        raise ValueError(f"mounts{suffix} has {len(each)} entries, but there are {count} cameras")
    return each


def _group(cameras: Any, mounts: Any, suffix: str) -> CameraGroup:
    parts = listed(cameras)
    sizes = {checked_sensor(part, f"cameras{suffix}").size for part in parts}
    if not sizes:
        raise ValueError(f"cameras{suffix} must hold at least one")
    if len(sizes) > 1:
        raise ValueError(
            f"cameras{suffix} must be all of one size, not of {sorted(sizes)}; give them one size, or a dict of groups"
        )
    natives = [
        None if mount is None else checks.instance(mount, f"mounts{suffix}", Entity)._native
        for mount in one_mount_each(mounts, sum(map(len, parts)), suffix)
    ]
    return CameraGroup(
        _core.join_cameras([part._native for part in parts]), natives, sizes.pop(), isinstance(parts[0], Lidar)
    )


def camera_groups(
    cameras: CameraList | Mapping[str, CameraList], mounts: MountList | Mapping[str, MountList]
) -> dict[Any, CameraGroup]:
    """Returns the groups by their names, which are those of `by_group`."""
    mounts_of = by_group(cameras, mounts, "mounts")
    return {
        key: _group(group, mounts_of[key], "" if key is None else f"[{key!r}]")
        for key, group in by_group(cameras, cameras, "cameras").items()
    }
