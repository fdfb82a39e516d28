"""The things in a scene."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks as checks
from . import _core, _schema
from ._assets import Material, Mesh
from ._model import Model
from ._terrain import Terrain

if TYPE_CHECKING:
    from ._scene import Scene

_GEOMETRY_KEYS = {"model", "shape", "nature", "terrain", "scatter"}
_LARGEST_COORDINATE = 1e15
_PROPERTY_KEYS = ("position", "rotation", "scale", "class_id", "visible")
_SCATTERED = np.dtype([("position", "f8", 3), ("rotation", "f8", 4), ("scale", "f8", 3), ("genus", "u4"), ("id", "u4")])


class Entity:
    """A thing in a scene: a transform, an optional parent and components. `Scene.add` makes one."""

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
        """Changes the entity, by the keys that it has in a scene file. Dicts are merged, and None removes a key.

        `metadata` is replaced whole. `joints` may also be a dict, as for `set_joints`.

        `model` is a path or a `Model`, and `material` a dict or a `Material`. Paths are relative to the current folder.
        `confine_to` and `allow` are as for `Scene`, and apply to this call beside the scene's own. If it raises,
        nothing has changed.

            lamp.update(position=(0, 2, 0), light={"intensity": 40})
        """
        before = self._native.snapshot()
        try:
            names_files = self._apply(mesh, keys, confine_to, allow)
        except BaseException:
            self._native.restore(before)
            raise
        if names_files:
            self._scene._warn()

    def _apply(
        self, mesh: Mesh | None, keys: dict[str, Any], confine_to: checks.FilePath | None, allow: checks.Folders | None
    ) -> bool:
        """Returns True if files may have been loaded."""
        names_files = False
        options = checks.scene_options(confine_to, allow)
        geometry = sorted(key for key in _GEOMETRY_KEYS if keys.get(key) is not None) + ["mesh"] * (mesh is not None)
        if len(geometry) > 1:
            raise ValueError(f"an entity has only one of {' and '.join(geometry)}")
        if keys.get("attach_to") and self.parent is None:
            raise ValueError("attach_to needs a parent that has a model")
        if mesh is not None:
            self._native.set_mesh(checks.instance(mesh, "mesh", Mesh)._native)
        if isinstance(keys.get("model"), Model):
            self._native.set_model(keys.pop("model")._native)
        metadata = (
            json.dumps(checks.plain(keys.pop("metadata"), "metadata")) if keys.get("metadata") is not None else None
        )
        material = keys.pop("material") if isinstance(keys.get("material"), Material) else None
        joints = keys.pop("joints") if isinstance(keys.get("joints"), Mapping) else None
        for key in _PROPERTY_KEYS:
            if keys.get(key) is not None and not (key == "rotation" and "look_at" in keys):
                setattr(self, key, keys.pop(key))
        if metadata is not None:
            self._native.set_metadata(metadata)
        # A nested scene that has been replaced cannot be restored, so nothing may fail after that.
        if material is not None and keys.keys() & {"scene", "changes"} and not keys.keys() & geometry:
            self._native.set_material(material._native)
            material = None
        if keys:
            rivals = _GEOMETRY_KEYS - set(geometry) if keys.keys() & geometry else set()
            if "look_at" in keys:
                rivals.add("rotation")
            present = {key: value for key, value in self.to_dict().items() if key not in rivals}
            changes, names_files = _schema.expand_files(checks.plain(keys, ""), _schema.entity())
            names_files |= "changes" in keys or ("stream" in keys and "scene" in present)
            may_be_long = names_files or not keys.keys().isdisjoint(geometry)
            self._native.update(checks.to_json(checks.merged(present, changes)), Path.cwd(), options, may_be_long)
        if material is not None:
            self._native.set_material(material._native)
        if joints is not None:
            self.set_joints(joints)
        return names_files

    def to_dict(self) -> dict[str, Any]:
        """Returns the entity as a scene file would hold it, without its children and without default values."""
        return dict(json.loads(self._native.to_json()))

    def destroy(self) -> None:
        """Removes the entity and its descendants from the scene."""
        self._native.destroy()

    def set_copies(self, poses: ArrayLike) -> None:
        """Repeats the entity's geometry at each pose in its own space. The poses are as for `EntityArray.set_poses`."""
        self._native.set_copies(checks.poses(poses, None))

    def cross_fade(
        self,
        clip: str,
        seconds: float,
        *,
        speed: float = 1,
        loop: bool = True,
        in_step: bool = False,
        mask: Mapping[str, float] | None = None,
    ) -> None:
        """Fades a clip in from the scene's current time, while the clips with the same mask fade out.

        With `in_step`, it starts where those are in their round, and they go round together. `mask` has a weight for
        some joints, each with its descendants. A clip with a mask moves only those, over the other clips.
        """
        joints = [
            (checks.instance(name, "a key of mask", str), checks.number(weight, f"mask[{name!r}]"))
            for name, weight in (mask or {}).items()
        ]
        self._native.cross_fade(
            checks.instance(clip, "clip", str),
            checks.number(seconds, "seconds"),
            checks.number(speed, "speed"),
            bool(loop),
            bool(in_step),
            joints,
        )

    def node_matrix(self, node: str) -> checks.Floats:
        """Returns the matrix, (4, 4), from the space of a node or a joint of the entity's model to world space."""
        return checks.frozen(self._native.node_matrix(checks.instance(node, "node", str))).reshape(4, 4).T

    @property
    def joint_positions(self) -> checks.Floats:
        """The position of each of a robot's `Model.robot_joints`, in radians or metres."""
        return checks.frozen(self._native.joint_positions())

    def set_joints(self, positions: Mapping[str, float] | ArrayLike) -> None:
        """Sets the joints of a robot, in radians or metres. If one is refused, nothing changes.

        Args:
            positions: A number for each of its `Model.robot_joints`, or a dict that sets some of them by name.
        """
        current = self._native.joint_positions()
        if isinstance(positions, Mapping):
            model = self._native.model()
            names = [] if model is None else [name for name, *_ in model.robot_joints()]
            for name, position in positions.items():
                checks.choice(name, "each joint in positions", names)
                current[names.index(name)] = checks.number(position, f"positions[{name!r}]")
        else:
            current = checks.array(positions, "positions", (len(current),)).tolist()
        self._native.set_joints(current)

    def scattered(self, low: ArrayLike, high: ArrayLike) -> NDArray[np.void]:
        """Lists what the entity's scatter places in a world-space box.

        The result is a record array of position, rotation, scale, genus and id, which is the value in the `ids` output.
        """
        rows = np.reshape(self._native.scattered(checks.vector(low, "low"), checks.vector(high, "high")), (-1, 12))
        records = np.empty(len(rows), _SCATTERED)
        records["position"], records["rotation"], records["scale"] = np.split(rows[:, :10], [3, 7], axis=1)
        records["genus"], records["id"] = rows[:, 10:].T
        return records

    @property
    def scene(self) -> "Scene":
        """The scene that holds the entity."""
        return self._scene

    @property
    def alive(self) -> bool:
        """False once the entity is destroyed, after which its other members raise."""
        return self._native.alive()

    @property
    def name(self) -> str:
        """The entity's name, which need not be unique."""
        return self._native.name()

    @name.setter
    def name(self, name: str) -> None:
        self._native.set_name(checks.instance(name, "name", str))

    @property
    def position(self) -> checks.Floats:
        """The position, (3,), in the parent's space."""
        return checks.frozen(self._native.transform()[0])

    @position.setter
    def position(self, position: ArrayLike) -> None:
        self._native.set_position(checks.vector(position, "position"))

    @property
    def rotation(self) -> checks.Floats:
        """The rotation in the parent's space, as a quaternion (x, y, z, w)."""
        return checks.frozen(self._native.transform()[1])

    @rotation.setter
    def rotation(self, rotation: ArrayLike) -> None:
        self._native.set_rotation(checks.vector(rotation, "rotation", 4))

    @property
    def scale(self) -> checks.Floats:
        """The scale along each axis, (3,). Assigning one number sets all three."""
        return checks.frozen(self._native.transform()[2])

    @scale.setter
    def scale(self, scale: ArrayLike) -> None:
        self._native.set_scale(np.broadcast_to(checks.array(scale, "scale", (), (3,)), 3).tolist())

    @property
    def world_matrix(self) -> checks.Floats:
        """The matrix, (4, 4), from the entity's space to world space."""
        return checks.frozen(self._native.world_matrix()).reshape(4, 4).T

    @property
    def class_id(self) -> int:
        """The value of the `classes` output for the entity, and for its descendants that have none. It starts as 0."""
        return self._native.class_id()

    @class_id.setter
    def class_id(self, class_id: int) -> None:
        self._native.set_class_id(checks.integer(class_id, "class_id"))

    @property
    def visible(self) -> bool:
        """Whether the entity is shown. False also hides its descendants."""
        return self._native.visible()

    @visible.setter
    def visible(self, visible: bool) -> None:
        self._native.set_visible(bool(visible))

    @property
    def metadata(self) -> Any:
        """A copy of the JSON value that the entity keeps for you, or None. Assign to it to change it."""
        return json.loads(self._native.metadata() or "null")

    @metadata.setter
    def metadata(self, value: Any) -> None:
        self._native.set_metadata("" if value is None else json.dumps(checks.plain(value, "metadata")))

    @property
    def model(self) -> Model | None:
        """The entity's model, or None if it has none from a file."""
        native = self._native.model()
        return None if native is None else Model._wrap(native)

    @property
    def holder(self) -> "Entity | None":
        """The entity whose nested scene has placed this one, or None."""
        holder = self._native.holder()
        return None if holder is None else Entity(self._scene, holder)

    @property
    def curve(self) -> checks.Floats:
        """The middle line of the entity's spline, (N, 4): world-space positions, each with the strip's width there."""
        return checks.frozen(self._native.curve()).reshape(-1, 4)

    @property
    def parent(self) -> "Entity | None":
        """The parent, or None. Setting it keeps the local transform, which is then relative to the new parent."""
        parent = self._native.parent()
        return None if parent is None else Entity(self._scene, parent)

    @parent.setter
    def parent(self, parent: "Entity | None") -> None:
        self._native.set_parent(None if parent is None else checks.instance(parent, "parent", Entity)._native)

    @property
    def children(self) -> list["Entity"]:
        """The entity's children, in the order in which they were attached."""
        return [Entity(self._scene, child) for child in self._native.children()]

    @property
    def bounds(self) -> checks.Floats | None:
        """The minimum and maximum corners, (2, 3), of the entity's own geometry in world space; None if it has none."""
        corners = self._native.bounds()
        return None if corners is None else np.array(corners)

    @property
    def terrain(self) -> Terrain:
        """The entity's terrain, for sculpting and painting."""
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


