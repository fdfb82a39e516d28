// Painting on the textures of an entity's materials, and on the masks and layers of its terrain.
//
//     if (const auto hit = scene.cast_ray(ray)) oriel::paint(hit->entity, {.position = hit->position, .radius = 0.2});
#pragma once

#include <oriel/entity.h>

#include <cstdint>
#include <string>
#include <vector>

namespace oriel::inline v1 {

/// One stamp of a spherical brush.
struct PaintStroke {
    Vec3 position;                 ///< The centre, in world space.
    double radius = 0.1;           ///< The radius in metres.
    double hardness = 0.5;         ///< The fraction of the radius that has full strength, from 0 to 1.
    double strength = 1;           ///< How far the stroke moves texels toward `color`, from 0 to 1.
    Color color;                   ///< A linear colour and alpha, or for other textures the data, from 0 to 1.
    std::string channels = "rgb";  ///< The channels that change: some of the letters r, g, b and a.
    /// A texture of `MaterialDescription` or `Lobes` without its "_texture", or one of a material graph's textures. On
    /// a terrain, it is a mask or a layer, which moves toward the red of `color`.
    std::string texture = "base_color";
    std::string material;  ///< One of `Model::material_names`. If empty, every material with that texture is painted.
    /// The side in texels, up to 8192, of the texture that a material gets if it has none in that slot.
    std::uint32_t resolution = 1024;
};

/// Paints the part of an entity's own geometry, in its present pose, that lies within the brush. Returns whether there
/// is any. The stroke is queued, and each engine paints it on its device before its next frame of the scene.
///
/// The entity gets its own copy of each material that is painted, so no other entity or scene changes. Throws, and
/// changes nothing, if a value is out of range, a name is unknown, or no mesh in reach has texture coordinates.
bool paint(const Entity& entity, const PaintStroke& stroke);

/// The names that `PaintStroke::texture` can have for an entity's mesh or model. It is empty without one.
std::vector<std::string> paintable_textures(const Entity& entity);

}  // namespace oriel::inline v1
