"""The triangles of MuJoCo's geoms, with textures laid on them as MuJoCo's own renderer lays them."""

from dataclasses import dataclass, replace

import mujoco
import numpy as np

from . import _cube_maps as cube_maps
from . import _surfaces as surfaces
from ._checks import Floats
from ._surfaces import Surface

_Type = mujoco.mjtGeom

# A mesh without texture coordinates has a crease where a corner's normal turns further than this from its face's.
_CREASE_COSINE = 0.8
# Where an infinite plane ends and is cut, in metres. Small triangles in its middle keep texture coordinates precise.
_ENDLESS_LINES = (-1000, -10, 10, 1000)


@dataclass(frozen=True)
class Projection:
    """How a texture lies on a geom that has no texture coordinates: from all around, or else along Z.

    If it is uniform, the texture is measured in metres. Otherwise it stretches with the geom.
    """

    is_cube: bool
    is_uniform: bool
    repeat: tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """All that decides a geom's triangles. Geoms of equal shapes share a mesh."""

    kind: mujoco.mjtGeom
    size: tuple[float, ...]
    asset: int  # the index of its mesh or its height field
    projection: Projection | None


def shape_of(model: mujoco.MjModel, geom: int, projection: Projection | None) -> Shape:
    return Shape(_Type(model.geom_type[geom]), tuple(model.geom_size[geom]), model.geom_dataid[geom], projection)


def surface_of(model: mujoco.MjModel, shape: Shape) -> Surface:
    surface = _bare_surface(model, shape)
    if shape.projection is None:
        return replace(surface, uvs=None)
    if surface.uvs is not None and not shape.projection.is_cube:
        return surface
    points = _texture_points(surface.positions, shape, shape.projection)
    if not shape.projection.is_cube:
        return replace(surface, uvs=(points[..., :2] * shape.projection.repeat * (1, -1) - 1) / 2)
    corners = np.concatenate([points, surface.positions, surface.normals], axis=-1)
    if shape.kind != _Type.mjGEOM_BOX or shape.projection.is_uniform:  # else each side shows exactly one face
        corners = surfaces.refined(corners, cube_maps.WIDEST_EDGE_RADIANS)
    return Surface(corners[..., 3:6], corners[..., 6:], cube_maps.atlas_coordinates(corners[..., :3]))


def _bare_surface(model: mujoco.MjModel, shape: Shape) -> Surface:
    size = np.array(shape.size)
    match shape.kind:
        case _Type.mjGEOM_PLANE:
            return surfaces.plane(*((-half, half) if half > 0 else _ENDLESS_LINES for half in size[:2]))
        case _Type.mjGEOM_HFIELD:
            field = model.hfield(shape.asset)
            return surfaces.height_field(field.data * field.size[2], field.size[:2], -field.size[3])
        case _Type.mjGEOM_SPHERE | _Type.mjGEOM_ELLIPSOID:
            return surfaces.ellipsoid(_half_size(shape))
        case _Type.mjGEOM_CAPSULE:
            return surfaces.capsule(size[0], size[1])
        case _Type.mjGEOM_CYLINDER:
            return surfaces.cylinder(size[0], size[1])
        case _Type.mjGEOM_BOX:
            return surfaces.box(size)
        case _:  # MuJoCo's compiler gives a signed distance field a mesh too
            return _mesh_surface(model, shape.asset)


def _mesh_surface(model: mujoco.MjModel, mesh: int) -> Surface:
    faces = slice(model.mesh_faceadr[mesh], model.mesh_faceadr[mesh] + model.mesh_facenum[mesh])
    positions = model.mesh_vert[model.mesh_vertadr[mesh] + model.mesh_face[faces]].astype(float)
    normals = model.mesh_normal[model.mesh_normaladr[mesh] + model.mesh_facenormal[faces]]
    if model.mesh_texcoordadr[mesh] >= 0:
        uvs = model.mesh_texcoord[model.mesh_texcoordadr[mesh] + model.mesh_facetexcoord[faces]]
        return Surface(positions, normals, uvs)
    face_normals = surfaces.flat(positions).normals
    is_smooth = np.sum(normals * face_normals, axis=-1, keepdims=True) >= _CREASE_COSINE
    return Surface(positions, np.where(is_smooth, normals, face_normals))


def _half_size(shape: Shape) -> Floats:
    size = np.array(shape.size)
    match shape.kind:
        case _Type.mjGEOM_SPHERE:
            return size[[0, 0, 0]]
        case _Type.mjGEOM_CAPSULE | _Type.mjGEOM_CYLINDER:
            return size[[0, 0, 1]]
        case _:
            return np.where(size > 0, size, 1)


def _texture_points(positions: Floats, shape: Shape, projection: Projection) -> Floats:
    """Returns positions in a texture's space: in metres, or in the shape of size 1 that is stretched to the geom."""
    half_size = _half_size(shape)
    if projection.is_cube and shape.asset >= 0:  # MuJoCo takes a mesh in metres for that shape
        return positions * half_size if projection.is_uniform else positions
    if projection.is_uniform:
        return positions
    if shape.kind != _Type.mjGEOM_CAPSULE:
        return positions / half_size
    on_axis = np.clip(positions, -half_size[2], half_size[2]) * (0, 0, 1)
    return np.asarray(on_axis / half_size[2] + (positions - on_axis) / half_size[0])
