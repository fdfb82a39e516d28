// A chunk gives way to its four children while a view would see its error, or the texels of its normals. Chunks are
// chosen all around each eye, so that turning streams nothing and what is behind the camera casts its shadow.
#include "scene/terrain/terrain_streamer.h"

#include <cmath>
#include <queue>
#include <utility>

#include "asset/terrain/chunk.h"
#include "base/error.h"
#include "base/parallel.h"
#include "scene/sync/channel.h"
#include "scene/terrain/surface_extractor.h"
#include "scene/terrain/terrain.h"
#include "scene/world/world.h"

namespace oriel::scene {
namespace {

constexpr std::size_t max_chunks = 4096;  // of one cut
constexpr std::size_t max_chunks_of_all_cuts = 8 * max_chunks;
/// The shader blurs normals to this, so that a chunk and its children look alike where they take turns.
constexpr double normal_texel_pixels = 2;
/// A chunk that has been split stays so until it is this much too fine.
constexpr double hysteresis = 0.8;
/// Beside a narrow view, detail is what a usual one would need.
constexpr double usual_pixels_per_radian = 1000;

/// How large a view shows things.
class Magnifier {
public:
    Magnifier(const ViewProxy& view, float error_pixels, const dvec3& origin)
        : error_pixels(std::max(error_pixels, 1e-6f)),
          eye_(view.eye - origin),
          forward_(-view.world_from_view[2]),
          parallel_(view.lens.orthographic) {
        const dvec4 edges = edges_of(view);
        scale_ = std::max(view.size.x / (edges.y - edges.x), view.size.y / (edges.w - edges.z));
        reach_ = std::hypot(std::max(-edges.x, edges.y), std::max(-edges.z, edges.w));
    }

    /// At most, anywhere in a box.
    double pixels_per_metre(const Box& box) const {
        const dvec3 offset = box.center() - eye_;
        const double radius = glm::length(box.half_size());
        const double ahead = glm::dot(offset, forward_);
        const double aside = glm::length(offset - forward_ * ahead) - radius;
        if (parallel_) return scale_ * reach_ / std::max(aside, reach_);
        const bool may_show = aside <= reach_ * std::max(ahead + radius, 0.0);
        return (may_show ? scale_ : std::min(scale_, usual_pixels_per_radian)) / std::max(distance_to(box, eye_), 1e-9);
    }

    float error_pixels;

private:
    dvec3 eye_;
    dvec3 forward_;
    bool parallel_;
    double scale_ = 0;
    double reach_ = 0;  // from the axis to a corner, one metre ahead
};

class TerrainStreamer : public Streamer {
public:
    TerrainStreamer(WorldId world, Channel& channel) : world_(world), channel_(channel) {}

    void update(World& world, uint entity, StreamingStep& step, std::vector<Box>& disturbed) override {
        const Node& own = world[entity];
        disturbed_ = &disturbed;
        const Placement placement{own.world_from_entity()[3], own.first_id, world.state(entity)};
        if (placement != placement_) {
            for_each_chunk([&](Chunk& chunk) { hide(chunk); });
            placement_ = placement;
        }
        follow(shaped_terrain_of(world, entity));

        Cuts cuts;
        for (const auto& [view, error] : step.views) cuts[view.cut].emplace_back(view, error, placement_.origin);
        std::vector<std::shared_ptr<Task>> awaited = choose(cuts, step);
        while (step.waits && !awaited.empty()) {
            finish_all(awaited);
            awaited = choose(cuts, step);
        }
        step.pending += uint(awaited.size());
        drop_unwanted();
        show_chosen();
        disturbed_ = nullptr;
    }

    void remove() override {
        for_each_chunk([&](Chunk& chunk) { take_back(chunk); });
        root_ = {};
    }

private:
    using Cuts = std::map<uint, std::vector<Magnifier>>;
    struct Placement {
        dvec3 origin{0};
        uint object_id = 0;
        InstanceState state;

        bool operator==(const Placement&) const = default;
    };
    struct Sent {
        MeshId mesh{};
        MaterialId material{};
        Box bounds;                            // in the terrain
        double error = 0;                      // in metres
        std::map<uint, InstanceId> instances;  // by cut
    };
    struct Chunk {
        ChunkKey key;
        std::vector<Chunk> children;  // none, or all that lie within the terrain
        std::shared_ptr<Job<TerrainChunk>> job;
        std::optional<Sent> sent;
        bool is_wanted = false;
        bool is_split = false;
        std::vector<uint> shown_in;  // rising cuts
    };

    /// Visits each chunk before its children.
    template <class Visit>
    static void for_each_within(Chunk& chunk, const Visit& visit) {
        visit(chunk);
        for (Chunk& child : chunk.children) for_each_within(child, visit);
    }
    template <class Visit>
    void for_each_chunk(const Visit& visit) {
        for_each_within(root_, visit);
    }

