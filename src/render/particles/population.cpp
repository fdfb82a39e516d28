#include "render/particles/population.h"

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <ranges>

#include "asset/model/animation.h"

#include "base/error.h"
#include "proxy/components/particles.h"
#include "render/particles/emitter_batches.h"

namespace oriel {
namespace {

/// In all views of a frame together.
constexpr std::uint64_t max_moved_particles = 1u << 30;

Emitter make_row(const EffectStore::Held& held, double seconds) {
    const ParticlesComponent& emitter = *held.proxy.get<ParticlesComponent>();
    Emitter row{.acceleration = emitter.gravity + emitter.drag * emitter.wind,
                .drag = emitter.drag,
                .color = emitter.color,
                .lifetime = emitter.lifetime,
                .speed = emitter.speed,
                .size = emitter.size,
                .frames = emitter.frames,
                .shape = uint(emitter.shape),
                .spread = glm::radians(emitter.spread),
                .turbulence = emitter.turbulence,
                .turbulence_size = emitter.turbulence_size,
                .beat = float(glm::fract(seconds / eddy_beat_seconds)),
                .intensity = emitter.intensity,
                .stage_count = uint(emitter.life.size()),
                .lit_layers = emitter.lit ? held.visibility_layers : 0,
                .additive = emitter.blending == ParticleBlending::additive,
                .image = held.image ? held.image->sampled_index() : no_particle_texture,
                .softness = emitter.softness,
                .raggedness = emitter.raggedness,
                .depth_fade = emitter.depth_fade,
                .turn = glm::radians(emitter.turn),
                .spin = glm::radians(emitter.spin),
                .stretch = emitter.stretch,
                .inherit_velocity = emitter.inherit_velocity};
    for (int axis = 0; axis < 3; ++axis) {
        const dvec3 side(held.world_from_entity[axis]);
        row.shape_axes[axis] = side * (emitter.extent[axis] / 2.0);
        row.axes[axis] = side / std::max(glm::length(side), 1e-30);
    }
    return row;
}

/// Appends an emitter's present pose, and then the earlier ones that its live particles were born between.
void add_poses(const EffectStore::Held& held, const EmitterState* state, double seconds, const dvec3& origin,
               std::vector<PastPose>& poses) {
    const ParticlesComponent& emitter = *held.proxy.get<ParticlesComponent>();
    const auto add = [&](float age, const dmat4& world_from_entity) {
        PastPose pose{.offset = dvec3(world_from_entity[3]) - origin, .age = age};
        for (int axis = 0; axis < 3; ++axis) {
            const dvec3 side(world_from_entity[axis]);
            pose.axes[axis] = side / std::max(glm::length(side), 1e-30);
            pose.half_extent[axis] = float(glm::length(side) * emitter.extent[axis] / 2);
        }
        poses.push_back(pose);
    };
    const auto is_needed = [&](double then) {
        return float(seconds - then) > poses.back().age && poses.back().age < emitter.lifetime.y;
    };
    add(0, held.world_from_entity);
    std::vector<EmitterPose> past = emitter.past;
    std::ranges::stable_sort(past, std::greater(), &EmitterPose::time);
    for (const EmitterPose& pose : past) {
        if (is_needed(pose.time))
            add(float(seconds - pose.time), NodeTrs{pose.position, pose.rotation, pose.scale}.matrix());
    }
    if (!emitter.past.empty() || state == nullptr) return;
    for (const auto& [then, world_from_entity] : std::views::reverse(state->path)) {
        if (is_needed(then)) add(float(seconds - then), world_from_entity);
    }
}

}  // namespace

void Population::add(const EffectStore::Held& held, const EmitterState* state, double seconds, uint view,
                     const dvec3& eye) {
    const ParticlesComponent& emitter = *held.proxy.get<ParticlesComponent>();
    const std::vector<EmitterBatch> live = live_batches(emitter, seconds);
    if (live.empty()) return;
    for (EmitterBatch batch : live) {
        batch.emitter = uint(emitters.size());
        batch.first_group = groups;
        groups += divide_up(batch.count, group_size_);
        particles += batch.count;
        batches.push_back(batch);
    }
    if (std::uint64_t{groups} * group_size_ > max_moved_particles) {
        fail_for_size("the views of a frame have more than {} particles in all; draw fewer at once",
                      max_moved_particles);
    }
    const dvec3 origin = state != nullptr ? state->anchor : dvec3(held.world_from_entity[3]);
    Emitter& row = emitters.emplace_back(make_row(held, seconds));
    row.origin = origin - eye;
    row.view = view;
    row.first_stage = uint(stages.size());
    for (const auto& [at, size, color] : emitter.life) stages.push_back({color, at, size});
    any_lit |= emitter.lit;
    if (!emitter.leaves_trail()) return;

    const auto [run, is_new] = pose_runs_.try_emplace(&held, uint(poses.size()), 0);
    if (is_new) {
        add_poses(held, state, seconds, origin, poses);
        run->second.y = uint(poses.size()) - run->second.x;
    }
    row.first_pose = run->second.x;
    row.pose_count = run->second.y;
    if (state != nullptr && state->particles) row.states = (*states.insert(state->particles).first)->address();
}

PopulationTables Population::upload(gpu::Graph& graph) {
    // A loop's idle turn on lavapipe reads past the rows in use.
    stages.resize(stages.size() + 2);
    poses.resize(poses.size() + 2);
    PopulationTables tables{graph.upload("particles.emitters", emitters), graph.upload("particles.stages", stages),
                            graph.upload("particles.poses", poses), graph.upload("particles.batches", batches),
                            uint(batches.size())};
    for (const gpu::SharedBuffer& buffer : states) tables.states.push_back(graph.import(buffer));
    return tables;
}

gpu::Groups in_rows(uint groups) {
    return {{std::min(groups, groups_per_row), divide_up(groups, groups_per_row), 1}};
}

}  // namespace oriel
