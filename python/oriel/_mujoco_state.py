"""Carries the poses that MuJoCo has computed into the worlds."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import mujoco
import numpy as np

from . import _checks as checks
from . import _core
from ._entity import Entity
from ._given_arrays import is_on_gpu
from ._mujoco_scene import ModelScene
from ._worlds import Worlds


class _Field(NamedTuple):
    """An array of MuJoCo's data, with the shape of one item's value, and the property that it sets."""

    name: str
    shape: tuple[int, ...]
    target: str


_BODY_FIELDS = _Field("xpos", (3,), "pose"), _Field("xquat", (4,), "rotation")
_CAMERA_FIELDS = _Field("cam_xpos", (3,), "pose"), _Field("cam_xmat", (3, 3), "rotation")
_LIGHT_FIELDS = _Field("light_xpos", (3,), "pose"), _Field("light_xdir", (3,), "direction")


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


def _check_mask(reset: Any, count: int) -> None:
    mask = reset if hasattr(reset, "dtype") else np.asarray(reset)
    if "bool" not in str(mask.dtype) or tuple(mask.shape) != (count,):
        raise ValueError(f"reset must have a bool for each of the {count} worlds")


class _Poses:
    """Entities, one for each row of some of MuJoCo's arrays."""

    def __init__(self, worlds: Worlds, entities: list[Entity], fields: tuple[_Field, ...]) -> None:
        self.selection = worlds.select(entities)
        self._fields = fields
        self._intake = worlds._intake
        self._leading = len(worlds), len(entities)

    def arrays(self, data: Any) -> dict[str, Any]:
        """Returns the arguments of `Selection.set`. They are views of the data's arrays, wherever those lie."""
        return {field.target: self._array(data, field) for field in self._fields}

    def _array(self, data: Any, field: _Field) -> _core.GivenArray:
        if (value := _lookup(data, field.name)) is None:
            raise TypeError(f"data must be MjData, a list of those, or have the array {field.name}")
        array = self._intake.source(value, field.name, is_real=True)
        shape, strides = array.axes()
        if field.shape == (3, 3) and shape[-1:] == [9]:  # as MjData has its matrices
            shape[-1:], strides[-1:] = field.shape, (3 * strides[-1], strides[-1])
        whole = self._leading + field.shape
        if tuple(shape) == whole[1:]:
            shape, strides = [1, *shape], [0, *strides]
        elif tuple(shape) != whole:
            raise ValueError(f"{field.name} has the shape {tuple(shape)}, but must have {whole} or {whole[1:]}")
        array.set_axes(shape, strides)
        return array


class State:
    """Sets the bodies of a model in all worlds, and those of its cameras and lights that follow a body."""

    def __init__(self, source: ModelScene, worlds: Worlds) -> None:
        self._model = source.model
        self._count = len(worlds)
        self._all = [_Poses(worlds, source.body_frames, _BODY_FIELDS)]
        if source.camera_frames:
            self._all.append(_Poses(worlds, source.camera_frames, _CAMERA_FIELDS))
        self._lights = _Poses(worlds, source.light_frames, _LIGHT_FIELDS) if source.light_frames else None

    def set(self, data: Any, reset: Any) -> bool:
        """Returns True if the arrays are on the GPU. If one has the wrong shape, nothing changes."""
        _check_data(data, self._model, self._count)
        if reset is not None:
            _check_mask(reset, self._count)
        is_list = isinstance(data, list | tuple)
        updates = {poses: poses.arrays(data) for poses in self._all}
        if self._lights is not None:
            if is_list or _lookup(data, "light_xdir") is not None:
                updates[self._lights] = self._lights.arrays(data)
            else:  # MJX does not compute them
                checks.warn("data has no light_xpos and light_xdir, so lights that track or target a body stand still")
        for poses, arrays in updates.items():
            poses.selection.set(**arrays, quaternions="wxyz")
            if reset is not None:
                poses.selection.set(**arrays, quaternions="wxyz", worlds=reset, teleport=True)
        return not is_list and is_on_gpu(_lookup(data, "xpos"), "xpos")
