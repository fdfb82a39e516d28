"""Carries the poses that MuJoCo has computed into the worlds."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import mujoco
import numpy as np

from . import _checks as checks
from ._entity import Entity
from ._given_arrays import is_on_gpu
from ._joined_arrays import Template, joinable
from ._mujoco_scene import ModelScene
from ._worlds import Worlds


class _Field(NamedTuple):
    """An array of MuJoCo's data, with the shape of one item's value, and where that goes in the item's pose."""

    name: str
    shape: tuple[int, ...]
    place: tuple[int | slice, ...]


_BODY_FIELDS = _Field("xpos", (3,), np.s_[:3,]), _Field("xquat", (4,), np.s_[3:,])
_CAMERA_FIELDS = _Field("cam_xpos", (3,), np.s_[:3, 3]), _Field("cam_xmat", (3, 3), np.s_[:3, :3])
_LIGHT_FIELDS = _Field("light_xpos", (3,), np.s_[:3, 3]), _Field("light_xdir", (3,), np.s_[:3, 2])

# A light's frame takes only its Z axis from MuJoCo. Its other two axes stay, and need only be independent of that one,
# so they are oblique to any direction that a model would have.
_LIGHT_POSE = np.array([[0.8147, -0.2785, 0, 0], [0.1271, 0.9134, 0, 0], [0.5469, 0.3171, 1, 0], [0, 0, 0, 1]])


def _lookup(data: Any, name: str) -> Any:
    """Returns None if there is no such array."""
    if isinstance(data, list | tuple):
        return np.stack([getattr(one, name) for one in data])
    return data.get(name) if isinstance(data, Mapping) else getattr(data, name, None)


def _check_data(data: Any, model: mujoco.MjModel, count: int) -> None:
    if isinstance(data, list | tuple) and len(data) != count:
        raise ValueError(f"data has {len(data)} entries, but there are {count} worlds")
    for one in data if isinstance(data, list | tuple) else [data] if isinstance(data, mujoco.MjData) else []:
        if len(checks.instance(one, "each entry of data", mujoco.MjData).xquat) != model.nbody:
            raise ValueError(f"data is of another model: it has {len(one.xquat)} bodies, not {model.nbody}")
        if one.xquat[0, 0] == 0:
            raise ValueError("data has no poses yet; call mujoco.mj_forward or mujoco.mj_step first")


class _Poses:
    """Entities, one for each row of some of MuJoCo's arrays."""

    def __init__(
        self, worlds: Worlds, entities: list[Entity], fields: tuple[_Field, ...], blank: checks.Floats
    ) -> None:
        self.selection = worlds.select(entities)
        self.fields = fields
        self._leading = len(worlds), len(entities)
        self._template = Template(np.tile(blank, (*self._leading, *[1] * blank.ndim)))

    def joined(self, data: Any) -> Any:
        arrays = [self._array(data, field) for field in self.fields]
        if len({(type(array), str(getattr(array, "device", ""))) for array in arrays}) > 1:
            names = " and ".join(field.name for field in self.fields)
            raise TypeError(f"data's {names} must be arrays of one library, on one device")
        return self._template.filled(
            [((*np.s_[:, :], *field.place), array) for field, array in zip(self.fields, arrays, strict=True)]
        )

    def _array(self, data: Any, field: _Field) -> Any:
        if (value := _lookup(data, field.name)) is None:
            raise TypeError(f"data must be MjData, a list of those, or have the array {field.name}")
        array = joinable(value, field.name)
        if field.shape == (3, 3) and tuple(array.shape[-1:]) == (9,):  # as MjData has its matrices
            array = array.reshape((*array.shape[:-1], 3, 3))
        whole = self._leading + field.shape
        if tuple(array.shape) not in (whole, whole[1:]):
            raise ValueError(f"{field.name} has the shape {tuple(array.shape)}, but must have {whole} or {whole[1:]}")
        return array


class State:
    """Sets the bodies of a model in all worlds, and those of its cameras and lights that follow a body."""

    def __init__(self, source: ModelScene, worlds: Worlds) -> None:
        self._model = source.model
        self._count = len(worlds)
        self._bodies = _Poses(worlds, source.body_frames, _BODY_FIELDS, np.zeros(7))
        self._all = [self._bodies]
        if source.camera_frames:
            self._all.append(_Poses(worlds, source.camera_frames, _CAMERA_FIELDS, np.eye(4)))
        self._lights = _Poses(worlds, source.light_frames, _LIGHT_FIELDS, _LIGHT_POSE) if source.light_frames else None

    def set(self, data: Any) -> bool:
        """Returns True if the arrays are on the GPU. If one is refused, nothing changes."""
        _check_data(data, self._model, self._count)
        joined = {poses: poses.joined(data) for poses in self._all}
        if self._lights is not None:
            if isinstance(data, list | tuple) or _lookup(data, "light_xdir") is not None:
                joined[self._lights] = self._lights.joined(data)
            else:  # MJX does not compute them
                checks.warn("data has no light_xpos and light_xdir, so lights that track or target a body stand still")
        for poses, array in joined.items():
            poses.selection.set(pose=array, quaternions="wxyz")
        return is_on_gpu(joined[self._bodies], "xpos")
