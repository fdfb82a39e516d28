"""Scenes, and the results of queries on them."""

import json
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from types import EllipsisType
from typing import TYPE_CHECKING, Any, Literal, NoReturn, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks as checks
from . import _core, _schema
from ._assets import Mesh
from ._camera import Camera
from ._entity import Entity
from ._lens import intrinsics_for
from ._settings import Settings, stored_settings

if TYPE_CHECKING:
    from typing_extensions import Self


@dataclass(frozen=True)
class SceneObject:
    """The object that a value of the `ids` output names: one node of one copy of an entity.

    `copy_matrix` is the (4, 4) matrix from that copy's space to world space. `class_id` is the object's value in the
    `classes` output. `class_owner` is the entity or ancestor that has that class id, or the entity itself if the id is
    0. `class_node` is the node of the entity's model that has it, if an entry of the key `nodes` gives it.
    """

    entity: Entity
    node: str
    copy: int
    node_copy: int
    copy_matrix: checks.Floats = field(compare=False, repr=False)
    class_id: int
    class_owner: Entity
    class_node: str = ""


@dataclass(frozen=True)
class RayHit:
    """Where a ray hits a triangle. The normal is on the side that the ray came from."""

    entity: Entity
    distance: float
    position: checks.Floats
    normal: checks.Floats


