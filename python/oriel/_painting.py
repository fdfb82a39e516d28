"""Painting on textures."""

from numpy.typing import ArrayLike

from . import _checks as checks
from . import _core
from ._entity import Entity


def paint(
    entity: Entity,
    position: ArrayLike,
    radius: float,
    color: ArrayLike = (1, 1, 1),
    *,
    hardness: float = 0.5,
    strength: float = 1,
    channels: str = "rgb",
    texture: str = "base_color",
    material: str | None = None,
    resolution: int = 1024,
) -> bool:
    """Paints the part of an entity's surface that lies within a sphere, and returns whether there is any.

    The entity gets its own copy of each material that is painted, so no other entity or scene changes.

    Args:
        entity: It must have a mesh or a model with texture coordinates, or a terrain.
        position: The centre of the brush, in world space.
        radius: Its radius in metres.
        color: Three or four numbers from 0 to 1: a linear colour, or for other textures the data.
        hardness: The share of the radius that has full strength.
        strength: How far the stroke moves texels toward `color`.
        channels: The channels that change: some of the letters r, g, b and a.
        texture: Such as "base_color", "metallic_roughness" or "clearcoat", or one of a material graph's textures. On a
            terrain, it is a mask or a layer, which moves toward the first number of `color`.
        material: One of `Model.materials`. The default is every material with that texture.
        resolution: The side in texels of the texture that a material gets if it has none in that slot.
    """
    return _core.paint(
        checks.instance(entity, "entity", Entity)._native,
        checks.vector(position, "position"),
        checks.number(radius, "radius"),
        checks.number(hardness, "hardness"),
        checks.number(strength, "strength"),
        [*checks.array(color, "color", (3,), (4,)).tolist(), 1][:4],
        checks.instance(channels, "channels", str),
        checks.instance(texture, "texture", str),
        "" if material is None else checks.instance(material, "material", str),
        checks.integer(resolution, "resolution"),
    )
