"""The things in a scene."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks as checks
from . import _core, _schema
from ._assets import Material, Mesh, Model
from ._terrain import Terrain

if TYPE_CHECKING:
    from ._scene import Scene

_GEOMETRY_KEYS = {"model", "shape", "nature", "terrain", "scatter"}
_PROPERTY_KEYS = ("position", "rotation", "scale", "class_id", "visible")
_SCATTERED = np.dtype([("position", "f8", 3), ("rotation", "f8", 4), ("scale", "f8", 3), ("genus", "u4")])


class Entity:
    """A transform, perhaps a parent, and components. `Scene.add` makes one."""

    __slots__ = ("_native", "_scene")

    def __init__(self, scene: "Scene", native: _core.Entity) -> None:
        self._scene = scene
        self._native = native

    def update(
        self,
        *,
        mesh: Mesh | None = None,
        confine_to: checks.FilePath | None = None,
        allow: checks.Folders | None = None,
        **keys: Any,
    ) -> None:
        """Changes the keys that a scene file has for an entity. Dicts are merged, and None removes a key.

        `model` is a path or a `Model`, and `material` a dict or a `Material`. Paths are relative to the current folder.
        `confine_to` and `allow` are as for `Scene`, and apply to this call beside the scene's own. If it raises,
        nothing has changed.

            lamp.update(position=(0, 2, 0), light={"intensity": 40})
        """
        before = self._native.snapshot()
        try:
            self._apply(mesh, keys, confine_to, allow)
        except BaseException:
            self._native.restore(before)
            raise

    def _apply(
        self, mesh: Mesh | None, keys: dict[str, Any], confine_to: checks.FilePath | None, allow: checks.Folders | None
    ) -> None:
        options = checks.scene_options(confine_to, allow)
        geometry = sorted(key for key in _GEOMETRY_KEYS if keys.get(key) is not None) + ["mesh"] * (mesh is not None)
        if len(geometry) > 1:
            raise ValueError(f"an entity has only one of {' and '.join(geometry)}")
        if mesh is not None:
            self._native.set_mesh(checks.instance(mesh, "mesh", Mesh)._native)
        if isinstance(keys.get("model"), Model):
            self._native.set_model(keys.pop("model")._native)
        material = keys.pop("material") if isinstance(keys.get("material"), Material) else None
        for key in _PROPERTY_KEYS:
            if keys.get(key) is not None and not (key == "rotation" and "look_at" in keys):
                setattr(self, key, keys.pop(key))
        if keys:
            rivals = _GEOMETRY_KEYS - set(geometry) if keys.keys() & geometry else set()
            if "look_at" in keys:
                rivals.add("rotation")
            present = {key: value for key, value in self.to_dict().items() if key not in rivals}
            changes, names_files = _schema.expand_files(checks.plain(keys, ""), _schema.entity())
            may_be_long = names_files or not keys.keys().isdisjoint(geometry)
            self._native.update(checks.to_json(checks.merged(present, changes)), Path.cwd(), options, may_be_long)
            if names_files:
                self._scene._warn()
        if material is not None:
            self._native.set_material(material._native)

    def to_dict(self) -> dict[str, Any]:
        """What a scene file would hold of it, without its children and without what has its default."""
        return dict(json.loads(self._native.to_json()))

    def destroy(self) -> None:
        """With its descendants."""
        self._native.destroy()

    def set_copies(self, poses: ArrayLike) -> None:
        """Repeats its geometry at each of many poses in its own space, which are as for `EntityArray.set_poses`."""
        self._native.set_copies(checks.poses(poses, None))

    def scattered(self, low: ArrayLike, high: ArrayLike) -> NDArray[np.void]:
        """What its scatter puts in a box of the world: a record array of position, rotation, scale and genus."""
        rows = np.reshape(self._native.scattered(checks.vector(low, "low"), checks.vector(high, "high")), (-1, 11))
        records = np.empty(len(rows), _SCATTERED)
        records["position"], records["rotation"], records["scale"] = np.split(rows[:, :10], [3, 7], axis=1)
        records["genus"] = rows[:, 10]
        return records

    @property
    def scene(self) -> "Scene":
        """The one that it is in."""
        return self._scene

    @property
    def alive(self) -> bool:
        """False once it is destroyed; all else then raises."""
        return self._native.alive()

    @property
    def name(self) -> str:
        """It need not be unique."""
        return self._native.name()

    @name.setter
    def name(self, name: str) -> None:
        self._native.set_name(checks.instance(name, "name", str))

    @property
    def position(self) -> checks.Floats:
        """(3,), in its parent's space."""
        return checks.frozen(self._native.transform()[0])

    @position.setter
    def position(self, position: ArrayLike) -> None:
        self._native.set_position(checks.vector(position, "position"))

    @property
    def rotation(self) -> checks.Floats:
        """A quaternion (x, y, z, w)."""
        return checks.frozen(self._native.transform()[1])

    @rotation.setter
    def rotation(self, rotation: ArrayLike) -> None:
        self._native.set_rotation(checks.vector(rotation, "rotation", 4))

    @property
    def scale(self) -> checks.Floats:
        """(3,). One number sets all three."""
        return checks.frozen(self._native.transform()[2])

    @scale.setter
    def scale(self, scale: ArrayLike) -> None:
        self._native.set_scale(np.broadcast_to(checks.array(scale, "scale", (), (3,)), 3).tolist())

    @property
    def world_matrix(self) -> checks.Floats:
        """(4, 4), from its own space to the world's."""
        return checks.frozen(self._native.world_matrix()).reshape(4, 4).T

    @property
    def class_id(self) -> int:
        """What the `classes` output shows for it, and for its descendants that have none; 0 until it is set."""
        return self._native.class_id()

    @class_id.setter
    def class_id(self, class_id: int) -> None:
        self._native.set_class_id(checks.integer(class_id, "class_id"))

    @property
    def visible(self) -> bool:
        """False hides it and its descendants."""
        return self._native.visible()

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._native.set_visible(bool(visible))

    @property
    def parent(self) -> "Entity | None":
        """Setting it keeps the entity's own transform, which then counts from the new parent."""
        parent = self._native.parent()
        return None if parent is None else Entity(self._scene, parent)

    @parent.setter
    def parent(self, parent: "Entity | None") -> None:
        self._native.set_parent(None if parent is None else checks.instance(parent, "parent", Entity)._native)

    @property
    def children(self) -> list["Entity"]:
        """In their order."""
        return [Entity(self._scene, child) for child in self._native.children()]

    @property
    def bounds(self) -> checks.Floats | None:
        """The least and the greatest corner, (2, 3), of its own geometry in the world; None if it has none."""
        corners = self._native.bounds()
        return None if corners is None else np.array(corners)

    @property
    def terrain(self) -> Terrain:
        """For sculpting and painting."""
        native = self._native.terrain()
        if native is None:
            raise _core.Error(f'the entity "{self.name}" has no terrain')
        return Terrain(native, self._scene)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Entity) and self._native.equals(other._native)

    def __hash__(self) -> int:
        return self._native.hash()

    def __repr__(self) -> str:
        return f"<oriel.Entity {self.name!r}>" if self.alive else "<oriel.Entity, destroyed>"


class EntityArray:
    """Entities, of any scenes, that are moved together. Make it once, and use it for every step."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self._entities = [checks.instance(entity, f"entities[{i}]", Entity) for i, entity in enumerate(entities)]
        by_scene: dict[int, list[int]] = {}
        for index, entity in enumerate(self._entities):
            by_scene.setdefault(id(entity._scene), []).append(index)
        self._native = _core.EntityList([entity._native for entity in self._entities], list(by_scene.values()))

    def set_poses(self, poses: ArrayLike) -> None:
        """Places each in its parent's space. Scales stay. If a pose is refused, none changes.

        Args:
            poses: Positions (N, 3), positions and quaternions (N, 7), or matrices (N, 4, 4) that only turn and move.
        """
        self._native.set_poses(checks.poses(poses, len(self)))

    def __len__(self) -> int:
        return len(self._entities)

    def __getitem__(self, index: int) -> Entity:
        return self._entities[index]
