#pragma once

#include <set>

#include "proxy/scene_motion.h"
#include "scene/sync/component_extractor.h"
#include "scene/sync/landform_extractor.h"
#include "scene/world/world.h"

namespace oriel::scene {

/// Turns the changes of one world into commands for one renderer, and remembers what that renderer has been sent.
class Extractor {
public:
    /// The world must be settled, here and in every function that takes it.
    Extractor(World& world, WorldId id, Channel& channel)
        : id_(id), channel_(channel), changes_(world.subscribe()), components_(id, channel), landforms_(id, channel) {}

    WorldId id() const { return id_; }
    /// The first instance of an entity whose geometry has been sent. The others follow part by part, and within a part,
    /// copy by copy.
    InstanceId first_instance(uint entity) const { return InstanceId(proxies_[entity].first_instance); }

    struct Batches {
        std::shared_ptr<MoveBatch> moves;
        std::shared_ptr<PoseBatch> poses;
    };

    /// What has changed in a world, with each entity once.
    struct Changes {
        struct Chunk {
            Batches batches;
            std::vector<command::SetInstanceStates::Entry> states;
            std::vector<uint> remade;
            std::vector<uint> with_components;
            bool has_landforms = false;
        };
        std::vector<Chunk> chunks;
        std::uint64_t revision = 0;
    };

    /// Collects a world's changes. It sends nothing, so the extractors of one channel may do this at the same time.
    Changes gather_changes(World& world);

    void send_changes(World& world, Changes changes);

    /// A still has no earlier frames, so its emitters are told where tracks and clips have had them. A real-time frame
    /// takes that back, since the renderer then knows how the host has moved them too.
    void send_trails(const World& world, bool is_still);

    /// Has captures of the world, such as reflection probes, taken again if anything has changed since the last call,
    /// so that a still does not depend on earlier frames.
    void refresh_captures();
    /// Says that some material or mesh has changed, which may show in those captures.
    void outdate_captures() { captures_are_stale_ = true; }
    /// Views that see all that those captures do.
    std::vector<ViewProxy> capture_views() const { return components_.capture_views(); }

    /// Streams terrain and scatter around the step's views. Call it after `send_changes`.
    void stream(World& world, StreamingStep& step);

    /// Adds all that has moved since World::mark_previous, and the clock. Call it after `send_changes`.
    void describe_motion(World& world, SceneMotion& motion) const;

    /// Removes the world from the renderer. The World itself need no longer exist.
    void remove();

private:
    /// The renderer's instances of one entity. Their ids run part by part, and within a part, copy by copy.
    struct Proxy {
        AssetCache::Entry* mesh_renderer = nullptr;
        uint first_instance = 0;
        uint copy_count = 0;
        uint first_posed_mesh = 0;
        uint generation = 0;  // of its entity

        uint instance_count() const {
            return mesh_renderer ? uint(mesh_renderer->second.parts.size()) * copy_count : 0;
        }
    };

    /// An entity as it stands at some moment. Only the pieces stamped after `since` need sending.
    struct PosedEntity {
        dmat4 world_from_entity;
        const ModelPose& model_pose;
        const Copies* copies = nullptr;
        std::optional<std::uint64_t> since;

        dmat4 world_from_copy(uint copy) const {
            return copies ? world_from_entity * copies->entity_from_copy[copy] : world_from_entity;
        }
    };

    /// What the renderer knows one instance of an entity by.
    struct InstanceIds {
        InstanceId instance{};
        MeshId mesh{};
        MaterialId material{};
        uint object = 0;
    };

    /// Calls `visit(ids, part, copy)` for each instance of a proxy, in order.
    template <class Visit>
    static void for_each_instance(const Node& node, const Proxy& proxy, const Visit& visit);
    void forget(Proxy& proxy);
    static bool can_rebind_materials(const World& world, uint entity, const Proxy& proxy);
    /// False if an entity's materials are not yet ready, in which case it is remade in a later sending.
    bool admit(const World& world, uint entity, bool can_wait);
    /// Adds the entities that were held back, if their materials may have become ready.
    void retry_held(World& world, std::vector<uint>& remade);
    void rebind_materials(const World& world, std::span<const uint> entities);
    void remake(const World& world, std::span<const uint> entities);
    void add_poses(const Proxy& proxy, const PosedEntity& moment, Batches& batches) const;
    void add_moves(const Proxy& proxy, const PosedEntity& moment, bool moved, Batches& batches) const;
    void describe_moves(const Proxy& proxy, const PosedEntity& marked, const PosedEntity& now,
                        SceneMotion& motion) const;
    void describe_light_moves(World& world, SceneMotion& motion) const;
    void post(const Batches& batches);
    void send_time(double seconds);
    void send_lights(const LightSet& lights);

    WorldId id_;
    Channel& channel_;
    std::shared_ptr<Subscription> changes_;
    ComponentExtractors components_;
    LandformExtractor landforms_;
    std::optional<double> seconds_;
    std::pmr::vector<Proxy> proxies_{huge_page_memory()};  // by entity
    std::vector<std::optional<LightId>> lights_;           // by slot
    std::uint64_t revision_ = 0;                           // the world's revision at the last sending
    bool captures_are_stale_ = false;
    bool has_sent_ = false;
    std::set<uint> held_;  // the entities that the gate has refused
    std::uint64_t gate_round_ = 0;
    std::vector<uint> with_trails_;  // the entities whose emitters were last sent with a past of ours
};

}  // namespace oriel::scene
