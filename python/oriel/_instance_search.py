"""Finds every instance of a scene that has a class, whether or not a camera sees it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from . import _core
from ._model import Model
from ._parts import NodeTree, Part, PartCutter

# Most entities have none of these keys, and their text need not be parsed.
_SPECIAL_KEYS = re.compile(r'"(?:copies|tracks|nodes|terrain|scatter|water)"')
_UNCOUNTABLE_KEYS = {"terrain", "scatter", "water"}


@dataclass
class SceneInstance:
    """One copy of a classed entity or node, with all that inherits its class. `matrix` is as for `Part`."""

    entity: _core.Entity
    name: str
    node: str
    copy: int
    class_id: int
    matrix: Sequence[float]
    # Each part is keyed by its entity's hash, its copy and its classed node.
    parts: dict[tuple[int, int, str], Part] = field(default_factory=dict)
    is_countable: bool = True


def find_instances(scene: _core.Scene, cutter: PartCutter, *, inherits_classes: bool) -> list[SceneInstance]:
    """Returns them in the scene's order. Hidden ones are left out, and so are terrain, scatter and water."""
    found: list[SceneInstance] = []
    # Each entity comes with the instance that it joins, unless it has a class of its own.
    waiting: list[tuple[_core.Entity, SceneInstance | None]] = [(root, None) for root in reversed(scene.roots())]
    while waiting:
        entity, owner = waiting.pop()
        if not entity.visible():
            continue
        class_id = entity.class_id()
        keys = _special_keys(entity) if class_id or owner or entity.model() else {}
        tree = _classed_tree(entity, keys["nodes"]) if "nodes" in keys else None
        if class_id:
            own = _instances_of(entity, "", class_id, _own_parts(entity, keys, tree, cutter))
            owner = own[0] if own else SceneInstance(entity, entity.name(), "", 0, class_id, entity.world_matrix())
            found += own or [owner]
        elif owner is not None:
            parts = _own_parts(entity, keys, tree, cutter)
            owner.parts |= {(entity.hash(), copy, ""): part for copy, part in enumerate(parts)}
        if owner is not None and not _UNCOUNTABLE_KEYS.isdisjoint(keys):
            owner.is_countable = False
        for entry in keys.get("nodes", ()):
            if entry.get("class_id"):
                parts = cutter.cut_copies(entity, keys, tree, entry["name"])
                found += _instances_of(entity, entry["name"], entry["class_id"], parts)
        waiting += [(child, owner if inherits_classes else None) for child in reversed(entity.children())]
    return [instance for instance in found if instance.parts and instance.is_countable]


def _special_keys(entity: _core.Entity) -> dict[str, Any]:
    text = entity.to_json()
    return json.loads(text) if _SPECIAL_KEYS.search(text) else {}


def _classed_tree(entity: _core.Entity, entries: list[dict[str, Any]]) -> NodeTree | None:
    """Returns the nodes of an entity's model, if any has a class of its own."""
    if not any(entry.get("class_id") for entry in entries):
        return None
    if (model := entity.model()) is None:
        raise _core.Error(f'the entity "{entity.name()}" has no model file; give the class to it, and not to its node')
    return NodeTree(Model._wrap(model).nodes, entries)


def _own_parts(entity: _core.Entity, keys: dict[str, Any], tree: NodeTree | None, cutter: PartCutter) -> list[Part]:
    """Returns for each copy what has the entity's class, and not that of a node."""
    if not _UNCOUNTABLE_KEYS.isdisjoint(keys):
        return []
    if "copies" in keys or "tracks" in keys or tree is not None:
        return cutter.cut_copies(entity, keys, tree, "")
    part = cutter.cut_whole(entity)
    return [] if part is None else [part]


def _instances_of(entity: _core.Entity, node: str, class_id: int, parts: Sequence[Part]) -> list[SceneInstance]:
    name, key = entity.name(), entity.hash()
    return [
        SceneInstance(entity, name, node, copy, class_id, part.matrix, {(key, copy, node): part})
        for copy, part in enumerate(parts)
    ]
