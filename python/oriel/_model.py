"""Models from files, and what they hold."""

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _checks as checks
from . import _core

if TYPE_CHECKING:
    from typing_extensions import Self


@dataclass(frozen=True)
class ModelNode:
    """A node of a model. `parent` is an index into `Model.nodes`, and the transform is that of the rest pose."""

    name: str
    parent: int | None
    position: tuple[float, ...]
    rotation: tuple[float, ...]
    scale: tuple[float, ...]
    is_joint: bool
    morph_targets: int
    triangles: int
    materials: tuple[str, ...]


@dataclass(frozen=True)
class RobotJoint:
    """A joint of a robot that can be set, and the `link` that it moves.

    Its position is in metres if it is prismatic, and otherwise in radians. The limits are not enforced, and are
    infinite if it is continuous.
    """

    name: str
    link: str
    is_prismatic: bool
    lower: float
    upper: float


class Model:
    """A model from a glTF, OBJ, STL, PLY, COLLADA, FBX, URDF or baked file, for any number of entities to share.

    A model reads files only within its own folder and the folders in `allow`. With `confine_to`, it reads nothing
    outside that folder.
    """

    def __init__(
        self, file: checks.FilePath, *, confine_to: checks.FilePath | None = None, allow: checks.Folders | None = None
    ) -> None:
        self._native = _core.Model.load(checks.path(file, "file"), checks.scene_options(confine_to, allow))
        for warning in self._native.warnings():
            warnings.warn(warning, stacklevel=2)

    @classmethod
    def _wrap(cls, native: _core.Model) -> "Self":
        model = cls.__new__(cls)
        model._native = native
        return model

    @property
    def bounds(self) -> checks.Floats | None:
        """The minimum and maximum corners, (2, 3), of the model in its rest pose; None if it has no geometry."""
        corners = self._native.bounds()
        return None if corners is None else np.array(corners)

    @property
    def clips(self) -> dict[str, float]:
        """The length in seconds of each animation, by its name."""
        return dict(self._native.clips())

    @property
    def materials(self) -> list[str]:
        """The names of the model's materials, for an entity's `materials` key."""
        return self._native.material_names()

    @property
    def variants(self) -> list[str]:
        """The names of the model's material variants, for an entity's `variant` key."""
        return self._native.variant_names()

    @property
    def nodes(self) -> list[ModelNode]:
        """All nodes, each after its parent."""
        return [
            ModelNode(
                name,
                parent,
                tuple(position),
                tuple(rotation),
                tuple(scale),
                is_joint,
                targets,
                triangles,
                tuple(materials),
            )
            for name, parent, position, rotation, scale, is_joint, targets, triangles, materials in self._native.nodes()
        ]

    @property
    def joints(self) -> list[str]:
        """The names of the nodes that a skin follows."""
        return [node.name for node in self.nodes if node.is_joint]

    @property
    def robot_joints(self) -> list[RobotJoint]:
        """The joints of a robot that can be set, in the order that arrays of their positions have."""
        return [RobotJoint(*joint) for joint in self._native.robot_joints()]

    def material(self, name: str) -> dict[str, Any]:
        """Returns the main values of a material, by the keys that `override` takes, and the keys of its `textures`."""
        color, metallic, roughness, emissive, has_texture = self._native.material(checks.instance(name, "name", str))
        uses = ("base_color", "metallic_roughness", "normal", "occlusion", "emissive")
        textures = [f"{use}_texture" for use, is_used in zip(uses, has_texture, strict=True) if is_used]
        return {
            "base_color": color[:3],
            "opacity": color[3],
            "metallic": metallic,
            "roughness": roughness,
            "emissive": emissive,
            "textures": textures,
        }

    def primitives(self, node: str) -> list[dict[str, NDArray[Any]]]:
        """Returns the arrays of each primitive of a node's mesh, in the mesh's own space and before any skinning.

        Each has `positions`, and `triangles`, `lines` or `points` as indices. It may have `normals`, `tangents`, `uvs`
        and `colors`. The values are quantized as Oriel draws them, and their order is not the file's.
        """
        widths = {"positions": 3, "normals": 3, "tangents": 4, "uvs": 2, "colors": 4}
        result = []
        for corners, indices, attributes in self._native.primitives(checks.instance(node, "node", str)):
            arrays: dict[str, NDArray[Any]] = {
                name: np.array(values, np.float32).reshape(-1, width)
                for (name, width), values in zip(widths.items(), attributes, strict=True)
                if values
            }
            arrays[("points", "lines", "triangles")[corners - 1]] = np.array(indices, np.uint32).reshape(-1, corners)
            result.append(arrays)
        return result
