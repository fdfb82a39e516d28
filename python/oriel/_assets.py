"""Meshes, textures, materials and models. Any number of entities and scenes can share one."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _checks as checks
from . import _core

if TYPE_CHECKING:
    from typing_extensions import Self

# Each is called before a mesh, a texture or a material changes, so that what waits to be drawn can be queued first.
before_update: list[Callable[[], None]] = []


def _update(native: Any, content: object) -> None:
    for callback in list(before_update):
        callback()
    native.update(content)


def _with_alpha(values: NDArray[Any], opaque: float) -> NDArray[Any]:
    if values.shape[-1] == 4:
        return values
    return np.concatenate([values, np.full((*values.shape[:-1], 1), opaque, values.dtype)], axis=-1)


class Mesh:
    """Triangles, without a material. Front faces run counter-clockwise.

    Args:
        positions: (V, 3) vertex positions.
        triangles: (T, 3) vertex indices. Without them, every three vertices form a triangle.
        normals: (V, 3). Without them, faces are shaded flat.
        tangents: (V, 4), as in glTF: a direction, and 1 or -1 for the bitangent's side. Without them, they follow the
            uvs, as MikkTSpace's do.
        uvs: (V, 2); (0, 0) is a texture's top left.
        colors: (V, 3) or (V, 4), linear and from 0 to 1. They multiply the base colour.
        levels_of_detail: Whether to build coarser levels. Turn it off for a mesh that is updated often.
    """

    def __init__(
        self,
        positions: ArrayLike,
        triangles: ArrayLike | None = None,
        *,
        normals: ArrayLike | None = None,
        tangents: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        levels_of_detail: bool = True,
    ) -> None:
        self._native = _core.Mesh.create(
            _mesh_arrays(positions, triangles, normals, tangents, uvs, colors, levels_of_detail)
        )

    def update(
        self,
        positions: ArrayLike,
        triangles: ArrayLike | None = None,
        *,
        normals: ArrayLike | None = None,
        tangents: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        colors: ArrayLike | None = None,
        levels_of_detail: bool = True,
    ) -> None:
        """Replaces the whole mesh, for every entity that shows it. The arguments are those of the constructor."""
        _update(self._native, _mesh_arrays(positions, triangles, normals, tangents, uvs, colors, levels_of_detail))

    @classmethod
    def _wrap(cls, native: _core.Mesh) -> "Self":
        mesh = cls.__new__(cls)
        mesh._native = native
        return mesh

    @classmethod
    def box(cls, size: ArrayLike = (1, 1, 1)) -> "Self":
        """Makes a box that is centred on the origin."""
        return cls._wrap(_core.Mesh.box(checks.vector(size, "size")))

    @classmethod
    def sphere(cls, radius: float = 0.5, segments: int = 64) -> "Self":
        """Makes a sphere that is centred on the origin."""
        return cls._wrap(_core.Mesh.sphere(checks.number(radius, "radius"), checks.integer(segments, "segments")))

    @classmethod
    def plane(cls, width: float = 1, depth: float = 1) -> "Self":
        """Makes a rectangle that is centred on the origin and faces up."""
        return cls._wrap(_core.Mesh.plane(checks.number(width, "width"), checks.number(depth, "depth")))

    @classmethod
    def cylinder(cls, radius: float = 0.5, height: float = 1, segments: int = 64) -> "Self":
        """Makes a closed cylinder along Y that is centred on the origin."""
        lengths = checks.number(radius, "radius"), checks.number(height, "height")
        return cls._wrap(_core.Mesh.cylinder(*lengths, checks.integer(segments, "segments")))

    @classmethod
    def capsule(cls, radius: float = 0.5, length: float = 1, segments: int = 64) -> "Self":
        """Makes a capsule along Y that is centred on the origin. The centres of its hemispheres are `length` apart."""
        lengths = checks.number(radius, "radius"), checks.number(length, "length")
        return cls._wrap(_core.Mesh.capsule(*lengths, checks.integer(segments, "segments")))


def _mesh_arrays(
    positions: ArrayLike,
    triangles: ArrayLike | None,
    normals: ArrayLike | None,
    tangents: ArrayLike | None,
    uvs: ArrayLike | None,
    colors: ArrayLike | None,
    levels_of_detail: bool,
) -> _core.MeshArrays:
    points = checks.array(positions, "positions", (None, 3), dtype=np.float32)
    indices = None if triangles is None else checks.array(triangles, "triangles", (None, 3), dtype=np.uint32)
    if indices is not None and indices.size == 0:
        points = points[:0]
        normals = tangents = uvs = colors = None
    if indices is not None and indices.size > 0 and indices.max() >= len(points):
        raise ValueError(f"triangles names the vertex {indices.max()}, but positions has only {len(points)}")

    def attribute(value: ArrayLike | None, name: str, *widths: int) -> NDArray[np.float32] | None:
        shapes = [(len(points), width) for width in widths]
        return None if value is None else checks.array(value, name, *shapes, dtype=np.float32)

    tints = attribute(colors, "colors", 3, 4)
    if tints is not None and ((tints < 0) | (tints > 1)).any():
        raise ValueError(f"colors must be linear and from 0 to 1, not from {tints.min():g} to {tints.max():g}")
    return _core.mesh_arrays(
        points,
        indices,
        attribute(normals, "normals", 3),
        attribute(tangents, "tangents", 4),
        attribute(uvs, "uvs", 2),
        None if tints is None else _with_alpha(tints, 1),
        bool(levels_of_detail),
    )


class Texture:
    """An image for materials.

    Args:
        image: (H, W) for grey, or (H, W, C) for grey, grey and alpha, RGB or RGBA. Alpha is straight. Integers run from
            0 to 255. Floats are linear and not negative; 1 is white, and a colour may be brighter, for light given off.
        srgb: How integers are read: True for colours; False for normals, roughness and other data.
    """

    def __init__(self, image: ArrayLike, *, srgb: bool = True) -> None:
        self._native = _core.Texture.create(checks.pixels(image, "image"), bool(srgb))

    @classmethod
    def load(cls, file: checks.FilePath, *, srgb: bool = True) -> "Self":
        """Loads a PNG, JPEG, WebP or KTX2 file."""
        texture = cls.__new__(cls)
        texture._native = _core.Texture.load(checks.path(file, "file"), bool(srgb))
        return texture

    def update(self, image: ArrayLike) -> None:
        """Replaces the image, at any size."""
        _update(self._native, checks.pixels(image, "image"))


class Material:
    """A metallic-roughness surface, as in glTF. Colours are linear, and textures multiply their factors.

    For clear coat, glass, graphs and the rest, give an entity the keys of a scene file: `material={"lobes": {...}}`.
    """

    def __init__(
        self,
        base_color: ArrayLike = (0.8, 0.8, 0.8),
        *,
        metallic: float = 0,
        roughness: float = 0.5,
        emissive: ArrayLike = (0, 0, 0),
        unlit: bool = False,
        double_sided: bool = False,
        blending: Literal["opaque", "alpha", "additive"] = "opaque",
        alpha_cutoff: float | None = None,
        base_color_texture: Texture | None = None,
        metallic_roughness_texture: Texture | None = None,
        normal_texture: Texture | None = None,
        occlusion_texture: Texture | None = None,
        emissive_texture: Texture | None = None,
        uv_scale: ArrayLike = (1, 1),
    ) -> None:
        self._values = {name: value for name, value in locals().items() if name != "self"}
        self._native = _core.Material.create(_describe(self._values))

    def update(self, **changes: Any) -> None:
        """Changes some of the constructor's arguments, for every entity that uses the material."""
        for name in changes:
            checks.choice(name, "a material's argument", self._values)
        _update(self._native, _describe(self._values | changes))
        self._values |= changes


def _describe(values: dict[str, Any]) -> _core.MaterialDescription:
    description = _core.MaterialDescription()
    description.set_colors(
        _with_alpha(checks.array(values["base_color"], "base_color", (3,), (4,)), 1).tolist(),
        [*checks.vector(values["emissive"], "emissive"), 1],
    )
    description.metallic = checks.number(values["metallic"], "metallic")
    description.roughness = checks.number(values["roughness"], "roughness")
    description.unlit = bool(values["unlit"])
    description.double_sided = bool(values["double_sided"])
    description.blending = _core.Blending[checks.choice(values["blending"], "blending", _core.Blending.__members__)]
    if values["alpha_cutoff"] is not None:
        description.alpha_cutoff = checks.number(values["alpha_cutoff"], "alpha_cutoff")
    names = [f"{use}_texture" for use in ("base_color", "metallic_roughness", "normal", "occlusion", "emissive")]
    textures = [
        None if values[name] is None else checks.instance(values[name], name, Texture)._native for name in names
    ]
    description.set_textures(textures, checks.vector(values["uv_scale"], "uv_scale", 2))
    return description
