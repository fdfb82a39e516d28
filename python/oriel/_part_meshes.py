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


def _shape_profile(kind: str, size: Floats, segments: int) -> Floats:
    """Returns the radii and heights, from the top down, of a built-in shape within a cube of side 1."""
    if kind in ("sphere", "capsule"):
        stretch = max(size[1] / min(size[0], size[2]) - 1, 0) if kind == "capsule" else 0
        latitudes = np.linspace(0, np.pi, segments + (segments % 2 if stretch else 0) + 1)
        profile = np.stack([np.sin(latitudes), np.cos(latitudes)], axis=1) / 2
        if not stretch:
            return profile
        cap = profile[: len(profile) // 2 + 1] + np.array([0, stretch / 2])
        return np.asarray(np.concatenate([cap, cap[::-1] * (1, -1)]) / (1, 1 + stretch))
    radius = {"box": np.sqrt(0.5), "plane": np.sqrt(0.5), "cylinder": 0.5}[kind]
    return np.array([(0, 0), (radius, 0)] if kind == "plane" else [(0, 0.5), (radius, 0.5), (radius, -0.5), (0, -0.5)])


def _shape_mesh(shape: Mapping[str, Any]) -> tuple[Floats, NDArray[Any]]:
    """Returns a built-in shape, by turning its profile about Y. A box and a plane take four steps."""
    kind, segments, size = shape.get("type", "box"), shape.get("segments", 64), np.array(shape.get("size", (1, 1, 1)))
    profile = _shape_profile(kind, size, segments)
    angles = 2 * np.pi * ((np.arange(4) + 0.5) / 4 if kind in ("box", "plane") else np.arange(segments) / segments)
    radii, heights = profile.T[..., None]
    grid = np.stack(np.broadcast_arrays(-radii * np.sin(angles), heights, -radii * np.cos(angles)), axis=-1)
    here = np.arange(len(profile) * len(angles)).reshape(grid.shape[:2])
    beside = np.roll(here, -1, axis=1)
    triangles = np.stack([here[:-1], here[1:], beside[:-1], beside[:-1], here[1:], beside[1:]], axis=-1)
    return grid.reshape(-1, 3) * size, triangles.reshape(-1, 3)
