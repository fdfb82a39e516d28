"""Worlds."""

import json
import math
import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as checks
from . import _core
from ._assets import Mesh
from ._camera import Camera, intrinsics_for
from ._entity import Entity
from ._settings import Settings, stored_settings


@dataclass(frozen=True)
class SceneObject:
    """What a value of the `ids` output names: a node of a copy of an entity.

    `copy_matrix` is (4, 4), from that copy's space to the world's.
    """

    entity: Entity
    node: str
    copy: int
    node_copy: int
    copy_matrix: checks.Floats = field(compare=False, repr=False)


@dataclass(frozen=True)
class RayHit:
    """Where a ray meets a triangle. The normal is on the ray's side."""

    entity: Entity
    distance: float
    position: checks.Floats
    normal: checks.Floats


class Scene:
    """Entities, an environment and settings. A new one is empty, and lit by a studio."""

    __slots__ = ("__weakref__", "_native")

    def __init__(self) -> None:
        self._native = _core.Scene()

    @classmethod
    def _wrap(cls, native: _core.Scene, *, warns: bool = False) -> Self:
        scene = cls.__new__(cls)
        scene._native = native
        for warning in native.warnings() if warns else []:
            warnings.warn(warning, stacklevel=3)
        return scene

    @classmethod
    def load(cls, file: checks.FilePath, *, confine_to: checks.FilePath | None = None) -> Self:
        """From a .gltf, .glb or .oriel model, or a scene .json. No file outside `confine_to` is read."""
        folder = None if confine_to is None else checks.path(confine_to, "confine_to")
        return cls._wrap(_core.Scene.load(checks.path(file, "file"), folder), warns=True)

    @classmethod
    def from_dict(cls, content: Mapping[str, Any], folder: checks.FilePath = ".") -> Self:
        """From what a scene file holds. Its paths are relative to `folder`."""
        text = checks.to_json(checks.plain(content, "content"))
        return cls._wrap(_core.Scene.parse(text, checks.path(folder, "folder")), warns=True)

    def save(self, file: checks.FilePath) -> None:
        """To a .json file, whole or not at all. What has no file of its own goes into a folder beside it."""
        self._native.save(checks.path(file, "file"))

    def copy(self) -> Self:
        """Another environment: it shares the meshes, materials and images, and nothing else."""
        return self._wrap(self._native.copy())

    def add(self, name: str = "", *, parent: Entity | None = None, mesh: Mesh | None = None, **keys: Any) -> Entity:
        """Adds an entity, with the arguments of `Entity.update`.

        scene.add("ball", mesh=oriel.Mesh.sphere(), material=oriel.Material((1, 0, 0)), position=(0, 1, 0))
        scene.add("sun", light={"type": "directional", "intensity": 3}, position=(1, 2, 1), look_at=(0, 0, 0))
        """
        entity = Entity(self, self._native.create(checks.instance(name, "name", str)))
        try:
            entity.parent = parent
            entity._apply(mesh, keys)
        except BaseException:
            entity.destroy()
            raise
        return entity

    def find(self, name: str) -> Entity:
        """The first entity of this name. It raises if there is none."""
        return Entity(self, self._native.find(checks.instance(name, "name", str)))

    @property
    def roots(self) -> list[Entity]:
        """The entities that have no parent."""
        return [Entity(self, root) for root in self._native.roots()]

    @property
    def bounds(self) -> checks.Floats | None:
        """The least and the greatest corner, (2, 3); None if it shows nothing."""
        corners = self._native.bounds()
        return None if corners is None else np.array(corners)

    @property
    def settings(self) -> Settings:
        """How it is drawn, unless a call overrides it. Changes apply at once: `scene.settings.gtao.enabled = False`."""
        return stored_settings(self._surroundings().get("settings", {}), lambda values: self._update(settings=values))

    def set_environment(
        self,
        file: checks.FilePath | None = None,
        *,
        intensity: float = 1,
        rotation_degrees: float = 0,
        gradient: Mapping[str, ArrayLike] | None = None,
    ) -> None:
        """Lights it by an equirectangular .hdr or .exr, a gradient of zenith, horizon and ground, or the studio."""
        self._update(
            environment={"file": file, "gradient": gradient, "intensity": intensity, "rotation": rotation_degrees}
        )

    def _surroundings(self) -> dict[str, Any]:
        return dict(json.loads(self._native.to_json()))

    def _update(self, **changes: Any) -> None:
        self._native.update(checks.to_json(checks.merged(self._surroundings(), checks.plain(changes, ""))), Path.cwd())

    @property
    def time(self) -> float:
        """The clock of animations, water and particles, in seconds."""
        return self._native.time()

    @time.setter
    def time(self, seconds: float) -> None:
        self._native.set_time(checks.number(seconds, "time"))

    def mark_previous(self) -> None:
        """Remembers where everything is now, as what the `motion` output is measured from.

        It counts transforms and animation. What `set_copies` or `Mesh.update` gives later is new, and has not moved.
        """
        self._native.mark_previous()

    @property
    def camera_names(self) -> list[str]:
        """Of its own cameras and those in its models."""
        return self._native.camera_names()

    def camera(self, name: str | None = None, size: tuple[int, int] = (1280, 720)) -> Camera:
        """One of its cameras. By default it is the first, or if there is none, one that frames it all."""
        size = checks.size(size)
        position, (*axis, w), fov, height, near, far = self._native.camera(
            None if name is None else checks.instance(name, "name", str), *size
        )
        turn = np.cross(np.eye(3), axis)
        pose = np.eye(4)
        pose[:3, :3] += 2 * w * turn + 2 * turn @ turn
        pose[:3, 3] = position
        intrinsics = intrinsics_for(math.degrees(fov), size) if height is None else None
        return Camera(pose, intrinsics, size, convention="opengl", near=near, far=far, orthographic_height=height)

    def object(self, id: int) -> SceneObject | None:
        """What a value of the `ids` output names, as the scene is now; None for 0."""
        found = self._native.object(checks.integer(id, "id"))
        if found is None:
            return None
        return SceneObject(Entity(self, found[0]), *found[1:4], checks.frozen(found[4]).reshape(4, 4).T)

    def cast_ray(self, origin: ArrayLike, direction: ArrayLike) -> RayHit | None:
        """The nearest triangle along a ray, at full detail."""
        hit = self._native.cast_ray(checks.vector(origin, "origin"), checks.vector(direction, "direction"))
        return None if hit is None else RayHit(Entity(self, hit[0]), hit[1], np.array(hit[2]), np.array(hit[3]))

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a Scene cannot be sent to another process; load it there, as by a function with functools.cache"
        )

    def __repr__(self) -> str:
        return f"<oriel.Scene of {self._native.entity_count()} entities>"
