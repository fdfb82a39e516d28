"""Reads back the triangles of a part."""

import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from . import _core
from . import _surfaces as surfaces
from ._checks import Floats
from ._entity import Entity
from ._model import Model
from ._parts import NodeTree, objects_of


class PlacedMesh(NamedTuple):
    """The corners of triangles, (T, 3, 3), and the matrix from their space to the world's."""

    corners: Floats
    matrix: Floats


def meshes_of(entity: Entity) -> Iterator[PlacedMesh]:
    """Yields the rigid meshes that an entity shows, which is the only one with geometry in its scene."""
    keys = entity.to_dict()
    if "shape" in keys:
        yield PlacedMesh(_shape_corners(keys["shape"]), entity.world_matrix)
        return
    model = entity.model or _baked_model(entity)
    if model is None or not _is_rigid(model, entity):
        raise _core.Error(
            f'the triangles of "{entity.name}" cannot be exported; that takes a mesh, a shape, or a model without '
            "skins, morph targets and GPU instances"
        )
    for node, matrix in shown_nodes(entity, model).items():
        for primitive in model.primitives(node):
            if "triangles" in primitive:
                yield PlacedMesh(primitive["positions"].astype(np.float64)[primitive["triangles"]], matrix)


def shown_nodes(entity: Entity, model: Model) -> dict[str, Floats]:
    """Returns the world matrix of each node of an entity's model that shows triangles."""
    tree = NodeTree(model.nodes, entity.to_dict().get("nodes", ()))
    shown = [tree.reference(index) for index, node in enumerate(tree.nodes) if node.triangles and tree.is_shown(index)]
    return {node: entity.node_matrix(node) for node in shown}


def _is_rigid(model: Model, entity: Entity) -> bool:
    has_gpu_instances = any(node_copy for _, _, _, node_copy, *_ in objects_of(entity.scene._native))
    return not has_gpu_instances and not any(node.is_joint or node.morph_targets for node in model.nodes)


def _baked_model(entity: Entity) -> Model | None:
    """Returns a mesh that was made from arrays as a model, which it becomes when its scene is saved."""
    with tempfile.TemporaryDirectory() as folder:
        entity.scene.save(Path(folder, "scene.json"))
        return next(map(Model, Path(folder).rglob("*.oriel")), None)


def _shape_corners(shape: Mapping[str, Any]) -> Floats:
    """Returns the triangles that the library draws for the key `shape`. It stretches them from a cube of side 1."""
    kind, segments, size = shape.get("type", "box"), shape.get("segments", 64), np.array(shape.get("size", (1, 1, 1)))
    stretch = max(size[1] / min(size[0], size[2]) - 1, 0) if kind == "capsule" else 0
    if stretch:
        surface = surfaces.capsule(0.5, stretch / 2, segments, cap_rows=(segments + 1) // 2)
    elif kind in ("sphere", "capsule"):
        surface = surfaces.ellipsoid(np.full(3, 0.5), segments, rows=segments)
    elif kind == "cylinder":
        surface = surfaces.cylinder(0.5, 0.5, segments)
    else:
        surface = surfaces.plane((-0.5, 0.5), (-0.5, 0.5)) if kind == "plane" else surfaces.box(np.full(3, 0.5))
    with_y_up = surface.positions[..., [0, 2, 1]] * (1, 1, -1)
    return np.asarray(with_y_up * size / (1, 1 + stretch, 1))
