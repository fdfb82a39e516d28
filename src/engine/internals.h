// What lies behind the public handles, and conversions between public and inner types.
#pragma once

#include <oriel/debug_draw.h>
#include <oriel/engine.h>
#include <oriel/scene.h>

#include "asset/load_options.h"
#include "base/error.h"
#include "proxy/view.h"
#include "scene/query/queries.h"

namespace oriel {
struct ViewOverlays;
namespace scene {
class NestStreamer;
}
}  // namespace oriel

namespace oriel::inline v1 {

/// The link from entity handles to their world. It outlives its scene for as long as any handle does.
struct Entity::Anchor {
    scene::World* world = nullptr;
};

struct Internals {
    using SceneState = Scene::State;
    using Anchor = Entity::Anchor;
    using EngineState = Engine::State;
    using PendingState = PendingFrame::State;

    static EngineState& state(const Engine& engine) { return *engine.state_; }
    static PendingState& state(const PendingFrame& frame) { return *frame.state_; }
    static PendingFrame pending_frame(std::shared_ptr<PendingState> state) { return PendingFrame(std::move(state)); }
    /// `block` is a BatchBlock.
    static BatchArray batch_array(std::shared_ptr<void> block) { return BatchArray(std::move(block)); }

    static const RenderSettings& values(const Settings& settings);
    /// True if nothing has been set, so that the settings stand for those of a view's scene.
    static bool is_blank(const Settings& settings) { return !settings.values_; }
    static Settings make_settings(const RenderSettings& values);
    static bool inherits_classes(const scene::World& world);
    static const std::shared_ptr<SceneState>& state(const Scene& scene);

    /// The entity that had this id in the frame of that revision, unless it has since lost the id.
    static std::optional<Entity> entity_with_id(const Scene& scene, uint id, std::uint64_t revision);

    /// The entity with this index, if it already had its overlays in the frame of that revision.
    static std::optional<Entity> entity_with_overlay(const Scene& scene, uint index, std::uint64_t revision);
    static void add_debug_overlays(const DebugDraw& debug, ViewOverlays& overlays);

    /// Returns the data of a capture texture. Throws unless `Texture::capture` made the texture.
    static std::shared_ptr<const TextureData> capture_data(const Texture& texture);

    static scene::World* world_if_alive(const Entity& entity) {
        scene::World* world = entity.anchor_ ? entity.anchor_->world : nullptr;
        return world && world->generation(entity.index_) == entity.generation_ ? world : nullptr;
    }
    static scene::World& world(const Entity& entity) {
        if (scene::World* world = world_if_alive(entity)) return *world;
        refuse_stale(entity);
    }
    [[noreturn]] static void refuse_stale(const Entity& entity);
    static uint index(const Entity& entity) { return entity.index_; }
    static Entity entity(const std::shared_ptr<const Anchor>& anchor, uint index) {
        Entity handle;
        handle.anchor_ = anchor;
        handle.index_ = index;
        handle.generation_ = anchor->world->generation(index);
        return handle;
    }
    static std::vector<Entity> entities(const std::shared_ptr<const Anchor>& anchor, std::span<const uint> indices);

    template <class Handle>
    static Handle wrap(const std::shared_ptr<void>& asset) {
        Handle handle;
        handle.state_ = asset;
        return handle;
    }
    template <class Asset>
    static std::shared_ptr<Asset> unwrap(const std::shared_ptr<void>& state, std::string_view kind) {
        if (!state) fail("the {} handle is empty: it was released, moved from or never made", kind);
        return std::static_pointer_cast<Asset>(state);
    }
    static auto asset(const Mesh& mesh) { return unwrap<scene::ModelAsset>(mesh.state_, "mesh"); }
    static auto asset(const Model& model) { return unwrap<scene::ModelAsset>(model.state_, "model"); }
    static auto asset(const Texture& texture) { return unwrap<scene::TextureAsset>(texture.state_, "texture"); }
    static auto asset(const Material& material) { return unwrap<scene::MaterialAsset>(material.state_, "material"); }
    static auto asset(const MaterialGraph& graph) { return unwrap<scene::GraphAsset>(graph.state_, "material graph"); }
};

struct Scene::State {
    State() = default;
    ~State() { own_anchor->world = nullptr; }
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    scene::World world;
    std::shared_ptr<scene::NestStreamer> streamer;  // from the first call of `stream` on
    const std::shared_ptr<Internals::Anchor> own_anchor = std::make_shared<Internals::Anchor>(&world);
    const std::shared_ptr<const Internals::Anchor> anchor = own_anchor;
};

/// Locks a world and settles it, for reading.
class Settled {
public:
    explicit Settled(scene::World& world) : world_(world), lock_(world.mutex) { world.settle(); }

    scene::World& operator*() const { return world_; }
    scene::World* operator->() const { return &world_; }

private:
    scene::World& world_;
    std::scoped_lock<std::mutex> lock_;
};

inline dvec3 to_vector(const Vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline Vec3 to_public(const dvec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline Color to_color(const vec3& color) {
    return {color.r, color.g, color.b};
}

inline Quaternion to_quaternion(const dvec4& parts) {
    return {parts.x, parts.y, parts.z, parts.w};
}

inline std::optional<Bounds> to_public(const Box& box) {
    if (box.empty()) return std::nullopt;
    return Bounds{to_public(box.min), to_public(box.max)};
}

/// Returns the graph and the graph's values of a material description. Throws if the values do not fit the graph.
scene::GraphInstance checked_instance(const MaterialDescription& description);

/// The errors of the graphs in use, and the values that materials set but their graphs do not have.
std::vector<std::string> graph_warnings(const scene::World& world);

/// Converts the public options. It checks their folders, and makes them absolute.
LoadOptions load_options(const SceneOptions& options);

Quaternion to_quaternion(const dmat3& rotation);
Transform to_public(const scene::LocalTransform& transform);
Matrix to_public(const dmat4& transform);
Camera to_public(const scene::PlacedCamera& placed);

std::vector<PostMaterialEntry> post_materials_of(const Camera& camera);

void check_size(Size size);
void check_field_of_view(double radians);

/// Checks the camera and the size. A clip plane that the camera leaves open lies at 0 or at infinity.
ViewProxy make_view_proxy(const Camera& camera, Size size);

/// Chooses those open clip planes so that `bounds` stay in view.
void fit_to_bounds(ViewProxy& view, const Box& bounds);

}  // namespace oriel::inline v1