class Scene:
    """Entities, an environment and settings. A new scene is empty, and is lit by the built-in studio.

    Args:
        confine_to: No file outside this folder is read, now or for a later change. Use it for untrusted files.
        allow: One or more folders that models may read, besides their own. They do not widen `confine_to`.
        up: The axis that points up. With "z", as in ROS and MuJoCo, models and the environment are stood upright.
    """

    __slots__ = ("__weakref__", "_native", "_warned")

    def __init__(
        self,
        *,
        confine_to: checks.FilePath | None = None,
        allow: checks.Folders | None = None,
        up: Literal["y", "z"] = "y",
    ) -> None:
        self._native = _core.Scene(checks.scene_options(confine_to, allow, up))
        self._warned: set[str] = set()

    @classmethod
    def _wrap(cls, native: _core.Scene, warned: Iterable[str] = ()) -> "Self":
        scene = cls.__new__(cls)
        scene._native = native
        scene._warned = set(warned)
        return scene

    @classmethod
    def _loaded(cls, native: _core.Scene) -> "Self":
        scene = cls._wrap(native)
        if "$schema" in scene._surroundings():
            _schema.forget()
        return scene._warn()

    def _warn(self) -> "Self":
        """Passes on the library's warnings that the user has not yet been given."""
        for warning in self._native.warnings():
            if warning not in self._warned:
                checks.warn(warning)
                self._warned.add(warning)
        return self

    @classmethod
    def load(
        cls,
        file: checks.FilePath,
        *,
        confine_to: checks.FilePath | None = None,
        allow: checks.Folders | None = None,
        streaming: bool = False,
        up: Literal["y", "z"] = "y",
    ) -> "Self":
        """Loads any file that `Model` takes, or a .json scene file. `confine_to` and `allow` are as for `Scene`.

        With `streaming`, nested scenes that have the key `stream` are left for `stream` to load. `up` is the up axis of
        a scene that is made from a model. A scene file has its own key for that.
        """
        options = checks.scene_options(confine_to, allow, up)
        options.streaming = bool(streaming)
        return cls._loaded(_core.Scene.load(checks.path(file, "file"), options))

    @classmethod
    def from_dict(
        cls,
        content: Mapping[str, Any],
        folder: checks.FilePath = ".",
        *,
        confine_to: checks.FilePath | None = None,
        allow: checks.Folders | None = None,
    ) -> "Self":
        """Makes a scene from the contents of a scene file, whose paths are relative to `folder`.

        `confine_to` and `allow` are as for `Scene`.
        """
        expanded, _ = _schema.expand_files(checks.plain(content, "content"), _schema.scene())
        options = checks.scene_options(confine_to, allow)
        return cls._loaded(_core.Scene.parse(checks.to_json(expanded), checks.path(folder, "folder"), options))

    def save(self, file: checks.FilePath) -> None:
        """Writes a .json scene file, completely or not at all. Assets without a file go into a folder beside it."""
        self._native.save(checks.path(file, "file"))

    def copy(self) -> "Self":
        """Returns an independent scene that shares only its meshes, materials and images with this one."""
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
            if entity._apply(mesh, keys, confine_to, allow):
                self._warn()
        except BaseException:
            entity.destroy()
            raise
        return entity

    def find(self, name: str) -> Entity:
        """Returns the first entity with this name, and raises if there is none."""
        return Entity(self, self._native.find(checks.instance(name, "name", str)))

    @property
    def roots(self) -> list[Entity]:
        """The entities that have no parent."""
        return [Entity(self, root) for root in self._native.roots()]

    @property
    def up(self) -> Literal["y", "z"]:
        """The axis that points up, which never changes. `Camera.look_at` takes it."""
        return "z" if self._native.up()[2] else "y"

    @property
    def bounds(self) -> checks.Floats | None:
        """The minimum and maximum corners, (2, 3), of all geometry; None if there is none."""
        corners = self._native.bounds()
        return None if corners is None else np.array(corners)

    @property
    def settings(self) -> Settings:
        """The settings with which the scene is drawn, unless a call overrides them.

        Changes apply at once, as in `scene.settings.gtao.enabled = False`.
        """
        return stored_settings(self._surroundings().get("settings", {}), lambda values: self._update(settings=values))

    def set_environment(
        self,
        file: checks.FilePath | NDArray[Any] | EllipsisType | None = ...,
        *,
        intensity: float | None = None,
        rotation_degrees: float | None = None,
        gradient: Mapping[str, ArrayLike] | EllipsisType | None = ...,
    ) -> None:
        """Lights the scene by an equirectangular .hdr or .exr file or array, a gradient or the built-in studio.

        An array stands in for `file`, in any shape that `Texture` takes. Floats are radiance, and integers sRGB.

        A gradient has the colours of the zenith, the horizon and the ground. If only `intensity`, `rotation_degrees` or
        both are given, everything else stays as it is. Otherwise those two default to 1 and 0. No arguments, or
        `file=None`, select the studio.
        """
        numbers = {"intensity": intensity, "rotation": rotation_degrees}
        given = {key: value for key, value in numbers.items() if value is not None}
        if hasattr(file, "__array__"):
            if gradient is not ... and gradient is not None:
                raise ValueError("an array and a gradient are both given; keep one")
            self._native.set_environment_image(
                checks.pixels(cast(ArrayLike, file), "the environment"),
                checks.number(given.get("intensity", 1), "intensity"),
                math.radians(checks.number(given.get("rotation", 0), "rotation_degrees")),
            )
        elif given and file is ... and gradient is ...:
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
        """Records the current state as the one from which motion is measured, for its outputs and for the shutter.

        Motion counts transforms, animation, and copies whose number stays the same. Geometry that `Mesh.update`
        supplies later counts as new, and has no motion.
        """
        self._native.mark_previous()

    def stream(self, eyes: ArrayLike, *, entities: int = 128, wait: bool = False) -> bool:
        """Streams the nested scenes that have the key `stream` in and out around one eye, (3,), or several, (N, 3).

        Each call adds or removes up to `entities` entities, or with `wait` does all that is due. Returns True while any
        scene is on its way.
        """
        points = checks.array(eyes, "eyes", (3,), (None, 3)).reshape(-1, 3).tolist()
        is_busy = self._native.stream(points, checks.integer(entities, "entities", 1), bool(wait))
        if not is_busy:
            self._warn()
        return is_busy

    @property
    def camera_names(self) -> list[str]:
        """The names of the scene's own cameras, and of those in its models."""
        return self._native.camera_names()

    def camera(self, name: str | None = None, size: tuple[int, int] = (1280, 720)) -> Camera:
        """Returns a camera of the scene. The default is the first, or else one that frames the whole scene."""
        size = checks.size(size)
        position, (*axis, w), fov, height, near, far, mask, materials = self._native.camera(
            None if name is None else checks.instance(name, "name", str), *size
        )
        turn = np.cross(np.eye(3), axis)
        pose = np.eye(4)
        pose[:3, :3] += 2 * w * turn + 2 * turn @ turn
        pose[:3, 3] = position
        intrinsics = intrinsics_for(math.degrees(fov), size) if height is None else None
        return Camera(
            pose,
            intrinsics,
            size,
            convention="opengl",
            near=near,
            far=far,
            orthographic_height=height,
            visibility_mask=mask,
            post_materials=json.loads(materials or "[]"),
        )

    def object(self, id: int) -> SceneObject | None:
        """Looks up a value of the `ids` output in the scene's current state. Returns None for 0."""
        found = self._native.object(checks.integer(id, "id"))
        if found is None:
            return None
        matrix = checks.frozen(found[4]).reshape(4, 4).T
        return SceneObject(Entity(self, found[0]), *found[1:4], matrix, found[5], Entity(self, found[6]), found[7])

    def cast_ray(self, origin: ArrayLike, direction: ArrayLike) -> RayHit | None:
        """Finds the nearest triangle along a ray, at full detail. Returns None if the ray hits nothing."""
        hit = self._native.cast_ray(checks.vector(origin, "origin"), checks.vector(direction, "direction"))
        return None if hit is None else RayHit(Entity(self, hit[0]), hit[1], np.array(hit[2]), np.array(hit[3]))

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a Scene cannot be sent to another process; load it there, as by a function with functools.cache"
        )

    def __repr__(self) -> str:
        return f"<oriel.Scene of {self._native.entity_count()} entities>"
