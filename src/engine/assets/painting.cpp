#include <oriel/painting.h>
#include <oriel/terrain.h>

#include <cmath>

#include "engine/checks.h"
#include "scene/io/load_materials.h"
#include "scene/paint/paint.h"

namespace oriel::inline v1 {
namespace {

scene::BrushStroke checked_stroke(const PaintStroke& stroke) {
    return {.position = checked_vector(stroke.position, "the stroke's position"),
            .radius = checked_number(stroke.radius, "the stroke's radius", 1e-6, 1e9),
            .hardness = checked_number(stroke.hardness, "the stroke's hardness", 0, 1),
            .strength = checked_number(stroke.strength, "the stroke's strength", 0, 1),
            .color = {checked_color(stroke.color, "the stroke's color", 1),
                      checked_number(stroke.color.a, "the stroke's color", 0, 1)},
            .channels = stroke.channels,
            .texture = stroke.texture,
            .material = stroke.material,
            .resolution = checked_number(stroke.resolution, "the stroke's resolution", 1, 8192)};
}

/// The brush paints the disc in which it meets the level of the nearest ground.
bool paint_terrain(Terrain terrain, const Entity& entity, const scene::BrushStroke& stroke) {
    const dvec3 at = stroke.position;
    terrain.paint_at(stroke.texture, at.x, at.z);  // which throws for an unknown name
    const Bounds bounds = entity.bounds().value_or(Bounds{});
    // A little within the edge, which rounding could otherwise put outside.
    const dvec3 inset = (to_vector(bounds.max) - to_vector(bounds.min)) * 1e-6;
    const dvec3 nearest = glm::clamp(at, to_vector(bounds.min) + inset, to_vector(bounds.max) - inset);
    const std::optional<Ground> ground = terrain.ground_at(nearest.x, nearest.z);
    if (!ground || glm::distance(at, dvec3(nearest.x, ground->height, nearest.z)) >= stroke.radius) return false;

    const double height = at.y - ground->height;
    const double radius = std::max(std::sqrt(stroke.radius * stroke.radius - height * height), 1e-6);
    terrain.paint(stroke.texture, {at.x, at.z, radius, stroke.hardness, stroke.strength}, stroke.color.r);
    return true;
}

}  // namespace

bool paint(const Entity& entity, const PaintStroke& stroke) {
    const scene::BrushStroke checked = checked_stroke(stroke);
    if (const std::optional<Terrain> terrain = Terrain::of(entity)) return paint_terrain(*terrain, entity, checked);

    scene::World& world = Internals::world(entity);
    const uint index = Internals::index(entity);
    std::optional<scene::MeshRenderer> painted;
    {
        const Settled settled(world);
        const scene::MeshRenderer& before = mesh_renderer_of(world, index).source;
        const scene::PaintedPlacement placement{world.model_pose(index), world[index].copies(),
                                                world[index].world_from_entity()};
        painted = referred_from(world.label(index), [&] { return scene::paint(before, placement, checked); });
    }
    if (painted) world.set_mesh_renderer(index, painted);
    return painted.has_value();
}

std::vector<std::string> paintable_textures(const Entity& entity) {
    const Settled world(Internals::world(entity));
    const uint index = Internals::index(entity);
    if (!(*world)[index].mesh_renderer || world->has_component_geometry(index)) return {};
    return scene::paintable_textures(world->mesh_renderer(index).source);
}

}  // namespace oriel::inline v1