    void start(Chunk& chunk, float urgency) const {
        chunk.job = Job<TerrainChunk>::start(
            urgency, [terrain = terrain_, key = chunk.key] { return build_chunk(*terrain, key); });
    }

    std::shared_ptr<const MaterialData> material_of(const TerrainChunk& built) const {
        return std::make_shared<const MaterialData>(MaterialData{.name = "terrain",
                                                                 .normal_texture = built.normals,
                                                                 .terrain = surface_.surface(),
                                                                 .origin_in_terrain = built.origin});
    }

    void send(Chunk& chunk) {
        const TerrainChunk& built = chunk.job->result();
        const Box& bounds = built.mesh->bounds;
        const Sent sent{MeshId(channel_.assets.mesh_ids.take(1)),
                        MaterialId(channel_.assets.material_ids.take()),
                        {bounds.min + built.origin, bounds.max + built.origin},
                        built.error};
        channel_.commands.emplace_back(command::AddMesh{sent.mesh, built.mesh});
        channel_.commands.emplace_back(command::AddMaterial{sent.material, material_of(built)});
        chunk.sent = sent;
    }

    void disturb(const Sent& sent) const {
        if (disturbed_ != nullptr)
            disturbed_->push_back({sent.bounds.min + placement_.origin, sent.bounds.max + placement_.origin});
    }

    /// Takes it out of all cuts but those that are `kept`.
    void hide(Chunk& chunk, std::span<const uint> kept = {}) {
        if (!chunk.sent) return;
        command::RemoveInstances removed;
        std::erase_if(chunk.sent->instances, [&](const auto& entry) {
            if (std::ranges::binary_search(kept, entry.first)) return false;
            removed.ids.push_back(entry.second);
            channel_.instance_ids.give_back(uint(entry.second), 1);
            return true;
        });
        if (removed.ids.empty()) return;
        channel_.commands.emplace_back(std::move(removed));
        disturb(*chunk.sent);
    }

    void take_back(Chunk& chunk) {
        hide(chunk);
        if (!chunk.sent) return;
        channel_.commands.emplace_back(command::RemoveMesh{chunk.sent->mesh});
        channel_.commands.emplace_back(command::RemoveMaterial{chunk.sent->material});
        channel_.assets.mesh_ids.give_back(uint(chunk.sent->mesh), 1);
        channel_.assets.material_ids.give_back(uint(chunk.sent->material));
        chunk.sent.reset();
    }

    /// Sculpted chunks are made again at once, so that no frame shows old ones beside new ones.
    void follow(const std::shared_ptr<const TerrainData>& terrain) {
        if (terrain == terrain_) return;
        const std::shared_ptr<const TerrainData> before = std::exchange(terrain_, terrain);
        const bool has_new_surface = surface_.follow(*terrain, channel_.commands);
        if (!before || before->size != terrain->size || before->heights.size() != terrain->heights.size())
            return remove();

        const std::vector<GridRange> changes = terrain->heights.differences(before->heights);
        std::vector<Chunk*> renewed;
        for_each_chunk([&](Chunk& chunk) {
            const auto changes_it = [&](const GridRange& range) { return depends_on(*terrain, chunk.key, range); };
            if (std::ranges::any_of(changes, changes_it)) {
                if (chunk.sent) renewed.push_back(&chunk);
                take_back(chunk);
                start(chunk, 0);
            } else if (has_new_surface && chunk.sent) {
                channel_.commands.emplace_back(
                    command::UpdateMaterial{chunk.sent->material, material_of(chunk.job->result())});
            }
        });
        parallel_for(renewed.size(), [&](std::size_t index) { renewed[index]->job->finish(); });
        for (Chunk* chunk : renewed) send(*chunk);
    }

    /// Above 1, it is too coarse.
    double coarseness(const Chunk& chunk, std::span<const Magnifier> magnifiers) const {
        const ChunkKey key = chunk.key;
        if (key.level == 0) return 0;
        const double error = chunk.sent->error;
        const Box box{chunk.sent->bounds.min - dvec3(0, error, 0), chunk.sent->bounds.max + dvec3(0, error, 0)};
        const dvec2 spacing = terrain_->spacing();
        const double texel = key.level > finer_normal_levels ? std::max(spacing.x, spacing.y) * key.normal_stride() : 0;
        double most = 0;
        for (const Magnifier& each : magnifiers) {
            most = std::max(
                most, each.pixels_per_metre(box) * std::max(error / each.error_pixels, texel / normal_texel_pixels));
        }
        return most;
    }

    /// Requests a chunk, and returns true if it has been sent by now.
    bool want(Chunk& chunk, double coarseness, StreamingStep& step, std::vector<std::shared_ptr<Task>>& awaited) {
        const bool was_wanted = std::exchange(chunk.is_wanted, true);
        if (chunk.sent) return true;
        if (was_wanted) return false;
        // Ground comes before all that stands on it.
        const auto urgency = float(1e6 * std::min(coarseness, 1e6));
        if (!chunk.job) start(chunk, urgency);
        chunk.job->urgency = urgency;
        if (!chunk.job->is_done() || !step.may_send()) {
            awaited.push_back(chunk.job);
            return false;
        }
        send(chunk);
        step.budget_bytes -= std::int64_t(chunk.job->result().bytes());
        return true;
    }

