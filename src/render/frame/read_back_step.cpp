#include "render/frame/read_back_step.h"

#include "base/error.h"
#include "render/frame/sample_passes.h"
#include "render/frame/vantage.h"

namespace oriel {
namespace {

/// How the views of a step are drawn. Those of one replica stand for all.
struct StepKind {
    StepKind(RendererState& renderer, const StepRequest& request) {
        const ReplicaViews views(request, {0, 1, request.plan->outputs}, 1);
        const FrameRequest batch = views.request();
        const FrameGroup group = std::move(group_views(batch, &renderer.scene).front());
        const RenderSettings& settings = group.settings;
        has_only_surfaces = group.has_only_surfaces;
        has_sensor = has_vantages(batch, group) || needs_sensor(batch, group);
        has_paths = path_samples(batch, group) > 0;
        has_shadow_rays = traces_shadows(batch, group, renderer.lighting.lights());
        has_cache = caches_light(batch, group);
        const bool is_direct = is_lit(batch.outputs, settings) && !has_paths;
        has_maps = is_direct && settings.shadows.enabled && !has_shadow_rays;
        has_probes =
            is_direct && !has_cache && settings.probes.enabled && !renderer.lighting.probes().of(request.world).empty();
    }

    bool has_only_surfaces = false;
    bool has_sensor = false;
    bool has_paths = false;
    bool has_shadow_rays = false;
    bool has_cache = false;
    bool has_maps = false;
    bool has_probes = false;
};

/// While it lives, each replica's lights and environment are those of a world of its own, if they differ at all.
class LightingWorlds {
public:
    explicit LightingWorlds(RendererState& renderer)
        : renderer_(renderer), first_(uint(renderer.lighting.first_free_id())) {}
    ~LightingWorlds() {  // NOLINT(bugprone-exception-escape): removing a world only frees memory
        for (uint replica = 0; replica < count_; ++replica) {
            renderer_.lighting.apply(command::RemoveWorld{WorldId(first_ + replica)});
            renderer_.caches.tell(&Persistent::forget, WorldId(first_ + replica));
        }
        renderer_.lighting.drop_unused_maps();
    }
    LightingWorlds(const LightingWorlds&) = delete;
    LightingWorlds& operator=(const LightingWorlds&) = delete;

    void set_all(const Replicas& replicas, const StepRequest& request, const ReplicaLighting::Downloads& placed) {
        Lighting& lighting = renderer_.lighting;
        for (uint replica = 0; replica < replicas.plan().replica_count; ++replica) {
            count_ = std::max(count_, replica + 1);
            const WorldLights& shared = lighting.lights().of(request.world);
            for (const Command& command :
                 replicas.lighting().describe(placed, *request.layout, shared, replica, WorldId(first_ + replica))) {
                lighting.apply(command);
            }
        }
    }

