#pragma once

#include "proxy/settings/effect_settings.h"
#include "render/particles/emitter_states.h"
#include "render/particles/particle_data.h"
#include "render/water/water.h"

namespace oriel {

/// The particles that some views see, lit and listed by tile. The default is none.
struct Particles {
    gpu::Buffer views;
    gpu::Buffer emitters;
    Queue sprites;
    gpu::Buffer shapes;
    gpu::Buffer tiles;
    uvec2 tiles_per_view{0};
    Queue entries;
    Queue sorted_tiles;  // see AllotTilesParameters
    Queue mixed_tiles;

    explicit operator bool() const { return bool(tiles); }
};

/// `proxies` are those of `views`. Particles that collide must have been advanced: see `collide_particles`.
Particles move_particles(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                         std::span<const ViewProxy> proxies, const EmitterStates& states, const Lights& lights,
                         const Waters& waters, const ParticleSettings& settings);

/// Blends them into `hdr`: those on one `side` of `layers`, as particle_data.h names the sides.
void draw_particles(gpu::Graph& graph, const ViewSet& views, const Visibility& visible, const Particles& particles,
                    const Waters& waters, const Layers& layers, uint side, const gpu::Image& hdr);

}  // namespace oriel
