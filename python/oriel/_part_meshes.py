"""Reads back the triangles of a part."""

import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._checks import Floats
from ._entity import Entity
from ._model import Model
from ._parts import NodeTree, objects_of


class PlacedMesh(NamedTuple):
    """Vertices, (V, 3), triangles, (T, 3), and the matrix from their space to the world's."""

    positions: Floats
    triangles: NDArray[Any]
    matrix: Floats


def meshes_of(entity: Entity) -> Iterator[PlacedMesh]:
    """Yields the rigid meshes that an entity shows, which is the only one with geometry in its scene."""
    keys = entity.to_dict()
    if "shape" in keys:
        yield PlacedMesh(*_shape_mesh(keys["shape"]), entity.world_matrix)
        return
    model = entity.model or _baked_model(entity)
    if model is None or not _is_rigid(model, entity):
        raise _core.Error(
            f'the triangles of "{entity.name}" cannot be exported; that takes a mesh, a shape, or a model without '
            "joints, morph targets and GPU instances"
        )
    tree = NodeTree(model.nodes, keys.get("nodes", ()))
    for index, node in enumerate(tree.nodes):
        if node.triangles and tree.is_shown(index):
            matrix = entity.node_matrix(tree.reference(index))
            for primitive in model.primitives(tree.reference(index)):
                if "triangles" in primitive:
                    yield PlacedMesh(primitive["positions"].astype(np.float64), primitive["triangles"], matrix)


def _is_rigid(model: Model, entity: Entity) -> bool:
    has_gpu_instances = any(node_copy for _, _, _, node_copy, *_ in objects_of(entity.scene._native))
    return not has_gpu_instances and not any(node.is_joint or node.morph_targets for node in model.nodes)


def _baked_model(entity: Entity) -> Model | None:
    """Returns a mesh that was made from arrays as a model, which it becomes when its scene is saved."""
    with tempfile.TemporaryDirectory() as folder:
        entity.scene.save(Path(folder, "scene.json"))
        return next(map(Model, Path(folder).rglob("*.oriel")), None)


def _shape_mesh(shape: Mapping[str, Any]) -> tuple[Floats, NDArray[Any]]:
    """Returns a built-in shape. Each is a profile of (radius, height) that turns about Y; a box does so in 4 steps."""
    kind, segments = shape.get("type", "box"), shape.get("segments", 64)
    is_square = kind in ("box", "plane")
    if kind == "sphere":
        latitudes = np.linspace(0, np.pi, segments + 1)
        profile = np.stack([np.sin(latitudes), np.cos(latitudes)], axis=1) / 2
    else:
        radius = np.sqrt(0.5) if is_square else 0.5
        profile = np.array(
            [(0, 0), (radius, 0)] if kind == "plane" else [(0, 0.5), (radius, 0.5), (radius, -0.5), (0, -0.5)]
        )
    angles = 2 * np.pi * ((np.arange(4) + 0.5) / 4 if is_square else np.arange(segments) / segments)
    radii, heights = profile.T[..., None]
    grid = np.stack(np.broadcast_arrays(-radii * np.sin(angles), heights, -radii * np.cos(angles)), axis=-1)
    here = np.arange(len(profile) * len(angles)).reshape(grid.shape[:2])
    beside = np.roll(here, -1, axis=1)
    triangles = np.stack([here[:-1], here[1:], beside[:-1], beside[:-1], here[1:], beside[1:]], axis=-1)
    return grid.reshape(-1, 3) * shape.get("size", 1), triangles.reshape(-1, 3)
