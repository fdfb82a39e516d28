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
from ._part_meshes import PlacedMesh, meshes_of, shown_nodes
from ._scene import Scene
from ._surfaces import normalized
from ._survey import Survey, invert_poses

MILLIMETRES = 1000
_DIGITS = 4
# The columns are BOP's axes, in the space of a model that has this axis up.
_AXES = {"y": np.array([[1.0, 0, 0], [0, 0, 1], [0, -1, 0]]), "z": np.eye(3)}
_DISTANCES_AT_ONCE = 1 << 22


class ObjectModel(NamedTuple):
    """A model's file, and the rigid matrix from its space to that of an instance, in metres."""

    name: str
    matrix: Floats


class ModelFolder:
    """Writes the model of each class when it first meets one of its instances, and checks the others against it."""

    def __init__(self, model_up: str) -> None:
        self._axes = _AXES[model_up]
        self._known: dict[str, ObjectModel] = {}

    def add(self, survey: Survey, place: int, folder: DatasetFolder) -> ObjectModel:
        instance = survey.instances[place]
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
            meshes = [mesh for entity in entities for mesh in meshes_of(entity)]
            text, matrix = self._export(meshes, instance_from_world, instance.name)
            name = f"models/obj_{instance.class_id:06}.ply"
            file = folder.path / name
            if not file.exists() or not file.stat().st_size:
                folder.write_text(name, text)
            elif file.read_text(encoding="utf-8") != text:
                raise _core.Error(
                    f'"{instance.name}" differs in shape or scale from {file}, the model of its class. '
                    "BOP has one rigid model for each class, so give it a class of its own"
                )
            self._known[key] = ObjectModel(name, matrix)
        return self._known[key]

    def _export(self, meshes: list[PlacedMesh], instance_from_world: Floats, name: str) -> tuple[str, Floats]:
        corners = [np.zeros((0, 3, 3))]
        for own, matrix in meshes:
            placing = _snap(instance_from_world @ matrix)
            ordered = own if np.linalg.det(placing[:3, :3]) >= 0 else own[:, ::-1]
            corners.append((ordered @ placing[:3, :3].T + placing[:3, 3]) @ self._axes)
        vertices, triangles = _weld(np.concatenate(corners) * MILLIMETRES)
        if not len(triangles):
            raise _core.Error(f'"{name}" has no triangles, which a model in BOP\'s layout needs')
        middle = ((vertices.min(axis=0) + vertices.max(axis=0)) / 2).round(_DIGITS)
        matrix = np.eye(4)
        matrix[:3, :3], matrix[:3, 3] = self._axes, self._axes @ middle / MILLIMETRES
        return _encode_ply(vertices - middle, triangles), matrix


def _source_of(entity: Entity, instance_from_world: Floats) -> list[Any]:
    """Returns an entity's file or shape, and where its nodes stand in the instance, if it poses any."""
    keys, model = entity.to_dict(), entity.model
    nodes = shown_nodes(entity, model) if model is not None and keys.keys() & {"nodes", "joints"} else {}
    placings = {node: _snap(instance_from_world @ matrix).tolist() for node, matrix in nodes.items()}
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


def _read_vertices(file: Path) -> Floats:
    header, _, body = file.read_text(encoding="utf-8").partition("end_header\n")
    count = int(header.partition("element vertex")[2].split()[0])
    return np.loadtxt(io.StringIO(body), usecols=(0, 1, 2), max_rows=count)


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
        vertices = _read_vertices(file)
        numbers = [diameter(vertices), *vertices.min(axis=0), *np.ptp(vertices, axis=0)]
        names = ["diameter", *(f"{kind}_{axis}" for kind in ("min", "size") for axis in "xyz")]
        info[str(int(file.stem.removeprefix("obj_")))] = dict(
            zip(names, np.round(numbers, _DIGITS).tolist(), strict=True)
        )
    return info
