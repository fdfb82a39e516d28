"""MuJoCo's cameras, and a caller's own cameras and lidars, on the entities of a model."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeAlias

import mujoco
import numpy as np

from . import _checks as checks
from ._camera import Camera, Sensor
from ._entity import Entity
from ._mujoco_scene import ModelScene
from ._world_cameras import by_group, listed, one_mount_each

Size: TypeAlias = tuple[int, int]
CameraChoice: TypeAlias = str | int | Sensor | Sequence[str | int | Sensor]
BodyChoice: TypeAlias = str | int | Sequence[str | int | None] | None

_DEFAULT_ZNEAR = 0.01


def mounted_cameras(source: ModelScene, cameras: Any, mounts: Any, size: Any) -> dict[Any, list[tuple[Sensor, Entity]]]:
    """Returns each camera with its mount, by group. `Worlds` checks that the cameras of a group fit together."""
    mounts_of = by_group(cameras, mounts, "mounts")
    groups = by_group(cameras, cameras, "cameras")
    sizes = by_group(cameras, size, "size") if isinstance(size, Mapping) else dict.fromkeys(groups, size)
    return {key: _group(source, group, mounts_of[key], sizes[key]) for key, group in groups.items()}


def _group(source: ModelScene, cameras: Any, mounts: Any, size: Size | None) -> list[tuple[Sensor, Entity]]:
    size = None if size is None else checks.size(size)
    if cameras is None:
        cameras = range(source.model.ncam) or _free_camera(source, size)
    entries = listed(cameras)
    bodies = one_mount_each(mounts, len(entries))
    return [_mounted(source, camera, body, size) for camera, body in zip(entries, bodies, strict=True)]


def _mounted(source: ModelScene, camera: Any, body: Any, size: Size | None) -> tuple[Sensor, Entity]:
    model = source.model
    if isinstance(camera, Sensor):
        return camera, source.bodies[0 if body is None else _index_of(body, "mounts", model.body, model.nbody)]
    index = _index_of(camera, "cameras", model.camera, model.ncam)
    if body is not None:
        raise ValueError(f"mounts must be None for the camera {camera!r}, which the model has placed")
    view = mujoco.MjvCamera()
    view.type, view.fixedcamid = mujoco.mjtCamera.mjCAMERA_FIXED, index
    resolution = model.cam_resolution[index]
    size = size or (tuple(resolution) if resolution.max() > 1 else _offscreen_size(model))
    return _camera(model, _frustum_of(source, view), np.eye(4), size), source.add_camera(index)


def _index_of(value: Any, argument: str, item: Any, count: int) -> int:
    """Finds a body or a camera by its name or its index."""
    names = [item(index).name for index in range(count)]
    if isinstance(value, str) and value and value in names:
        return names.index(value)
    if isinstance(value, int | np.integer) and 0 <= value < count:
        return int(value)
    named = [name for name in names if name]
    raise ValueError(f"{argument} has {value!r}, which is neither an index below {count} nor one of the names {named}")


def _offscreen_size(model: mujoco.MjModel) -> Size:
    return model.vis.global_.offwidth, model.vis.global_.offheight


def _free_camera(source: ModelScene, size: Size | None) -> Camera:
    """Returns the view with which MuJoCo's viewer opens."""
    view = mujoco.MjvCamera()
    mujoco.mjv_defaultFreeCamera(source.model, view)
    frustum = _frustum_of(source, view)
    pose = Camera.look_at(frustum.pos, frustum.pos + frustum.forward, up=frustum.up).pose("opengl")
    return _camera(source.model, frustum, pose, size or _offscreen_size(source.model))


def _frustum_of(source: ModelScene, view: mujoco.MjvCamera) -> mujoco.MjvGLCamera:
    """Asks MuJoCo, so that fields of view and intrinsics mean what they mean to its own renderer."""
    scene = mujoco.MjvScene()
    mujoco.mjv_updateCamera(source.model, source.start, view, scene)
    return mujoco.mjv_averageCamera(*scene.camera)


def _camera(model: mujoco.MjModel, frustum: mujoco.MjvGLCamera, pose: checks.Floats, size: Size) -> Camera:
    # MuJoCo's default plane grows with the model, and can hide what a gripper holds.
    near = None if np.isclose(model.vis.map.znear, _DEFAULT_ZNEAR) else frustum.frustum_near
    height = frustum.frustum_top - frustum.frustum_bottom
    if frustum.orthographic:
        return Camera(pose, None, size, convention="opengl", near=near, orthographic_height=height)
    width = 2 * frustum.frustum_width or height * size[0] / size[1]
    intrinsics = np.eye(3)
    intrinsics[0, ::2] = np.array([frustum.frustum_near, width / 2 - frustum.frustum_center]) * size[0] / width
    intrinsics[1, 1:] = np.array([frustum.frustum_near, frustum.frustum_top]) * size[1] / height
    intrinsics[:2, 2] -= 0.5  # OpenCV counts from the centre of the first pixel
    return Camera(pose, intrinsics, size, convention="opengl", near=near)
