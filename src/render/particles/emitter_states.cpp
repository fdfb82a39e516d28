#include "render/particles/emitter_states.h"

#include <algorithm>
#include <tuple>

#include "base/error.h"
#include "proxy/components/particles.h"
#include "render/particles/emitter_batches.h"

namespace oriel {
namespace {

/// A recorded path has about this many moments over a lifetime, at most.
constexpr double most_moments = 512;
/// In metres. Beyond this, floats would hold the positions of new particles too coarsely.
constexpr double farthest_from_anchor = 1024;
/// In metres.
constexpr double farthest_from_scatter_eye = 8;
/// In all the views that a still draws together.
constexpr std::uint64_t most_still_states = 1 << 26;

/// True if a particle of some number has the same slot and the same time of birth in both.
bool has_same_births(const ParticlesComponent& one, const ParticlesComponent& other) {
    const auto keys = [](const ParticlesComponent& emitter) {
        return std::tie(emitter.rate, emitter.start, emitter.bursts, emitter.seed, emitter.lifetime);
    };
    return keys(one) == keys(other) && state_slot_count(one) == state_slot_count(other);
}

bool has_same_motion(const ParticlesComponent& one, const ParticlesComponent& other) {
    const auto keys = [](const ParticlesComponent& emitter) {
        return std::tie(emitter.shape, emitter.extent, emitter.stop, emitter.speed, emitter.spread, emitter.gravity,
                        emitter.drag, emitter.wind, emitter.turbulence, emitter.turbulence_size,
                        emitter.inherit_velocity, emitter.past, emitter.collision);
    };
    return keys(one) == keys(other);
}

/// Adds a later moment, and drops those that no live particle needs.
void extend_path(std::vector<EmitterMoment>& path, const EmitterMoment& now, double lifetime) {
    if (const std::size_t count = path.size(); count >= 2) {
        const EmitterMoment& before = path[count - 2];
        const bool stands =
            before.world_from_entity == now.world_from_entity && path.back().world_from_entity == now.world_from_entity;
        if (stands || now.seconds - before.seconds < lifetime / most_moments) path.pop_back();
    }
    path.push_back(now);
    const auto alive = std::ranges::upper_bound(path, now.seconds - lifetime, {}, &EmitterMoment::seconds);
    if (alive != path.begin()) path.erase(path.begin(), alive - 1);
}

gpu::SharedBuffer make_states(gpu::Device& device, const ParticlesComponent& emitter) {
    return std::make_shared<gpu::BufferResource>(device, state_slot_count(emitter) * sizeof(ParticleState));
}

}  // namespace

bool has_colliding_particles(const EffectStore& effects, WorldId world) {
    return std::ranges::any_of(effects.of(world), [](const auto& entry) {
        const auto* emitter = entry.second.proxy.template get<ParticlesComponent>();
        return emitter != nullptr && emitter->collision;
    });
}

std::optional<double> EmitterStates::follow(EmitterState& state, const EffectStore::Held& held, double seconds) {
    const ParticlesComponent& emitter = *held.proxy.get<ParticlesComponent>();
    const ComponentProxy earlier = std::exchange(state.proxy, held.proxy);
    const auto* before = earlier.get<ParticlesComponent>();
    const EmitterMoment now{seconds, held.world_from_entity};
    const dvec3 position(held.world_from_entity[3]);
    const double elapsed = state.path.empty() ? -1 : seconds - state.path.back().seconds;

    // What changes while the clock stands is an edit, which shows at once.
    const bool has_jumped =
        elapsed < 0 || (elapsed == 0 && state.path.back().world_from_entity != now.world_from_entity);
    if (has_jumped) state.path.clear();
    if (has_jumped || elapsed > 0) extend_path(state.path, now, emitter.lifetime.y);

    const bool continues = emitter.collision && state.particles && !has_jumped && has_same_births(*before, emitter) &&
                           (elapsed > 0 || has_same_motion(*before, emitter)) &&
                           glm::distance(position, state.anchor) < farthest_from_anchor;
    if (continues) return elapsed;
    state.anchor = position;
    if (!emitter.collision) {
        state.particles.reset();
    } else if (!state.particles || state_slot_count(*before) != state_slot_count(emitter)) {
        state.particles = make_states(device_, emitter);
    }
    return std::nullopt;
}

std::vector<DueCollisions> EmitterStates::continue_frames(const GpuScene& scene, std::span<const ViewProxy> views,
                                                          bool rays_follow_views) {
    is_still_ = false;
    std::vector<DueCollisions> due;
    std::set<WorldId> seen;
    for (ViewProxy view : views) {
        if (!seen.insert(view.world).second) continue;
        World& world = worlds_[view.world];
        if (rays_follow_views || !world.scatter_eye ||
            glm::distance(*world.scatter_eye, view.eye) > farthest_from_scatter_eye) {
            world.scatter_eye = view.eye;
        }
        view.eye = *world.scatter_eye;

        std::map<Name, EmitterState> earlier = std::exchange(world.emitters, {});
        for (const auto& [place, held] : scene.effects().of(view.world)) {
            const auto* emitter = held.proxy.get<ParticlesComponent>();
            if (emitter == nullptr || !emitter->leaves_trail()) continue;
            const Name name(held.order, held.entity);
            world.emitters.insert(earlier.extract(name));
            EmitterState& state = world.emitters[name];
            const std::optional<double> behind = follow(state, held, scene.clocks().seconds(view.world));
            if (state.particles && behind != 0.0) due.push_back({held, state, view, behind});
        }
    }
    return due;
}

EmitterStates::StillKey EmitterStates::still_key(const ViewProxy& view, const EffectStore::Held& held) const {
    StillKey key{view.world, {held.order, held.entity}, view.cut, view.replica};
    if (still_scatters_.contains(view.world)) key.eye = {view.eye.x, view.eye.y, view.eye.z};
    return key;
}

std::vector<DueCollisions> EmitterStates::begin_still(const GpuScene& scene, std::span<const ViewProxy> views) {
    is_still_ = true;
    still_.clear();
    still_scatters_.clear();
    std::vector<DueCollisions> due;
    std::uint64_t slots = 0;
    for (const ViewProxy& view : views) {
        if (!has_colliding_particles(scene.effects(), view.world)) continue;
        if (scene.scatter().has_any(view.world)) still_scatters_.insert(view.world);
        for (const auto& [place, held] : scene.effects().of(view.world)) {
            const auto* emitter = held.proxy.get<ParticlesComponent>();
            if (emitter == nullptr || !emitter->collision) continue;
            const auto [entry, is_new] = still_.try_emplace(still_key(view, held));
            if (!is_new) continue;
            slots += state_slot_count(*emitter);
            if (slots > most_still_states && &view != views.data()) {
                fail_for_size("the views of a still have more than {} colliding particles in all; draw fewer at once",
                              most_still_states);
            }
            follow(entry->second, held, scene.clocks().seconds(view.world));
            due.push_back({held, entry->second, view, std::nullopt});
        }
    }
    return due;
}

const EmitterState* EmitterStates::find(const ViewProxy& view, const EffectStore::Held& held) const {
    const auto find_in = [](const auto& states, const auto& key) {
        const auto found = states.find(key);
        return found == states.end() ? nullptr : &found->second;
    };
    if (is_still_) return find_in(still_, still_key(view, held));
    const World* world = find_in(worlds_, view.world);
    return world == nullptr ? nullptr : find_in(world->emitters, Name(held.order, held.entity));
}

// The frame may have failed before its particles were cleared or advanced.
void EmitterStates::discard() {
    still_.clear();
    if (is_still_) return;
    for (auto& [id, world] : worlds_) {
        for (auto& [name, state] : world.emitters) state.particles.reset();
    }
}

}  // namespace oriel
