#include "scene/nest/nest_streamer.h"

#include <algorithm>
#include <limits>

#include "base/file.h"
#include "scene/nest/changes.h"

namespace oriel::scene {
namespace {

/// What a renderer uploads of announced models in each frame.
constexpr std::int64_t upload_bytes_per_step = 4 << 20;

/// Making a model's buffers and images takes time however small they are.
std::int64_t upload_cost(const FlatModel& model) {
    constexpr std::size_t least_bytes = 256 << 10;
    std::set<const void*> counted;
    std::size_t bytes = 0;
    for (const ModelPart& part : model.parts) {
        if (counted.insert(part.mesh.get()).second) bytes += part.mesh->words.size() * sizeof(uint);
    }
    for (const std::shared_ptr<const MaterialData>& material : model.materials) {
        for (const TextureSlot* slot : all_slots(*material)) {
            if (!slot->texture || !counted.insert(slot->texture.get()).second) continue;
            for (const auto& level : slot->texture->levels) bytes += level.size();
        }
    }
    return std::int64_t(std::max(bytes, least_bytes));
}

/// The models of a prefab whose meshes the world does not show yet. Shapes that differ only in size share a mesh.
std::vector<std::shared_ptr<const FlatModel>> new_models(const World& world, const Prefab& prefab) {
    std::set<const ClusterMesh*> known;
    const auto is_new = [&](const FlatModel& model) {
        return !model.parts.empty() && known.insert(model.parts.front().mesh.get()).second;
    };
    const ModelAsset* last = nullptr;
    for (const auto& [mesh_renderer, index] : world.mesh_renderers().all()) {
        if (std::exchange(last, mesh_renderer.model.get()) != mesh_renderer.model.get()) is_new(*last->flat);
    }
    std::vector<std::shared_ptr<const FlatModel>> models;
    std::ranges::copy_if(prefab.models, std::back_inserter(models), [&](const auto& model) { return is_new(*model); });
    return models;
}

/// A prefab is shared by all that place it, so its holders do not know all the files that they lie in.
NestScope scope_of(const World& world, uint holder) {
    NestScope scope = world[holder].nest()->context->scope;
    std::vector<std::filesystem::path> outer;
    for (uint entity = holder; world[entity].parent() != no_entity;) {
        if (const uint placer = holder_of(world, entity); placer != no_entity) {
            const std::filesystem::path file = canonical_form(world[entity = placer].nest()->file);
            if (std::ranges::count(scope.chain, file) == 0) outer.insert(outer.begin(), file);
        } else {
            // What a change has added lies in the file of that change's holder.
            const uint changer = holder_of(world, world[entity].parent());
            entity = changer != no_entity ? changer : world[entity].parent();
        }
    }
    scope.chain.insert(scope.chain.begin(), outer.begin(), outer.end());
    return scope;
}

}  // namespace

bool NestStreamer::open(World& world, uint holder, Progress& progress, double distance, bool waits) {
    const std::shared_ptr<const Nest> nest = world[holder].extras->nest;
    if (std::exchange(progress.opening, nest) != nest) {
        progress.job = Job<Opened>::start(float(1 / (1 + distance)), [nest, scope = scope_of(world, holder)] {
            Opened opened;
            LoadOptions options = nest->context->options;
            options.streaming = true;
            EntityLoader loader({}, options, opened.warnings, scope);
            opened.nest = open_nest(*nest, loader);
            return opened;
        });
    }
    if (!progress.job || !(waits || progress.job->is_done())) return false;
    const std::shared_ptr<Job<Opened>> job = std::exchange(progress.job, nullptr);
    try {
        Opened& opened = job->result();
        for (std::string& warning : opened.warnings) world.warn(std::move(warning));
        progress.opening.reset();
        progress.unannounced = new_models(world, *opened.nest.prefab);
        world.set_nest(holder, std::make_shared<const Nest>(std::move(opened.nest)));
    } catch (const Error& error) {
        world.warn(error.what());
        if (!world.has_placeholders) throw;
        return false;
    }
    return true;
}

bool NestStreamer::announce_models(World& world, Progress& progress) {
    for (; bytes_left_ > 0 && !progress.unannounced.empty(); progress.unannounced.pop_back()) {
        bytes_left_ -= upload_cost(*progress.unannounced.back());
        world.announce(progress.unannounced.back());
    }
    return progress.unannounced.empty() && bytes_left_ > 0;
}

bool NestStreamer::stream_in(World& world, uint holder, Progress& progress, double distance, bool waits) {
    if (world[holder].nest()->is_complete()) return true;
    if (!world[holder].nest()->prefab && !open(world, holder, progress, distance, waits)) return !progress.job;
    if (!waits && !announce_models(world, progress)) return false;
    progress.unannounced.clear();
    if (!progress.contents || !progress.contents->is_current(world)) progress.contents.emplace(world, holder);
    entities_left_ -= progress.contents->place(world, entities_left_);
    return world[holder].nest()->is_complete();
}

bool NestStreamer::stream_out(World& world, uint holder, Progress& progress) {
    progress.job.reset();
    progress.opening.reset();
    progress.unannounced.clear();
    if (!world[holder].nest()->prefab) return true;
    if (!progress.contents || !progress.contents->is_current(world)) progress.contents.emplace(world, holder);
    entities_left_ -= progress.contents->take_away(world, entities_left_);
    if (world[holder].nest()->placed > 0) return false;

    Nest nest = *world[holder].nest();
    std::shared_ptr<const Prefab> prefab = std::exchange(nest.prefab, nullptr);
    progress.contents.reset();
    world.set_nest(holder, std::make_shared<const Nest>(std::move(nest)));
    // Freeing a large prefab would take as long as a frame.
    disposals_.push_back(Job<bool>::start(0, [prefab = std::move(prefab)] { return true; }));
    return true;
}

uint NestStreamer::visit_holders(World& world, std::span<const dvec3> eyes, bool waits, bool& has_changed) {
    world.settle();
    std::vector<std::tuple<double, uint, uint>> holders;  // with its distance first, and its generation last
    for (const uint holder : world.nest_holders()) {
        if (!world[holder].nest()->stream) continue;
        const dvec3 position(world[holder].world_from_entity()[3]);
        double distance = infinity;
        for (const dvec3& eye : eyes) distance = std::min(distance, glm::distance(eye, position));
        holders.emplace_back(distance, holder, world.generation(holder));
    }
    std::ranges::stable_sort(holders, {}, [](const auto& holder) { return std::get<0>(holder); });

    uint pending = 0;
    for (const auto& [distance, holder, generation] : holders) {
        if (world.generation(holder) != generation) continue;
        const std::shared_ptr<const Nest> before = world[holder].extras->nest;
        const StreamEntry stream = before->stream.value_or(StreamEntry{});
        Progress& progress = by_holder_[holder];
        if (progress.generation != generation)
            progress = {.generation = generation, .is_wanted = before->prefab != nullptr};
        progress.is_wanted =
            !stream.distance || distance <= *stream.distance * (progress.is_wanted ? 1 + stream.hysteresis : 1);
        const bool is_done = progress.is_wanted ? stream_in(world, holder, progress, distance, waits)
                                                : stream_out(world, holder, progress);
        if (!is_done) ++pending;
        has_changed |= world[holder].extras->nest != before;
    }
    return pending;
}

uint NestStreamer::step(World& world, std::span<const dvec3> eyes, std::size_t budget, bool waits) {
    world.is_streaming = true;
    entities_left_ = waits ? std::numeric_limits<std::size_t>::max() : budget;
    bytes_left_ = std::min<std::int64_t>(bytes_left_, 0) + upload_bytes_per_step;
    std::erase_if(disposals_, [](const auto& task) { return task->is_done(); });
    std::erase_if(by_holder_, [&](const auto& entry) {
        const Nest* nest =
            world.generation(entry.first) == entry.second.generation ? world[entry.first].nest() : nullptr;
        return nest == nullptr || !nest->stream;
    });
    // What has just been placed may hold streamed scenes of its own.
    while (true) {
        bool has_changed = false;
        const uint pending = visit_holders(world, eyes, waits, has_changed);
        if (!waits || !has_changed) return std::max<uint>(pending, has_changed);
    }
}

}  // namespace oriel::scene
