"""Worlds."""

import json
import math
import warnings
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import EllipsisType
from typing import Any, NoReturn, Self

import numpy as np
from numpy.typing import ArrayLike

from . import _checks as checks
from . import _core, _schema
from ._assets import Mesh
from ._camera import Camera, intrinsics_for
from ._entity import Entity
from ._settings import Settings, stored_settings


@dataclass(frozen=True)
class SceneObject:
    """What a value of the `ids` output names: a node of a copy of an entity.

    `copy_matrix` is (4, 4), from that copy's space to the world's. `class_id` is what the `classes` output shows for
    it, and `class_owner` is the entity or ancestor that has that id, or the entity itself if the id is 0.
    """

    entity: Entity
    node: str
    copy: int
    node_copy: int
    copy_matrix: checks.Floats = field(compare=False, repr=False)
    class_id: int
    class_owner: Entity


@dataclass(frozen=True)
class RayHit:
    """Where a ray meets a triangle. The normal is on the ray's side."""

    entity: Entity
    distance: float
    position: checks.Floats
    normal: checks.Floats


class Scene:
    """Entities, an environment and settings. A new one is empty, and lit by a studio.

    Args:
        confine_to: No file outside this folder is read, now or for a later change. It is for files from strangers.
        allow: A folder or several that its models may read, beside their own. They do not widen `confine_to`.
    """

    __slots__ = ("__weakref__", "_native", "_warned")

    def __init__(self, *, confine_to: checks.FilePath | None = None, allow: checks.Folders | None = None) -> None:
        self._native = _core.Scene(checks.scene_options(confine_to, allow))
        self._warned: set[str] = set()

    @classmethod
    def _wrap(cls, native: _core.Scene, warned: Iterable[str] = ()) -> Self:
        scene = cls.__new__(cls)
        scene._native = native
        scene._warned = set(warned)
        return scene

    def _warn(self) -> Self:
        """Passes on the library's warnings that the user has not yet been given."""
        for warning in self._native.warnings():
            if warning not in self._warned:
                warnings.warn(warning, skip_file_prefixes=(__file__.rpartition("/")[0],))
                self._warned.add(warning)
        return self

    @classmethod
    def load(
        cls, file: checks.FilePath, *, confine_to: checks.FilePath | None = None, allow: checks.Folders | None = None
    ) -> Self:
        """From a .gltf, .glb or .oriel model, or a scene .json. `confine_to` and `allow` are as for `Scene`."""
        return cls._wrap(_core.Scene.load(checks.path(file, "file"), checks.scene_options(confine_to, allow)))._warn()

    @classmethod
    def from_dict(
        cls,
        content: Mapping[str, Any],
        folder: checks.FilePath = ".",
        *,
        confine_to: checks.FilePath | None = None,
        allow: checks.Folders | None = None,
    ) -> Self:
        """From what a scene file holds. Its paths are relative to `folder`. The rest is as for `Scene`."""
        expanded, _ = _schema.expand_files(checks.plain(content, "content"), _schema.scene())
        options = checks.scene_options(confine_to, allow)
        return cls._wrap(_core.Scene.parse(checks.to_json(expanded), checks.path(folder, "folder"), options))._warn()

    def save(self, file: checks.FilePath) -> None:
        """To a .json file, whole or not at all. What has no file of its own goes into a folder beside it."""
        self._native.save(checks.path(file, "file"))

    def copy(self) -> Self:
        """Another environment: it shares the meshes, materials and images, and nothing else."""
        return self._wrap(self._native.copy(), self._warned)

    def add(
        self,
        name: str = "",
        *,
        parent: Entity | None = None,
        mesh: Mesh | None = None,
        confine_to: checks.FilePath | None = None,
        allow: checks.Folders | None = None,
        **keys: Any,
    ) -> Entity:
        """Adds an entity, with the arguments of `Entity.update`.

        scene.add("ball", mesh=oriel.Mesh.sphere(), material=oriel.Material((1, 0, 0)), position=(0, 1, 0))
        scene.add("sun", light={"type": "directional", "intensity": 3}, position=(1, 2, 1), look_at=(0, 0, 0))
        """
        entity = Entity(self, self._native.create(checks.instance(name, "name", str)))
        try:
            entity.parent = parent
            entity._apply(mesh, keys, confine_to, allow)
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
        file: checks.FilePath | EllipsisType | None = ...,
        *,
        intensity: float | None = None,
        rotation_degrees: float | None = None,
        gradient: Mapping[str, ArrayLike] | EllipsisType | None = ...,
    ) -> None:
        """Lights it by an equirectangular .hdr or .exr, a gradient of zenith, horizon and ground, or the studio.

        With only `intensity`, `rotation_degrees` or both, all else stays as it is. Otherwise those default to 1 and 0,
        and no arguments or `file=None` give the studio.
        """
        numbers = {"intensity": intensity, "rotation": rotation_degrees}
        given = {key: value for key, value in numbers.items() if value is not None}
        if given and file is ... and gradient is ...:
            self._update(environment=given)
        else:
            sources = {"file": None if file is ... else file, "gradient": None if gradient is ... else gradient}
            self._update(environment=sources | numbers)

    def _surroundings(self) -> dict[str, Any]:
        return dict(json.loads(self._native.to_json()))

    def _update(self, **changes: Any) -> None:
        expanded, names_files = _schema.expand_files(checks.plain(changes, ""), _schema.scene())
        text = checks.to_json(checks.merged(self._surroundings(), expanded))
        self._native.update(text, Path.cwd(), checks.scene_options(None, None), names_files)
        if names_files:
            self._warn()

    @property
    def time(self) -> float:
        """The clock of animations, water and particles, in seconds."""
        return self._native.time()

    @time.setter
    def time(self, seconds: float) -> None:
        self._native.set_time(checks.number(seconds, "time"))

    def mark_previous(self) -> None:
        """Remembers where everything is now, as what the `motion` output is measured from.

        It counts transforms, animation, and copies whose number stays the same. What `Mesh.update` gives later is new,
        and has not moved.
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
        matrix = checks.frozen(found[4]).reshape(4, 4).T
        return SceneObject(Entity(self, found[0]), *found[1:4], matrix, found[5], Entity(self, found[6]))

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
