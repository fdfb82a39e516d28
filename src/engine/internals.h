// What lies behind the public handles, and conversions between public and inner types.
#pragma once

#include <oriel/scene.h>

#include "proxy/view.h"
#include "scene/world.h"

namespace oriel::inline v1 {

struct Settings::Values {
    RenderSettings render;
};

struct Scene::State {
    scene::World world;
    std::uint64_t environment_revision = 0;
};

struct Internals {
    using SceneState = Scene::State;

    static const RenderSettings& values(const Settings& settings);
    static Settings make_settings(const RenderSettings& values);
    static const std::shared_ptr<SceneState>& state(const Scene& scene);

    /// The entity that had this id in the frame of that revision, unless it has since lost the id.
    static std::optional<Entity> entity_with_id(const Scene& scene, uint id, std::uint64_t revision);

    /// Throws unless `Texture::capture` made it.
    static std::shared_ptr<const TextureData> capture_data(const Texture& texture);
};

inline dvec3 to_vector(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline Vec3 to_public(const dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

Camera to_public(const scene::PlacedCamera& placed);

void check_size(Size size);
void check_field_of_view(double radians);

/// Checks the camera and the size, and fits the clip planes that the camera leaves open to `bounds`.
ViewProxy make_view_proxy(const Camera& camera, Size size, const Box& bounds);

}  // namespace oriel::inline v1
