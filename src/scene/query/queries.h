// Questions to a settled world. Lists of entities are in the order of their indices.
#pragma once

#include "proxy/view.h"
#include "scene/components/camera.h"
#include "scene/world/world.h"

namespace oriel::scene {

/// The entities whose bounds touch a region, or whose lights reach it.
std::vector<uint> entities_in(World& world, const Box& box);
std::vector<uint> entities_in(World& world, const dvec3& center, double radius);

/// The entities whose lights reach the given entity.
std::vector<uint> lights_touching(World& world, uint entity);

/// The entities that the given entity's lights reach.
std::vector<uint> entities_lit_by(World& world, uint entity);

/// The object that an id of the id output names.
struct WorldObject {
    uint entity = 0;
    std::optional<Piece> piece;  // absent for a landform or a component
    uint copy = 0;               // or the number of a scattered instance
    dmat4 world_from_copy{1};
};

std::optional<WorldObject> find_object(World& world, uint id);

/// True if the models and meshes that may lie in a view have more than `limit` triangles at their full detail.
bool sees_more_triangles(World& world, const ViewProxy& view, std::uint64_t limit);

struct PlacedCamera {
    std::string name;
    std::string alias;         // in glTF, the node and the camera each have a name
    bool is_imported = false;  // it comes with a model or a nested scene
    dvec3 eye{0};
    dmat3 world_from_view{1};
    Lens lens;  // `fit_clip_planes` chooses a near plane of 0, and an orthographic far plane at infinity
    std::shared_ptr<const component::Camera> component;  // null for a model's camera
};

/// A camera takes a transform's position and direction, and none of its scale.
PlacedCamera place_camera(const Lens& lens, const dmat4& transform);

/// Of the entities with a camera that have the name which a capture gives, its closest relative; or no_entity. Each
/// placement of a nested scene thus has its own.
uint find_monitors_camera(const World& world, uint monitor);

/// The camera of an entity that has one.
PlacedCamera camera_of(const World& world, uint entity);

/// All cameras in the scene's order: each entity's own camera, followed by those in the first copy of its model.
std::vector<PlacedCamera> list_cameras(const World& world);

/// The camera with this name, or else with this index.
PlacedCamera find_camera(const World& world, std::string_view name);

}  // namespace oriel::scene