    std::optional<WorldId> of(uint replica) const {
        return replica < count_ ? std::optional(WorldId(first_ + replica)) : std::nullopt;
    }

private:
    RendererState& renderer_;
    uint first_;
    uint count_ = 0;
};

void list_emitters(ReplicaBuffers& own, std::span<const ReplicaBox> boxes) {
    own.emitters.assign(boxes.size() / own.instance_count, {});
    for (uint index = 0; index < boxes.size(); ++index) {
        if (boxes[index].emitting_mesh == no_choice) continue;
        own.emitters[index / own.instance_count].push_back(
            {own.first_instance + index, MeshId(boxes[index].emitting_mesh)});
    }
}

/// Has a view drawn as the pinhole picture from which its own is taken. `last` is used again if it fits.
void add_distortion(const LensShape& shape, ViewProxy& view, ViewExtras& extras, std::optional<LensDistortion>& last) {
    if (!last || last->edges != edges_of(view)) last = plan_distortion(view, shape);
    if (extras.previous) last->previous_edges = edges_of(*extras.previous);
    extras.distortion = std::make_shared<const LensDistortion>(*last);
    view = source_view(view, *last);
    if (extras.previous) extras.previous = source_view(*extras.previous, *last);
}

ReplicaViews placed_views(const Replicas& replicas, const StepRequest& request, const ReplicaPlan::Group& group,
                          const Replicas::Downloads& placed, const LightingWorlds& lighting) {
    const ReplicaPlan& plan = replicas.plan();
    ReplicaViews all(request, group, plan.replica_count);
    std::vector<std::optional<LensDistortion>> distortions(group.count);
    for (std::size_t index = 0; index < all.views.size(); ++index) {
        ViewProxy& view = all.views[index];
        const std::size_t camera = group.first + index % group.count;
        const auto moments = placed.cameras.read<PlacedCamera>().subspan((view.replica * plan.cameras.size() + camera) *
                                                                         replicas.moments());
        const ReplicaBox& own = placed.bounds.read<ReplicaBox>()[view.replica];
        view.own_lighting = lighting.of(view.replica);
        view.world_bounds = request.layout->shared_bounds;
        if (own.low.x <= own.high.x)
            view.world_bounds.add({plan.anchor + dvec3(own.low), plan.anchor + dvec3(own.high)});
        if (replicas.moments() > 1) all.extras[index].previous = view_of(moments[1], view);
        view = view_of(moments[0], view);
        if (const std::optional<LensShape>& shape = plan.cameras[camera].distortion)
            add_distortion(*shape, view, all.extras[index], distortions[index % group.count]);
    }
    return all;
}

void add_report(FrameReport& sum, const FrameReport& part) {
    for (const PassTiming& pass : part.passes) {
        const auto known = std::ranges::find(sum.passes, pass.name, &PassTiming::name);
        (known != sum.passes.end() ? *known : sum.passes.emplace_back(pass.name, pass.stage)).gpu_ms += pass.gpu_ms;
    }
    sum.gpu_ms += part.gpu_ms;
    sum.gpu_memory_bytes = std::max(sum.gpu_memory_bytes, part.gpu_memory_bytes);
    sum.triangles_rasterized += part.triangles_rasterized;
    sum.dispatches += part.dispatches;
    sum.redraws += part.redraws;
}

}  // namespace

bool needs_read_back(RendererState& renderer, const StepRequest& request) {
    const StepKind kind(renderer, request);
    // The trees of lights are built on the host.
    const bool has_own_lights = !request.layout->lights.empty();
    return !kind.has_only_surfaces || kind.has_sensor || kind.has_paths ||
           (kind.has_cache && (has_own_lights || request.layout->varies_environment)) || kind.has_maps ||
           kind.has_probes || std::ranges::any_of(request.plan->cameras, [](const ReplicaCamera& camera) {
               return camera.distortion.has_value();
           });
}

FrameReport draw_read_back(RendererState& renderer, Replicas& replicas, const StepRequest& request,
                           std::span<const BatchBlocks> blocks, const DrawBatch& draw) {
    const ReplicaPlan& plan = replicas.plan();
    const StepKind kind(renderer, request);
    const bool has_collisions = has_colliding_particles(renderer.scene.effects(), request.world);
    const bool with_trees = kind.has_paths || kind.has_shadow_rays || kind.has_cache || has_collisions;

    FrameReport report;
    std::optional<ShownReplicas> shown;
    LightingWorlds lighting(renderer);
    const auto place_at = [&](const Interval& interval) {
        shown.reset();
        replicas.arrange(renderer, request, with_trees);
        const bool has_own_lighting = replicas.lighting().tables() != nullptr;
        if (kind.has_probes && has_own_lighting) {
            fail(
                "all worlds share their reflection probes, so their lights and environments cannot differ; set "
                "probes.enabled=false, or lighting.mode=paths");
        }
        ReplicaBuffers* own = replicas.instances().buffers();
        shown.emplace(renderer, *request.layout, own, nullptr, ShadowShortcuts{});
        gpu::Graph graph(renderer.pool, renderer.schedule(plan.style.settings.debug.time_passes));
        Replicas::Downloads placed = replicas.place(graph, renderer, *request.layout, true, interval);
        add_timings(report, graph.execute());
        renderer.scene.sent();
        if (own != nullptr) list_emitters(*own, placed.boxes.read<ReplicaBox>());
        if (has_own_lighting) lighting.set_all(replicas, request, placed.lighting);
        return placed;
    };
    const Replicas::Downloads placed = place_at({});
    const StepCounts counts = placed.counts.read<StepCounts>()[0];
    report.invalid_poses = counts.invalid_poses;
    report.refused_values = counts.refused_values;

    // The next graph may reuse the memory of the downloads.
    std::vector<ReplicaViews> views;
    views.reserve(plan.groups.size());
    for (const ReplicaPlan::Group& group : plan.groups)
        views.push_back(placed_views(replicas, request, group, placed, lighting));
    for (std::size_t group = 0; group < plan.groups.size(); ++group) {
        FrameRequest batch = views[group].request();
        batch.motion = &request.motion;
        batch.on_interval = place_at;
        batch.step_number = request.number;
        batch.batch = BatchRequest{plan.working_bytes, blocks[group]};
        add_report(report, draw(batch));
    }
    return report;
}

}  // namespace oriel