    /// Marks the chunks to keep and to show. Returns the jobs of those that are missing.
    std::vector<std::shared_ptr<Task>> choose(const Cuts& cuts, StreamingStep& step) {
        for_each_chunk([](Chunk& chunk) {
            chunk.is_wanted = false;
            chunk.shown_in.clear();
        });
        if (!root_.sent) {
            root_.key = root_chunk(*terrain_);
            start(root_, 0);
            send(root_);
        }
        root_.is_wanted = true;

        std::vector<std::shared_ptr<Task>> awaited;
        for (const auto& [cut, magnifiers] : cuts) choose_cut(cut, magnifiers, step, awaited);
        std::size_t wanted = 0;
        for_each_chunk([&](const Chunk& chunk) { wanted += chunk.is_wanted; });
        if (wanted > max_chunks_of_all_cuts) {
            fail("the views of a frame need more than {} chunks of one terrain; draw fewer at once",
                 max_chunks_of_all_cuts);
        }
        return awaited;
    }

    void add_children(Chunk& chunk) const {
        for (int index = 0; index < 4; ++index) {
            const ChunkKey key = chunk.key.child(index);
            if (!samples_of(*terrain_, key).empty()) chunk.children.push_back({key});
        }
    }

    /// The coarsest are split first.
    void choose_cut(uint cut, std::span<const Magnifier> magnifiers, StreamingStep& step,
                    std::vector<std::shared_ptr<Task>>& awaited) {
        std::priority_queue<std::tuple<double, ChunkKey, Chunk*>> too_coarse;
        const auto judge = [&](Chunk& chunk) {
            const double need = coarseness(chunk, magnifiers);
            chunk.is_split = need > (chunk.is_split && !step.waits ? hysteresis : 1);
            if (chunk.is_split) return too_coarse.emplace(need, chunk.key, &chunk);
            chunk.shown_in.push_back(cut);
        };
        judge(root_);
        for (std::size_t wanted = 1; !too_coarse.empty();) {
            const auto [need, key, chunk] = too_coarse.top();
            too_coarse.pop();
            chunk->is_split = wanted + 4 <= max_chunks;
            bool children_are_sent = chunk->is_split;
            if (chunk->is_split) {
                if (chunk->children.empty()) add_children(*chunk);
                wanted += chunk->children.size();
                for (Chunk& child : chunk->children) children_are_sent &= want(child, need, step, awaited);
            }
            if (children_are_sent) {
                std::ranges::for_each(chunk->children, judge);
            } else {
                chunk->shown_in.push_back(cut);
            }
        }
    }

    void drop_unwanted() {
        for_each_chunk([&](Chunk& chunk) {
            hide(chunk, chunk.shown_in);
            if (chunk.children.empty() || chunk.children.front().is_wanted) return;
            for (Chunk& child : chunk.children) for_each_within(child, [&](Chunk& each) { take_back(each); });
            chunk.children.clear();
        });
    }

    void show_chosen() {
        std::map<uint, std::vector<InstanceProxy>> added;  // by cut
        for_each_chunk([&](Chunk& chunk) {
            if (!chunk.sent || chunk.sent->instances.size() == chunk.shown_in.size()) return;
            const ChunkKey key = chunk.key;
            Sent& sent = *chunk.sent;
            dmat4 world_from_chunk(1);
            world_from_chunk[3] = dvec4(placement_.origin + chunk.job->result().origin, 1);
            // Neighbours differ in this, and their skirts may tie.
            const auto part = uint(key.level * 4 + key.x % 2 * 2 + key.z % 2);
            for (const uint cut : chunk.shown_in) {
                if (sent.instances.contains(cut)) continue;
                const InstanceId id = sent.instances[cut] = InstanceId(channel_.instance_ids.take(1));
                added[cut].push_back(
                    {id, sent.mesh, sent.material, placement_.object_id, part, world_from_chunk, placement_.state});
            }
            disturb(sent);
        });
        for (auto& [cut, instances] : added) {
            channel_.commands.emplace_back(command::AddInstances{world_, std::move(instances), cut});
        }
    }

    WorldId world_;
    Channel& channel_;
    std::shared_ptr<const TerrainData> terrain_;
    SurfaceExtractor surface_;
    Placement placement_;
    Chunk root_;
    std::vector<Box>* disturbed_ = nullptr;  // during an update
};

}  // namespace

std::unique_ptr<Streamer> make_terrain_streamer(WorldId world, Channel& channel) {
    return std::make_unique<TerrainStreamer>(world, channel);
}

}  // namespace oriel::scene
