"""Reads the Trossen arm of MuJoCo Menagerie: as much of its MJCF as the benchmark of robots needs."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
from numpy.typing import NDArray

import oriel

Floats = NDArray[np.float64]


def numbers(element: ElementTree.Element, key: str, default: str) -> Floats:
    return np.array(element.get(key, default).split(), float)


def stl_mesh(file: Path, scale: Floats) -> oriel.Mesh:
    """Reads a binary STL. Corners at one place are joined where their faces have about the same normal."""
    faces = np.frombuffer(file.read_bytes(), np.dtype([("vectors", "<f4", (4, 3)), ("flags", "<u2")]), offset=84)
    corners = faces["vectors"][:, 1:] * scale
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]).repeat(3, axis=0)
    normals /= np.maximum(np.linalg.norm(normals, axis=1, keepdims=True), 1e-30)
    keys = np.concatenate([corners.reshape(-1, 3), np.round(2 * normals) + 0.0], axis=1)
    vertices, triangles = np.unique(keys, axis=0, return_inverse=True)
    return oriel.Mesh(vertices[:, :3], triangles.reshape(-1, 3))


@dataclass
class Joint:
    link: oriel.Entity
    origin: Floats
    axis: Floats
    limits: Floats
    slides: bool

    def poses(self, values: Floats) -> Floats:
        """Returns a position and a quaternion for each value."""
        values = values[..., None]
        half = values / 2 * (not self.slides)
        return np.concatenate(
            [self.origin + self.axis * values * self.slides, self.axis * np.sin(half), np.cos(half)], -1
        )


class RobotArm:
    """The arm on its floor. Its entities have MuJoCo's axes, under a root that turns +Z up."""

    def __init__(self, folder: Path) -> None:
        model = ElementTree.parse(folder / "vx300s.xml").getroot()
        self._meshes = {
            Path(mesh.attrib["file"]).stem: stl_mesh(
                folder / "assets" / mesh.attrib["file"], numbers(mesh, "scale", "")
            )
            for mesh in model.iterfind("asset/mesh")
        }
        self._joint_classes: dict[str, dict[str, str]] = {}
        self._read_defaults(next(model.iterfind("default/default")), {})
        self._material = oriel.Material((0.06, 0.06, 0.06), roughness=0.5)
        self.joints: list[Joint] = []
        self.scene = oriel.Scene()
        checker = oriel.Texture(
            np.kron([[(51, 77, 102), (26, 51, 77)], [(26, 51, 77), (51, 77, 102)]], np.ones((150, 150, 1), int))
        )
        floor = oriel.Material((1, 1, 1), base_color_texture=checker, uv_scale=(50, 50))
        self.scene.add("floor", mesh=oriel.Mesh.plane(20, 20), material=floor)
        self.scene.add("sun", light={"type": "directional", "intensity": 2}, position=(0, 1.5, 0), look_at=(0, 0, 0))
        self.scene.add("lamp", light={"type": "spot", "intensity": 3}, position=(1, 1, 0), look_at=(0.3, 0.3, 0))
        root = self.scene.add("root", rotation=(-np.sqrt(0.5), 0, 0, np.sqrt(0.5)))
        self._add_body(next(model.iterfind("worldbody/body")), root)

    def random_poses(self, random: np.random.Generator, shape: tuple[int, ...]) -> Floats:
        """Within the middle half of each joint's range. The shape is followed by (joints, 7)."""
        middles = [np.interp(random.uniform(0.25, 0.75, shape), (0, 1), joint.limits) for joint in self.joints]
        return np.stack([joint.poses(values) for joint, values in zip(self.joints, middles, strict=True)], axis=-2)

    def _read_defaults(self, default: ElementTree.Element, inherited: dict[str, str]) -> None:
        own = self._joint_classes[default.attrib["class"]] = inherited | next(
            (j.attrib for j in default.iterfind("joint")), {}
        )
        for child in default.iterfind("default"):
            self._read_defaults(child, own)

    def _add_body(self, body: ElementTree.Element, parent: oriel.Entity) -> None:
        origin = numbers(body, "pos", "0 0 0")
        link = self.scene.add(body.attrib["name"], parent=parent, position=origin)
        for joint in body.iterfind("joint"):
            keys = ElementTree.Element("joint", self._joint_classes[joint.attrib["class"]])
            self.joints.append(
                Joint(link, origin, numbers(keys, "axis", ""), numbers(keys, "range", ""), keys.get("type") == "slide")
            )
        for geom in body.iterfind("geom[@class='visual']"):
            turn = np.roll(numbers(geom, "quat", "1 0 0 0"), -1)
            place: dict[str, Any] = {"position": numbers(geom, "pos", "0 0 0"), "rotation": turn / np.linalg.norm(turn)}
            self.scene.add(parent=link, mesh=self._meshes[geom.attrib["mesh"]], material=self._material, **place)
        for child in body.iterfind("body"):
            self._add_body(child, link)
