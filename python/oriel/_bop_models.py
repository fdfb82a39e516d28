"""BOP's object models: a PLY file for each class, in millimetres, with +Z up, and centred on the origin."""

import io
import json
import math
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._checks import Floats
from ._dataset_folder import DatasetFolder
from ._entity import Entity
from ._parts import NodeTree, to_matrices
from ._scene import Scene
from ._surfaces import normalized
from ._survey import Survey, invert_poses

MILLIMETRES = 1000
_DIGITS = 4
# The columns are BOP's axes, in the space of a model that has this axis up.
_AXES = {"y": np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]]), "z": np.eye(3)}
# Two models are the same if their measures agree to this share of their size.
_SAME_SHAPE = 1e-4
_DISTANCES_AT_ONCE = 1 << 22


class ObjectModel(NamedTuple):
    """A model's file, and the rigid matrix from its space to that of an instance, in metres."""

    name: str
    matrix: Floats


class ModelFolder:
    """Writes the model of each class when it first meets one of its instances, and checks the others against it."""

    def __init__(self, model_up: str) -> None:
        self._model_up = model_up
        self._known: dict[str, ObjectModel] = {}

    def add(self, survey: Survey, place: int, folder: DatasetFolder) -> ObjectModel:
        instance = survey.instances[place]
        label = f'"{instance.name}"' if instance.name else f"an instance of the class {instance.class_id}"
        entities = []
        for part in instance.parts.values():
            scene = Scene._wrap(survey.empty_scene.copy())
            entities.append(Entity(scene, part.add_to(scene._native)))
        # Reading triangles takes long, so instances that have the same sources and box are taken to be the same.
        instance_from_world = invert_poses(survey.poses[place])
        sources = [_source_of(entity, instance_from_world) for entity in entities]
        key = json.dumps(
            [instance.class_id, sources, _snap(np.vstack([survey.boxes[place], survey.scales[place]])).tolist()]
        )
        if key not in self._known:
            axes = _AXES["z" if survey.empty_scene.up()[2] else self._model_up]
            vertices, triangles = _weld(_corners_of(entities, instance_from_world) @ axes * MILLIMETRES)
            if not len(triangles):
                raise _core.Error(f"{label} has no triangles, which a model in BOP's layout needs")
            middle = ((vertices.min(axis=0) + vertices.max(axis=0)) / 2).round(_DIGITS)
            name = f"models/obj_{instance.class_id:06}.ply"
            file = folder.path / name
            if not file.exists() or not file.stat().st_size:
                folder.write_text(name, _encode_ply(vertices - middle, triangles))
            elif not _is_same_shape(np.take(*_read_ply(file), axis=0), (vertices - middle)[triangles]):
                raise _core.Error(
                    f"{label} differs in shape or scale from {file}, the model of its class. "
                    "BOP has one rigid model for each class, so give it a class of its own"
                )
            matrix = np.eye(4)
            matrix[:3, :3], matrix[:3, 3] = axes, axes @ middle / MILLIMETRES
            self._known[key] = ObjectModel(name, matrix)
        return self._known[key]


def _corners_of(entities: list[Entity], instance_from_world: Floats) -> Floats:
    """Returns the corners of the entities' triangles in the instance's space, (T, 3, 3)."""
    corners = [np.zeros((0, 3, 3))]
    for positions, indices, matrices in (part for entity in entities for part in entity._native.triangles()):
        own = np.reshape(positions, (-1, 3))[np.reshape(indices, (-1, 3))]
        for placing in _snap(instance_from_world @ to_matrices(matrices)):
            ordered = own if np.linalg.det(placing[:3, :3]) >= 0 else own[:, ::-1]
            corners.append(ordered @ placing[:3, :3].T + placing[:3, 3])
    return np.concatenate(corners)


def _measures(corners: Floats, size: float) -> Floats:
    """Returns a surface's box, area, and first and second moments, none of which depend on how it is cut up."""
    points = corners / size
    areas = np.linalg.norm(np.cross(points[:, 1] - points[:, 0], points[:, 2] - points[:, 0]), axis=1) / 2
    shares, sums = areas / areas.sum(), points.sum(axis=1)
    second = np.einsum("t,tci,tcj->ij", shares, points, points) + np.einsum("t,ti,tj->ij", shares, sums, sums)
    return np.hstack([points.max(axis=(0, 1)), np.sqrt(areas.sum()), shares @ sums / 3, second.ravel() / 12])


def _is_same_shape(one: Floats, other: Floats) -> bool:
    size = float(np.ptp(one))
    tolerance = _SAME_SHAPE + 10.0 ** (1 - _DIGITS) / size
    return bool(np.allclose(_measures(one, size), _measures(other, size), rtol=_SAME_SHAPE, atol=tolerance))


