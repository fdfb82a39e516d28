"""Cuts the geometry of entities loose from their scene, so that it can be measured and drawn without the rest."""

import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import _core
from ._checks import Floats
from ._entity import Entity, EntityArray
from ._model import ModelNode
from ._scene import Scene

_IDENTITY = np.eye(4)
_NO_TURN = (0, 0, 0, 1)
# A power of two, so that a scale and its inverse cancel exactly.
_COLLAPSE = 2.0**-30


class Part(NamedTuple):
    """What one copy of an entity adds to one instance.

    Attributes:
        entity: The entity, in its own scene.
        copy_matrix: From the space of the copy to the world's; None if that is the entity's own matrix.
        matrix: From the space of the copy, or of its classed node, to the world's; as the native module gives it.
        box: The minimum and maximum corners in that space.
        snapshot: An entity that shows nothing but the part.
        parent_matrix: The matrix of the parent that this entity needs to stand where the part does; None if none.
    """

    entity: _core.Entity
    copy_matrix: Floats | None
    matrix: Sequence[float]
    box: Sequence[Sequence[float]]
    snapshot: _core.EntitySnapshot
    parent_matrix: Floats | None

    def node_position(self, node: str) -> Floats:
        """Returns where a node of this copy's model is in the world."""
        position = to_matrices(self.entity.node_matrix(node))[:, 3]
        if self.copy_matrix is not None:
            position = self.copy_matrix @ np.linalg.pinv(to_matrices(self.entity.world_matrix())) @ position
        return position[:3]

    def add_to(self, scene: _core.Scene) -> _core.Entity:
        entity = scene.create("")
        entity.restore(self.snapshot)
        if self.parent_matrix is not None:
            entity.set_parent(_add_parent(scene, self.parent_matrix))
        return entity


def to_matrices(numbers: ArrayLike) -> Floats:
    """Converts one matrix of the native module, which is 16 numbers column by column, or a list of them."""
    flat = np.array(numbers, np.float64)
    return flat.reshape(*flat.shape[:-1], 4, 4).swapaxes(-1, -2)


def _add_parent(scene: _core.Scene, matrix: Floats) -> _core.Entity:
    """Adds an entity that has this world matrix. That takes two entities, since one cannot shear."""
    outer_turn, scale, inner_turn = np.linalg.svd(matrix[:3, :3])
    poses = np.stack([_IDENTITY, _IDENTITY])
    for pose, turn in zip(poses, (outer_turn, inner_turn), strict=True):
        sign = np.sign(np.linalg.det(turn))
        pose[:3, :3], scale = turn * sign, scale * sign
    poses[0, :3, 3] = matrix[:3, 3]
    outer, inner = scene.create(""), scene.create("")
    inner.set_parent(outer)
    outer.set_scale(scale.tolist())
    _core.EntityList([outer, inner], [(scene, [0, 1])]).set_poses(poses.reshape(2, 16), None)
    return inner


def objects_of(scene: _core.Scene) -> Iterator[Any]:
    """Yields what each id of a scene names, after renumbering it."""
    scene.renumber()
    return itertools.takewhile(bool, map(scene.object, itertools.count(1)))


class NodeTree:
    """The nodes of an entity's model, with the entries of its key `nodes`."""

    def __init__(self, nodes: Sequence[ModelNode], entries: Sequence[Mapping[str, Any]]) -> None:
        self.nodes = nodes
        self._first_named = {node.name: index for index, node in reversed(list(enumerate(nodes))) if node.name}
        self.entries = {self._find(entry["name"]): entry for entry in entries}

    def _find(self, name: str) -> int:
        return self._first_named[name] if name in self._first_named else int(name)

    def reference(self, index: int) -> str:
        """Returns the text by which the library finds a node."""
        name = self.nodes[index].name
        return name if self._first_named.get(name) == index else str(index)

    def lineage(self, index: int | None) -> list[int]:
        """Returns a node and its ancestors, from the node upward."""
        indices = []
        while index is not None:
            indices.append(index)
            index = self.nodes[index].parent
        return indices

    def is_shown(self, index: int) -> bool:
        return all(self.entries.get(one, {}).get("visible", True) for one in self.lineage(index))

    def isolating_entries(self, name: str, turn: Sequence[float] = _NO_TURN) -> list[dict[str, Any]]:
        """Returns entries that show only the nodes that have a classed node's class, or for "", the entity's.

        `turn` is a quaternion, by which that node is turned about the model's origin.
        """
        path = self.lineage(self._find(name) if name else None)
        changes: dict[int, dict[str, Any]] = {}
        for index, node in enumerate(self.nodes):
            is_beside_path = bool(path) and node.parent in (None, *path[1:])
            if index not in path and (is_beside_path or self.entries.get(index, {}).get("class_id")):
                changes[index] = {"visible": False}
        if not any(node.is_joint for node in self.nodes):
            changes |= self._straighten(path, turn)
        elif any(self.nodes[index].triangles for index in path[1:]):
            raise _core.Error(
                f'the node "{name}" cannot be drawn alone, as it lies below a mesh in a model that has a skin; '
                "give its class to the entity, or attach it as an entity of its own"
            )
        return [
            {"name": self.reference(index), **self.entries.get(index, {}), **changes.get(index, {})}
            for index in sorted(self.entries.keys() | changes.keys())
        ]

    @staticmethod
    def _straighten(path: Sequence[int], turn: Sequence[float]) -> dict[int, dict[str, Any]]:
        """Moves a node to the model's origin, where its box fits best.

        Hiding its ancestors would hide the node too, so they shrink to a point instead, and it grows back.
        """
        scales = dict.fromkeys(path, 1.0) | ({path[0]: 1 / _COLLAPSE, path[-1]: _COLLAPSE} if len(path) > 1 else {})
        return {
            index: {"position": [0, 0, 0], "rotation": turn if index == path[-1] else _NO_TURN, "scale": [scale] * 3}
            for index, scale in scales.items()
        }


