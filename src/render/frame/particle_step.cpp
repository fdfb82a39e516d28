#include "render/frame/particle_step.h"

#include "render/frame/sample_passes.h"
#include "render/frame/sample_queue.h"
#include "render/particles/collisions.h"

namespace oriel {

void step_particles(RendererState& state, const FrameRequest& request, std::span<const FrameGroup> groups,
                    FrameReport& report) {
    std::vector<ViewProxy> views;
    std::vector<ViewProxy> traced;
    for (const FrameGroup& group : groups) {
        if (group.has_only_surfaces) continue;
        // The shadows and the cached light of real-time frames have trees of their own.
        const bool has_rays = lighting_reach(request, group, state.lighting.lights()) == RayReach::everything;
        if ((has_rays && request.still) || path_samples(request, group) > 0) {
            traced.insert(traced.end(), group.views.begin(), group.views.end());
        }
        if (group.settings.particles.enabled && is_lit(drawn_outputs(request, group), group.settings)) {
            views.insert(views.end(), group.views.begin(), group.views.end());
        }
    }
    EmitterStates& emitters = state.emitters();
    const std::vector<DueCollisions> due = request.still
                                               ? emitters.begin_still(state.scene, views)
                                               : emitters.continue_frames(state.scene, views, !traced.empty());
    if (due.empty()) return;

    // An update drops the trees of the views that it is not given.
    for (const DueCollisions& each : due) traced.push_back(each.view);
    prepare_rays(state, traced, report);
    gpu::Graph graph(state.pool, state.schedule(true));
    graph.begin_stage("update");
    collide_particles(graph, state.scene.prepare(graph), state.scene.scatter(), state.rays(), due);
    add_timings(report, graph.execute());
    state.scene.sent();
}

}  // namespace oriel