def _within_range(rows: checks.Floats, name: str) -> checks.Floats:
    """Refuses what a scene would, before any scene is changed."""
    if max(rows.max(initial=0), -rows.min(initial=0)) > _LARGEST_COORDINATE:
        row = np.abs(rows).max(axis=1).argmax()
        raise ValueError(f"{name}[{row}] must lie within ±{_LARGEST_COORDINATE:g}")
    return rows


class EntityArray:
    """Entities, from any scenes, whose poses are set together. Make the array once, and use it for every step."""

    def __init__(self, entities: Iterable[Entity]) -> None:
        self._entities = [checks.instance(entity, f"entities[{i}]", Entity) for i, entity in enumerate(entities)]
        by_scene: dict[int, tuple[_core.Scene, list[int]]] = {}
        for index, entity in enumerate(self._entities):
            by_scene.setdefault(id(entity._scene), (entity._scene._native, []))[1].append(index)
        self._native = _core.EntityList([entity._native for entity in self._entities], list(by_scene.values()))

    def set_poses(self, poses: ArrayLike, scales: ArrayLike | None = None) -> None:
        """Places each entity in its parent's space, on all cores. If one value is refused, no entity changes.

        Args:
            poses: Positions (N, 3), positions and quaternions (N, 7), or matrices (N, 4, 4) that only turn and move.
            scales: The scales along the entities' axes, (N, 3). By default, the entities keep theirs.
        """
        self._native.set_poses(
            _within_range(checks.poses(poses, len(self)), "poses"),
            None if scales is None else _within_range(checks.array(scales, "scales", (len(self), 3)), "scales"),
        )

    def __len__(self) -> int:
        return len(self._entities)

    def __getitem__(self, index: int) -> Entity:
        return self._entities[index]
