#include "render/frame/recorded_step.h"

#include "base/error.h"
#include "render/frame/batch_split.h"
#include "render/frame/sample_queue.h"
#include "render/ray/sun_map.h"

namespace oriel {
namespace {

/// The lamps that cast shadows, unless the rays of some light cannot be deferred. A pixel needs its neighbours to find
/// the penumbra of a lamp with a size, and a replica's own sun has no map.
std::optional<uint> count_deferred_lamps(const WorldLights& shared, const ReplicaLayout& layout) {
    uint count = 0;
    for (const HeldLight* light : shared.ordered) {
        const PunctualLight& row = light->row;
        if ((row.flags & light_directional) || !(row.flags & (light_casts | light_of_model))) continue;
        if (row.radius > 0) return std::nullopt;
        ++count;
    }
    for (const ReplicaLayout::Light& own : layout.lights) {
        if (!own.light.casts_shadows && !own.housing) continue;
        const bool is_lamp = own.light.type == LightType::point || own.light.type == LightType::spot;
        if (!is_lamp || own.light.radius > 0) return std::nullopt;
        ++count;
    }
    return count <= most_deferred_lamps ? std::optional(count) : std::nullopt;
}

}  // namespace

RecordedStep::RecordedStep(gpu::Device& device, const ReplicaPlan& plan) : pool_(device) {
    for (const ReplicaPlan::Group& group : plan.groups) addresses_.emplace_back(device, group.outputs);
}

void RecordedStep::point_at(gpu::Graph& graph, std::span<const PerOutput<gpu::SharedBuffer>> arrays) {
    for (std::size_t group = 0; group < arrays.size(); ++group) addresses_[group].point_at(graph, arrays[group]);
}

RecordedStep::Source RecordedStep::source_of(RendererState& renderer, const StepRequest& request) {
    return {request.layout, renderer.epoch, renderer.rays().revision(), renderer.capacities().costly_shrinkings};
}

bool RecordedStep::is_current(RendererState& renderer, const StepRequest& request) const {
    return source_ == source_of(renderer, request) && placement_->is_current() &&
           std::ranges::all_of(submissions_, &Submission::can_repeat);
}

void RecordedStep::record_group(RendererState& renderer, const Replicas& replicas, const StepRequest& request,
                                std::size_t group) {
    const ReplicaPlan& plan = replicas.plan();
    const ReplicaViews views(request, plan.groups[group], plan.replica_count);
    const FrameRequest batch = views.request();
    const DeviceCameras cameras = replicas.cameras_of(plan.groups[group]);
    const SubmissionOptions options{.addresses = &addresses_[group], .cameras = &cameras, .replay_pool = &pool_};
    // The views have one size and one style.
    const FrameGroup all = std::move(group_views(batch, &renderer.scene).front());
    const std::vector<SamplePass> samples = plan_sample_passes(batch, all);
    const auto color_samples = uint(std::ranges::count_if(samples, &OutputSet::has_color, &SamplePass::drawn));

    // The parts take turns with the sums.
    Accumulation accumulation{.sample_count = std::max(color_samples, 1u)};
    const std::size_t at_once =
        std::min(views_at_once(all, batch, renderer.scene, pool_.device().adapter().info), most_views_);
    largest_part_ = std::max(largest_part_, at_once);
    for (std::size_t first = 0; first < all.views.size(); first += at_once) {
        const FrameGroup part = part_of(all, first, std::min(at_once, all.views.size() - first));
        accumulation.noise_index = accumulation.samples_taken = 0;
        accumulation.exposures.reset();
        for (const SamplePass& sample : samples) {
            const GroupPass pass{part, sample, accumulation, renderer.caches.get<ShadowAtlas>()};
            submissions_.emplace_back(renderer, batch, std::span(&pass, 1), options);
            if (sample.drawn.has_color()) accumulation.noise_index = ++accumulation.samples_taken;
        }
    }
}

void RecordedStep::update_shortcuts(RendererState& renderer, const Replicas& replicas, const StepRequest& request,
                                    const ViewProxy& view) {
    Source source{request.layout, 0, renderer.rays().revision()};
    if (source == shortcuts_source_) return;
    shortcuts_ = {};
    // A map costs about as much as the shadow rays of one step.
    constexpr uint least_side = 256;
    constexpr uint most_side = 4096;
    std::uint64_t pixels = 0;
    for (const ReplicaPlan::Group& group : request.plan->groups)
        pixels += group.beams ? 0 : request.plan->pixel_count(group);
    const uint side = std::min(std::bit_floor(uint(std::sqrt(double(pixels)))), most_side);
    const WorldLights& lights = renderer.lighting.lights().of(request.world);
    std::vector<PunctualLight> suns;
    for (const HeldLight* sun : lights.casting_suns) {
        if (suns.size() < most_mapped_suns) suns.push_back(sun->row);
    }
    const Box& bounds = request.layout->shared_bounds;
    // Each view has its own choice of scatter.
    const bool is_at_rest = !request.layout->is_animated && !renderer.scene.scatter().has_any(request.world);
    if (side >= least_side && is_at_rest && !bounds.empty() && bounds.min != bounds.max) {
        if (!suns.empty()) {
            shortcuts_ = trace_sun_maps(renderer.pool, renderer.schedule(false), renderer.scene, renderer.rays(), view,
                                        bounds, suns, side);
        }
        shortcuts_.bounds = bounds;
        const std::optional<uint> lamps = count_deferred_lamps(lights, *request.layout);
        shortcuts_.is_complete =
            lamps && suns.size() == lights.casting_suns.size() && !replicas.lighting().has_own_suns();
        shortcuts_.deferred_lamps = shortcuts_.is_complete ? lamps.value_or(0) : 0;
    }
    shortcuts_source_ = std::move(source);
}

void RecordedStep::record(RendererState& renderer, Replicas& replicas, const StepRequest& request) {
    const ReplicaPlan& plan = replicas.plan();
    source_.reset();
    submissions_.clear();
    placement_.reset();
    largest_part_ = 0;

    const ReplicaViews first(request, {0, uint(plan.cameras.size()), plan.outputs}, 1);
    const FrameRequest batch = first.request();
    const FrameGroup group = std::move(group_views(batch).front());
    const bool has_rays = traces_shadows(batch, group, renderer.lighting.lights());
    FrameReport unreported;
    prepare_lighting(renderer, batch, {&group, 1}, unreported);
    if (plan.has_lidars()) prepare_rays(renderer, first.views, unreported);
    replicas.arrange(renderer, request, has_rays || caches_light(batch, group));
    if (ReplicaBuffers* own = replicas.instances().buffers()) own->emitters.assign(plan.replica_count, {});

    if (has_rays) update_shortcuts(renderer, replicas, request, first.views.front());
    const ShownReplicas shown(renderer, *request.layout, replicas.instances().buffers(), replicas.lighting().tables(),
                              shortcuts_);
    gpu::Graph graph(pool_, renderer.schedule(plan.style.settings.debug.time_passes));
    counts_ = replicas.place(graph, renderer, *request.layout, false).counts;
    placement_ = graph.record();
    placement_flight_ = placement_->submit();
    renderer.scene.sent();
    for (std::size_t index = 0; index < plan.groups.size(); ++index) record_group(renderer, replicas, request, index);
    pool_.trim();
    source_ = source_of(renderer, request);
}

void RecordedStep::repeat() {
    placement_flight_ = placement_->submit();
    for (Submission& submission : submissions_) submission.repeat();
}

bool RecordedStep::is_whole(RendererState& renderer) const {
    return std::ranges::all_of(submissions_,
                               [&](const Submission& submission) { return submission.is_whole(renderer); });
}

bool RecordedStep::split_further() {
    most_views_ = (largest_part_ + 1) / 2;
    source_.reset();
    return largest_part_ > 1;
}

FrameReport RecordedStep::collect(RendererState& renderer) {
    RenderedFrame frame;
    FrameReport& report = frame.report;
    pool_.device().timeline().wait(placement_flight_.ticket);
    add_timings(report, placement_flight_.report());
    uint dispatches = report.dispatches;
    std::uint64_t triangles = 0;
    for (Submission& submission : submissions_) {
        if (!submission.collect(renderer, frame)) source_.reset();
        dispatches += report.dispatches;
        triangles += report.triangles_rasterized;
    }
    report.dispatches = dispatches;
    report.triangles_rasterized = triangles;
    report.invalid_poses = counts_.read<StepCounts>()[0].invalid_poses;
    report.refused_values = counts_.read<StepCounts>()[0].refused_values;
    return std::move(frame.report);
}

}  // namespace oriel