def _source_of(entity: Entity, instance_from_world: Floats) -> list[Any]:
    """Returns an entity's file or shape, and where its nodes stand in the instance, if it poses any."""
    keys, model = entity.to_dict(), entity.model
    placings = {}
    if model is not None and keys.keys() & {"nodes", "joints"}:
        tree = NodeTree(model.nodes, keys.get("nodes", ()))
        shown = [index for index, node in enumerate(tree.nodes) if node.triangles and tree.is_shown(index)]
        for node in map(tree.reference, shown):
            placings[node] = _snap(instance_from_world @ entity.node_matrix(node)).tolist()
    return [keys.get("model"), keys.get("shape"), placings]


def _snap(values: Floats) -> Floats:
    """Removes the rounding errors that depend on where an instance stands. The offset avoids ties."""
    return np.floor(values * 1e9 + (math.sqrt(2) - 1)) / 1e9


def _weld(corners: Floats) -> tuple[Floats, NDArray[Any]]:
    """Turns the corners of triangles, (T, 3, 3), into shared vertices and indices. Collapsed triangles are dropped."""
    rounded = corners.round(_DIGITS) + 0.0
    kept = rounded[(rounded != np.roll(rounded, 1, axis=1)).any(axis=2).all(axis=1)]
    vertices, indices = np.unique(kept.reshape(-1, 3), axis=0, return_inverse=True)
    return vertices, indices.reshape(-1, 3)


def _vertex_normals(vertices: Floats, triangles: NDArray[Any]) -> Floats:
    """Sums the normals of the faces around each vertex, weighted by their angles there, as BOP's own models do."""
    corners = vertices[triangles]
    following, preceding = (normalized(np.roll(corners, step, axis=1) - corners) for step in (-1, 1))
    angles = np.arccos(np.clip((following * preceding).sum(axis=2, keepdims=True), -1, 1))
    sums = np.zeros_like(vertices)
    np.add.at(sums, triangles, normalized(np.cross(following, preceding)) * angles)
    return normalized(sums)


def _encode_ply(vertices: Floats, triangles: NDArray[Any]) -> str:
    stream = io.StringIO()
    stream.write(f"ply\nformat ascii 1.0\nelement vertex {len(vertices)}\n")
    stream.writelines(f"property float {name}\n" for name in ("x", "y", "z", "nx", "ny", "nz"))
    stream.write(f"element face {len(triangles)}\nproperty list uchar int vertex_indices\nend_header\n")
    np.savetxt(
        stream, np.hstack([vertices, _vertex_normals(vertices, triangles)]).round(_DIGITS) + 0.0, f"%.{_DIGITS}f"
    )
    np.savetxt(stream, triangles, "3 %d %d %d")
    return stream.getvalue()


def _read_ply(file: Path) -> tuple[Floats, NDArray[Any]]:
    """Returns the vertices and the triangles of a file that `_encode_ply` has made."""
    header, _, body = file.read_text(encoding="utf-8").partition("end_header\n")
    count, lines = int(header.partition("element vertex")[2].split()[0]), body.splitlines()
    return np.loadtxt(lines[:count], usecols=(0, 1, 2)), np.loadtxt(lines[count:], int, usecols=(1, 2, 3), ndmin=2)


def diameter(points: Floats) -> float:
    """Returns the largest distance between two points, which lie around the origin.

    The farthest from the origin are tried first. Two points are no further apart than the sum of their radii, which
    soon rules out the rest.
    """
    points = points[np.argsort(-np.linalg.norm(points, axis=1))]
    radii = np.linalg.norm(points, axis=1)
    largest, step = 0.0, max(1, _DISTANCES_AT_ONCE // len(points))
    for first in range(0, len(points), step):
        rows, others = slice(first, first + step), slice(first, np.count_nonzero(radii + radii[first] > largest))
        squares = radii[rows, None] ** 2 + radii[others] ** 2 - 2 * points[rows] @ points[others].T
        largest = max(largest, float(np.sqrt(squares.max(initial=0))))
    return largest


def models_info(dataset: Path) -> dict[str, dict[str, float]]:
    """Returns the box and the diameter of each model that has been written."""
    info = {}
    for file in sorted(dataset.glob("models/obj_*.ply")):
        vertices, _ = _read_ply(file)
        numbers = [diameter(vertices), *vertices.min(axis=0), *np.ptp(vertices, axis=0)]
        names = ["diameter", *(f"{kind}_{axis}" for kind in ("min", "size") for axis in "xyz")]
        info[str(int(file.stem.removeprefix("obj_")))] = dict(
            zip(names, np.round(numbers, _DIGITS).tolist(), strict=True)
        )
    return info
