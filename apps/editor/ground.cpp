#include "editor/ground.h"

namespace oriel::editor {

std::optional<RayHit> hit_terrain(const Scene& scene, const Lens& lens, const dvec2& pointer) {
    constexpr int max_surfaces = 64;
    Ray ray = lens.ray(pointer);
    for (int i = 0; i < max_surfaces; ++i) {
        std::optional<RayHit> hit = scene.cast_ray(ray);
        if (!hit || Terrain::of(hit->entity)) return hit;
        ray.origin = plain(to_glm(hit->position) + to_glm(ray.direction) * 0.01);
    }
    return {};
}

Scene bare_terrains(Document& document) {
    Scene scene;
    for (const Row& row : document.rows()) {
        if (!row.visible || row.kind != Kind::terrain) continue;
        scene.create()
            .restore(row.entity.snapshot())
            .remove_component("spline")
            .set_position(row.entity.world_position());
    }
    return scene;
}

Terrains::Terrains(Document& document) {
    for (const Row& row : document.rows()) {
        if (row.visible && row.kind == Kind::terrain) terrains_.push_back(*Terrain::of(row.entity));
    }
}

Terrains::Terrains(const Scene& bare) {
    for (const Entity& entity : bare.roots()) terrains_.push_back(*Terrain::of(entity));
}

dvec3 Terrains::drape(dvec3 point) const {
    std::optional<double> highest;
    for (const Terrain& terrain : terrains_) {
        const std::optional<Ground> ground = terrain.ground_at(point.x, point.z);
        if (ground && (!highest || ground->height > *highest)) highest = ground->height;
    }
    point.y = highest.value_or(point.y);
    return point;
}

}  // namespace oriel::editor