class PartCutter:
    """Makes the parts of a scene's entities. It works on their snapshots, and never changes the scene."""

    def __init__(self, scene: _core.Scene) -> None:
        # Only a copy knows whether the clock has been set, which decides whether models play their clips.
        self.empty_scene = scene.copy()
        for root in self.empty_scene.roots():
            root.destroy()
        self._scene = self.empty_scene.copy()
        self._entity = self._scene.create("")

    def cut_whole(self, entity: _core.Entity) -> Part | None:
        """Returns the part of an entity without copies, tracks or classed nodes, or None if it has no geometry."""
        snapshot, matrix = entity.snapshot(), entity.world_matrix()
        self._entity.restore(snapshot)
        self._move_to_origin()
        if (box := self._entity.bounds()) is None:
            return None
        if entity.parent() is None:
            return Part(entity, None, matrix, box, snapshot, None)
        return Part(entity, None, matrix, box, self._entity.snapshot(), to_matrices(matrix))

    def cut_copies(self, entity: _core.Entity, keys: Mapping[str, Any], tree: NodeTree | None, node: str) -> list[Part]:
        """Returns a part for each copy: a classed node of it, or for "", what has the entity's own class."""
        twin = Entity(Scene._wrap(self._scene), self._entity)
        self._entity.restore(entity.snapshot())
        if "tracks" in keys:
            twin.update(tracks=[track for track in keys["tracks"] if not _moves_entity(track)], attach_to=None)
        self._move_to_origin()
        own = {copy: matrix for _, _, copy, _, matrix, *_ in objects_of(self._scene)}
        if not own:
            return []
        copies = to_matrices(entity.world_matrix()) @ to_matrices(list(own.values()))
        matrices = copies @ twin.node_matrix(node) if node else copies
        if "copies" in keys:
            twin.set_copies([(0, 0, 0)])
        if tree is not None:
            twin.update(nodes=tree.isolating_entries(node), attach_to=None)
            if node and "joints" in keys:  # they turn a link after the entries have straightened it
                twin.update(nodes=tree.isolating_entries(node, self._inverse_turn(twin.node_matrix(node))))
        # A skin or a track keeps a node from being moved to the origin.
        inverse = np.linalg.pinv(twin.node_matrix(node)) if node else _IDENTITY
        snapshot, box = self._entity.snapshot(), self._box_under(inverse)
        if box is None:
            return []
        return [
            Part(entity, copy, matrix.T.ravel().tolist(), box, snapshot, matrix @ inverse)
            for copy, matrix in zip(copies, matrices, strict=True)
        ]

    def _move_to_origin(self) -> None:
        self._entity.set_position((0, 0, 0))
        self._entity.set_rotation(_NO_TURN)
        self._entity.set_scale((1, 1, 1))

    def _inverse_turn(self, matrix: Floats) -> list[float]:
        """Returns the quaternion that undoes the rotation of a rigid matrix."""
        probe = Scene._wrap(self._scene).add()
        EntityArray([probe]).set_poses([np.linalg.inv(matrix)])
        return list(probe.rotation)

    def _box_under(self, parent_matrix: Floats) -> Sequence[Sequence[float]] | None:
        self._entity.set_parent(_add_parent(self._scene, parent_matrix))
        box = self._entity.bounds()
        self._entity.set_parent(None)
        return box


def _moves_entity(track: Mapping[str, Any]) -> bool:
    return not track.get("node") and track.get("property", "position") in ("position", "rotation", "scale")
