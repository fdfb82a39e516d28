#include "render/path/light_trees.h"

#include <cstring>
#include <set>

#include "asset/cook/bvh/mesh_bvh.h"
#include "gpu/pipelines.h"
#include "render/path/light_tree.h"
#include "shaders/measure_emitters.h"

namespace oriel {
namespace {

/// The emissive instances of a world are sampled from the simplest on, up to this many triangles. The light of the
/// rest is found only by the paths that happen to meet them.
constexpr std::uint64_t most_sampled_triangles = 1 << 20;

constexpr uint most_lagging_frames = 64;

Lamp make_lamp(const HeldLight& held) {
    const LightData& light = held.data;
    const bool is_sun = light.type == LightType::directional;
    Lamp lamp{.light = held.row};
    if (held.row.flags & light_of_environment) return lamp;
    if (light.type == LightType::rectangle) {
        lamp.half_width = held.right * (light.size.x / 2);
        lamp.half_height = glm::cross(held.row.backward, held.right) * (light.size.y / 2);
    } else {
        lamp.radius = is_sun ? 2 * std::pow(std::sin(light.angle_radians / 4), 2.0f) : light.radius;
    }
    if (!held.housing) return lamp;
    lamp.light.flags |= light_casts;
    lamp.has_housing = !held.housing->empty();
    if (lamp.has_housing) {
        lamp.housing_low = held.housing->min;
        lamp.housing_high = held.housing->max;
    }
    return lamp;
}

LightNode leaf_of(const HeldLight& held, const dvec3& anchor) {
    const Lamp lamp = make_lamp(held);
    const LightData& light = held.data;
    const vec3 center = held.position - anchor;
    const float size = lamp.radius + glm::length(lamp.half_width + lamp.half_height);
    const vec3 color = held.row.intensity;
    const bool is_spot = light.type == LightType::spot;
    return {.center = center,
            .radius = size + 1e-6f * glm::length(center),
            .axis = -held.row.backward,
            .spread_cosine = is_spot                          ? std::cos(light.outer_cone_radians)
                             : light.type == LightType::point ? -1.0f
                                                              : 1.0f,
            .intensity = std::max({color.r, color.g, color.b}),
            .falloff_cosine = is_spot ? 0.999f : 0,
            .range = light.range > 0 ? light.range : unlimited_distance,
            .flags = node_is_lamp | (size > 0 ? node_has_shapes : 0),
            .item = held.index};
}

LightNode leaf_of(const EmitterKey& key, const MeasuredEmitter& emitter) {
    const bool is_two_sided = emitter.normal == vec3(0);
    return {.center = emitter.center,
            .radius = emitter.radius + 1e-6f * glm::length(emitter.center),
            .axis = is_two_sided ? vec3(0, 1, 0) : emitter.normal,
            .spread_cosine = is_two_sided ? -1.0f : 1.0f,
            .intensity = emitter.intensity,
            .range = unlimited_distance,
            .flags = node_is_triangle,
            .item = key.instance,
            .reference = key.reference};
}

bool shines(const LightNode& leaf) {
    return leaf.intensity > 0 && leaf.intensity < 1e30f && leaf.radius < 1e18f;
}

std::vector<LightNode> leaves_of(const WorldLights& lights, const dvec3& anchor) {
    std::vector<LightNode> leaves;
    for (const HeldLight* held : lights.ordered) {
        if (held->data.type != LightType::directional) leaves.push_back(leaf_of(*held, anchor));
    }
    std::erase_if(leaves, std::not_fn(shines));
    return leaves;
}

std::vector<EmitterKey> keys_of(const std::vector<LightNode>& nodes) {
    std::vector<EmitterKey> keys;
    for (uint index = 0; index < nodes.size(); ++index) {
        if (nodes[index].flags & node_is_triangle) keys.push_back({nodes[index].item, nodes[index].reference, index});
    }
    std::ranges::sort(keys, {}, [](const EmitterKey& key) { return std::pair(key.instance, key.reference); });
    return keys;
}

gpu::Kernel measuring_kernel(const SceneHandles& scene) {
    return {scene.with_graphs(shaders::measure_emitters, GraphCode::all),
            shaders::MeasureEmittersConstants{.scene_features = scene.features()}};
}

}  // namespace

void LightTrees::prepare(const SceneHandles& scene, gpu::Preparation& preparation) const {
    if (std::ranges::none_of(trees_, [](const auto& entry) { return entry.second.may_emit; })) return;
    const gpu::Program program = measuring_kernel(scene);
    pool_.device().pipelines().prepare({&program, 1}, preparation);
}

LightTrees::Key LightTrees::key_of(const ViewProxy& view) const {
    const bool has_emitters = scene_.replicas != nullptr && !scene_.replicas->emitters[view.replica].empty();
    return {view.lighting(), has_emitters ? view.replica : no_replica};
}

void LightTrees::commit(const FrameInfo&) {
    discard();
    for (auto& [key, tree] : trees_) ++tree.frames;
    uploader_.flush();
}

void LightTrees::discard() {
    std::erase_if(trees_, [](const auto& entry) { return entry.first.second != no_replica; });
}

void LightTrees::forget(WorldId world) {
    trees_.erase({world, no_replica});
}

bool LightTrees::is_current(const Key& key, const Revision& now, bool may_lag) const {
    const auto found = trees_.find(key);
    if (found == trees_.end() || (found->second.is_refitted && !may_lag)) return false;
    const bool lags = may_lag && found->second.frames < most_lagging_frames;
    if (found->second.varies && !lags) return false;
    Revision then = found->second.revision;
    if (lags) then.anchor = now.anchor;
    if (!found->second.may_emit || lags) {
        then.instances.changed_cells = now.instances.changed_cells;
        then.time = now.time;
    }
    return then == now;
}

void LightTrees::list_emitters(Job& job, uint anchor, std::vector<EmitterKey>& triangles) {
    InstanceStore& instances = scene_.instances();
    std::vector<InstanceStore::Shown> emitters = instances.shown_in(job.world, 0);
    std::erase_if(emitters, [&](const InstanceStore::Shown& each) {
        const Materials::Entry& material = scene_.materials()[each.material];
        job.tree.varies |= material.emission_varies;
        const bool glows = (each.flags & instance_tinted) && instances.tints[each.slot].emission != vec3(0);
        return (!material.emits && !glows) || master_in(each.flags) == terrain_master;
    });
    if (const uint replica = job.key.second; replica != no_replica) {
        for (const auto& [instance, mesh] : scene_.replicas->emitters[replica]) emitters.push_back({instance, mesh});
    }
    // Instances of one size are all sampled or all left out, so that the choice owes nothing to their slots.
    std::map<std::uint64_t, std::uint64_t> totals;
    const auto size_of = [&](const InstanceStore::Shown& each) { return scene_.meshes()[each.mesh].triangle_count; };
    for (const InstanceStore::Shown& each : emitters) totals[size_of(each)] += size_of(each);
    std::uint64_t sum = 0;
    for (auto& [size, total] : totals) total = sum += total;

    job.tree.may_emit = !emitters.empty();
    job.first = triangles.size();
    for (const InstanceStore::Shown& each : emitters) {
        if (totals[size_of(each)] > most_sampled_triangles) continue;
        for_each_source_triangle(*scene_.meshes()[each.mesh].cooked, [&](uint reference, const std::array<vec3, 3>&) {
            triangles.push_back({each.slot, reference, anchor});
        });
    }
    job.count = triangles.size() - job.first;
}

gpu::Download LightTrees::measure(const std::vector<EmitterKey>& triangles, const std::vector<ViewRow>& anchors,
                                  gpu::Schedule schedule) {
    gpu::Graph graph(pool_, schedule);
    const SceneHandles scene = scene_.prepare(graph);
    const auto count = uint(triangles.size());
    const gpu::Graph::Staged list = graph.stage(std::span(triangles).size_bytes());
    std::memcpy(list.bytes.data(), triangles.data(), list.bytes.size());
    const gpu::Buffer measured = graph.create_buffer("emitters", std::uint64_t{count} * sizeof(MeasuredEmitter));
    graph.compute("paths.emitters", measuring_kernel(scene), bvh_groups(count),
                  [=, keys = list.buffer, rows = graph.upload("rays.anchors", anchors)](gpu::Pass& pass) {
                      return MeasureEmittersParameters{scene.read(pass), pass.read(rows), pass.read(keys),
                                                       pass.write(measured), count};
                  });
    gpu::Download result = graph.download("paths.emitters.read", measured);
    graph.execute();
    scene_.sent();
    return result;
}

void LightTrees::build(Job& job, std::span<const EmitterKey> triangles, std::span<const MeasuredEmitter> measured) {
    Tree& tree = job.tree;
    const WorldLights& lights = lights_.of(job.key.first);
    std::vector<LightNode> leaves = leaves_of(lights, tree.revision.anchor);
    for (std::size_t index = 0; index < triangles.size(); ++index) {
        if (const LightNode leaf = leaf_of(triangles[index], measured[index]); shines(leaf)) leaves.push_back(leaf);
    }
    tree.nodes = build_light_tree(std::move(leaves));
    tree.emitters = keys_of(tree.nodes);
    for (uint index = 0; index < tree.nodes.size(); ++index) {
        if (tree.nodes[index].flags & node_is_lamp) tree.lamp_nodes[lights.ordered[tree.nodes[index].item]] = index;
    }
    upload(tree, lights);
}

bool LightTrees::refit(const Key& key, Revision now) {
    const auto found = trees_.find(key);
    if (found == trees_.end() || found->second.frames >= most_lagging_frames) return false;
    Tree& tree = found->second;
    now.lights = tree.revision.lights;
    if (!is_current(key, now, true)) return false;
    const WorldLights& lights = lights_.of(key.first);
    const std::vector<LightNode> leaves = leaves_of(lights, tree.revision.anchor);
    const auto has_node = [&](const LightNode& leaf) { return tree.lamp_nodes.contains(lights.ordered[leaf.item]); };
    if (leaves.size() != tree.lamp_nodes.size() || !std::ranges::all_of(leaves, has_node)) return false;

    for (LightNode leaf : leaves) {
        LightNode& node = tree.nodes[tree.lamp_nodes.at(lights.ordered[leaf.item])];
        leaf.parent = node.parent;
        node = leaf;
    }
    refit_light_tree(tree.nodes);
    tree.revision.lights = lights.revision;
    tree.is_refitted = true;
    upload(tree, lights);
    return true;
}

void LightTrees::upload(Tree& tree, const WorldLights& lights) {
    tree.row = {.node_count = uint(tree.nodes.size()), .emitter_count = uint(tree.emitters.size())};
    tree.kinds = {.lamps = !tree.nodes.empty(), .emitters = !tree.emitters.empty()};
    std::vector<Lamp> lamps;
    for (const HeldLight* held : lights.ordered) {
        const Lamp& lamp = lamps.emplace_back(make_lamp(*held));
        const bool is_sun = held->data.type == LightType::directional;
        tree.row.sun_count += is_sun;
        tree.kinds.housings |= lamp.has_housing != 0;
        tree.kinds.shapes |= lamp.radius > 0 || held->data.type == LightType::rectangle;
        tree.kinds.suns |= is_sun && lamp.light.intensity != vec3(0);
    }

    const std::array runs = {std::pair(std::as_bytes(std::span(lamps)), &tree.row.lamps),
                             std::pair(std::as_bytes(std::span(tree.nodes)), &tree.row.nodes),
                             std::pair(std::as_bytes(std::span(tree.emitters)), &tree.row.emitters)};
    std::uint64_t bytes = sizeof(Lamp);  // so that no list ends where the buffer does
    for (const auto& [run, address] : runs) bytes += run.size();
    tree.memory = std::make_shared<gpu::BufferResource>(pool_.device(), bytes);
    std::uint64_t offset = 0;
    for (const auto& [run, address] : runs) {
        address->value = tree.memory->address().value + offset;
        if (!run.empty()) uploader_.upload(tree.memory, offset, run);
        offset += run.size();
    }
}

void LightTrees::update(std::span<const ViewProxy> views, gpu::Schedule schedule, bool may_lag) {
    std::vector<Job> jobs;
    std::vector<ViewRow> anchors;
    std::vector<EmitterKey> triangles;
    std::set<Key> seen;
    for (const ViewProxy& view : views) {
        const Key key = key_of(view);
        if (!seen.insert(key).second) continue;
        // The anchor must follow from the world alone, since the lights' order follows from their places.
        const WorldLights& lights = lights_.of(view.lighting());
        const dvec3 anchor = anchor_within(view.world_bounds);
        const Revision now{lights.revision, scene_.instances().revision(view.world), scene_.materials().revision(),
                           anchor, scene_.clocks().now(view.world)};
        if (is_current(key, now, may_lag) || (may_lag && refit(key, now))) continue;
        list_emitters(jobs.emplace_back(view.world, key, Tree{.revision = now}), uint(anchors.size()), triangles);
        anchors.push_back(anchor_row(anchor, now.time));
    }
    const gpu::Download measured = triangles.empty() ? gpu::Download{} : measure(triangles, anchors, schedule);
    for (Job& job : jobs) {
        build(job, std::span(triangles).subspan(job.first, job.count),
              measured ? measured.read<MeasuredEmitter>().subspan(job.first, job.count)
                       : std::span<const MeasuredEmitter>());
    }
    uploader_.flush();
    for (Job& job : jobs) trees_[job.key] = std::move(job.tree);
}

ViewLightTables LightTrees::declare(gpu::Graph& graph, std::span<const ViewProxy> views) const {
    std::vector<ViewLights> rows;
    LightKinds all;
    for (const ViewProxy& view : views) {
        const Tree& tree = trees_.at(key_of(view));
        rows.emplace_back(tree.row).anchor = tree.revision.anchor - view.eye;
        const auto [suns, lamps, emitters, shapes, housings] = tree.kinds;
        all = {all.suns || suns, all.lamps || lamps, all.emitters || emitters, all.shapes || shapes,
               all.housings || housings};
    }
    return {graph.upload("paths.lights", rows), all};
}

}  // namespace oriel
