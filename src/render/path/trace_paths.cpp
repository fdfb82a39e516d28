#include "render/path/trace_paths.h"

#include "shaders/clear_image.h"
#include "shaders/expose_film.h"
#include "shaders/filter_shadows.h"
#include "shaders/shade_paths.h"
#include "shaders/start_paths.h"
#include "shaders/trace_paths.h"
#include "shaders/trace_shadows.h"

namespace oriel {
namespace {

/// A path takes a bounce for each surface that it passes straight through, so scenes with such have at least this many.
constexpr uint least_layered_bounces = 64;
/// In the last few of those, paths meet only what is opaque, or they would end black among the layers.
constexpr uint opaque_bounces = 8;

uint features_of(const SceneHandles& scene, const PathStarts& starts, const LightKinds& kinds) {
    const bool has_terrain = std::ranges::count(scene.masters, terrain_master, &MasterInUse::master) > 0;
    return (has_terrain ? paths_meet_terrain : 0) | (scene.any_translucent ? paths_meet_translucency : 0) |
           (starts.waters ? paths_meet_water : 0) | (starts.decals ? paths_meet_decals : 0) |
           (starts.particles ? paths_meet_particles : 0) | (kinds.lamps ? paths_have_lamps : 0) |
           (kinds.emitters ? paths_have_emitters : 0) | (kinds.shapes ? paths_have_shapes : 0) |
           (kinds.housings ? paths_have_housings : 0);
}

/// The particles on one side of the nearest translucent surfaces, over nothing.
gpu::Image particle_image(gpu::Graph& graph, const ViewSet& views, const PathStarts& starts, uint side) {
    if (!starts.particles || (side == particles_behind_layers && !starts.layers)) return {};
    const gpu::Image image = graph.create_image("particles", {hdr_format(true), views.atlas});
    graph.compute("particles.clear", shaders::clear_image, views.pixels(), [=, table = views.table](gpu::Pass& pass) {
        return ClearImageParameters{pass.read(table), pass.write(image)};
    });
    draw_particles(graph, views, starts.visible, starts.particles, starts.waters, starts.layers, side, image);
    return image;
}

/// What the passes of one graph share. Each holds it until it has been recorded.
struct PathInputs {
    RayTables rays;
    PathStarts starts;
    PathLights lights;
    gpu::Image front_particles;
    gpu::Image hidden_particles;
    uint options = 0;
    uint most_turns = 0;
};

/// The paths of a run of rows, from their start until they are on the film.
class Wavefront {
public:
    Wavefront(gpu::Graph& graph, const ViewSet& views, std::shared_ptr<const PathInputs> inputs, const PathSlots& slots,
              uint bounces);

    Queue start();
    void trace(const Queue& paths);
    /// Returns the paths that go on.
    Queue shade(const Queue& paths, uint bounce);
    void expose(const FilmTables& film);

private:
    /// The queues cannot overflow, since each has room for all that its paths can put there.
    Queue next_queue(gpu::Buffer items, uint capacity);
    void trace_shadows(const Queue& shadows);
    gpu::Buffer per_path(const char* name, std::uint64_t bytes) { return graph_.create_buffer(name, count_ * bytes); }

    gpu::Graph& graph_;
    const ViewSet& views_;
    std::shared_ptr<const PathInputs> inputs_;
    const SceneHandles& scene_ = inputs_->rays.scene;
    const LightKinds& kinds_ = inputs_->lights.trees.kinds;
    const uint features_ = features_of(scene_, inputs_->starts, kinds_);
    const uint lobes_ =
        inputs_->starts.waters || std::ranges::any_of(scene_.masters, &MasterInUse::has_lobes) ? feature_lobes : 0;
    const PathSlots slots_;
    const uint count_ = slots_.count;
    const uint shadows_per_path_ = 1 + kinds_.suns + kinds_.lamps;

    const gpu::Buffer rays_ = per_path("path rays", sizeof(PathRay));
    const gpu::Buffer hits_ = per_path("path hits", sizeof(TracedHit));
    const gpu::Buffer states_ = per_path("path states", sizeof(PathState));
    const gpu::Buffer sums_ = per_path("path sums", sums_per_path * sizeof(vec4));
    const gpu::Buffer guides_ = per_path("path guides", sizeof(PathGuide));
    const bool has_masks_ = inputs_->lights.tables.tables.has_masks;
    const gpu::Buffer layers_ = has_masks_ ? per_path("path visibility layers", sizeof(uint)) : gpu::Buffer{};
    const std::array<gpu::Buffer, 2> entries_{per_path("path queue", sizeof(uint)),
                                              per_path("path queue", sizeof(uint))};
    const gpu::Buffer shadow_rays_ = per_path("shadow rays", shadows_per_path_ * sizeof(ShadowRay));
    const gpu::Buffer filtered_ = per_path("filtered shadow rays", shadows_per_path_ * sizeof(uint));
    gpu::Buffer headers_;
    uint queue_count_ = 0;
    uint bounces_;
};

Wavefront::Wavefront(gpu::Graph& graph, const ViewSet& views, std::shared_ptr<const PathInputs> inputs,
                     const PathSlots& slots, uint bounces)
    : graph_(graph), views_(views), inputs_(std::move(inputs)), slots_(slots), bounces_(bounces) {
    constexpr std::size_t queues_per_bounce = 3;
    headers_ = graph.upload(
        "paths.queues", std::vector(1 + queues_per_bounce * (bounces + 1), QueueHeader{.groups_y = 1, .groups_z = 1}));
}

Queue Wavefront::next_queue(gpu::Buffer items, uint capacity) {
    return {headers_.slice(queue_count_++ * sizeof(QueueHeader), sizeof(QueueHeader)), items, capacity,
            graph_.device().adapter().subgroup_size * gpu::subgroups_per_group};
}

Queue Wavefront::start() {
    const Queue paths = next_queue(entries_[0], count_);
    const uvec2 group = gpu::lane_block(graph_.device().adapter().subgroup_size) * uvec2(1, gpu::subgroups_per_group);
    graph_.compute(
        "paths.start",
        {shaders::start_paths, shaders::StartPathsConstants{.path_features = features_ & paths_meet_particles}},
        gpu::Groups{uvec3(divide_up(uvec2(slots_.width, slots_.rows), group), views_.count())},
        [paths, *this](gpu::Pass& pass) {
            return PathParameters{.rays = {.views = pass.read(inputs_->rays.views)},
                                  .slots = slots_,
                                  .paths = {pass.write(rays_), pass.write(hits_), pass.write(states_),
                                            pass.write(sums_), pass.write(guides_), pass.write(layers_)},
                                  .next = paths.append(pass),
                                  .visibility = pass.read(inputs_->starts.visible.pixels),
                                  .particles = pass.sample(inputs_->front_particles)};
        });
    return paths;
}

void Wavefront::trace(const Queue& paths) {
    graph_.compute(
        "paths.trace",
        {scene_.with_graphs(shaders::trace_paths, GraphCode::masks),
         shaders::TracePathsConstants{.ray_features = inputs_->rays.features(), .scene_features = scene_.features()}},
        paths.dispatch(), [paths, *this](gpu::Pass& pass) {
            return PathParameters{.rays = inputs_->rays.read(pass),
                                  .slots = slots_,
                                  .paths = {.rays = pass.read(rays_), .hits = pass.modify(hits_)},
                                  .work = paths.consume(pass)};
        });
}

Queue Wavefront::shade(const Queue& paths, uint bounce) {
    const Queue next = next_queue(entries_[(bounce + 1) % 2], count_);
    const Queue shadows = next_queue(shadow_rays_, count_ * shadows_per_path_);
    const shaders::ShadePathsConstants constants{.path_features = features_ & ~paths_have_housings,
                                                 .light_features = lobes_ |
                                                                   (inputs_->lights.tables.media ? feature_media : 0) |
                                                                   (has_masks_ ? feature_light_masks : 0),
                                                 .scene_features = scene_.features()};
    graph_.compute(
        "paths.shade", {scene_.with_graphs(shaders::shade_paths, GraphCode::all), constants}, paths.dispatch(),
        [paths, next, shadows, bounce, *this](gpu::Pass& pass) {
            const auto& [rays, starts, lights, front_particles, hidden_particles, options, most_turns] = *inputs_;
            return PathParameters{.rays = rays.read(pass),
                                  .slots = slots_,
                                  .paths = {pass.modify(rays_), pass.modify(hits_), pass.modify(states_),
                                            pass.modify(sums_), pass.modify(guides_), pass.modify(layers_)},
                                  .work = paths.consume(pass),
                                  .next = next.append(pass),
                                  .shadows = shadows.append(pass),
                                  .light = lights.tables.read(pass),
                                  .lights = pass.read(lights.trees.rows),
                                  .environments = pass.read(lights.environments.trees),
                                  .environment_weights = pass.read(lights.environments.weights),
                                  .visibility = pass.read(starts.visible.pixels),
                                  .visible = pass.read(starts.visible.clusters),
                                  .water = starts.waters.read(pass),
                                  .water_runs = pass.read(starts.waters.runs),
                                  .decals = starts.decals.sample(pass),
                                  .particles = pass.sample(hidden_particles),
                                  .bounce = bounce,
                                  .options = options | (bounce + opaque_bounces >= bounces_ ? option_skips_layers : 0),
                                  .most_turns = most_turns};
        });
    if (inputs_->options & option_casts_shadows) trace_shadows(shadows);
    return next;
}

void Wavefront::trace_shadows(const Queue& shadows) {
    const uint filters = features_ & (paths_meet_translucency | paths_have_housings);
    const Queue filtered = filters != 0 ? next_queue(filtered_, shadows.capacity) : Queue{};
    const auto parameters = [*this](gpu::Pass& pass, const Queue& work) {
        return PathParameters{.rays = inputs_->rays.read(pass),
                              .slots = slots_,
                              .paths = {.sums = pass.modify(sums_)},
                              .work = work.consume(pass),
                              .light = {.brdf_table = pass.sample(inputs_->lights.tables.tables.brdf_table)},
                              .lights = pass.read(inputs_->lights.trees.rows)};
    };
    const uint ray_features = inputs_->rays.features();
    graph_.compute("paths.shadows",
                   {scene_.with_graphs(shaders::trace_shadows, GraphCode::masks),
                    shaders::TraceShadowsConstants{ray_features, filters, scene_.features()}},
                   shadows.dispatch(), [=](gpu::Pass& pass) {
                       PathParameters all = parameters(pass, shadows);
                       all.next = filtered.append(pass);
                       return all;
                   });
    if (filters == 0) return;
    graph_.compute("paths.filter_shadows",
                   {scene_.with_graphs(shaders::filter_shadows, GraphCode::all),
                    shaders::FilterShadowsConstants{ray_features, filters, lobes_, scene_.features()}},
                   filtered.dispatch(), [=](gpu::Pass& pass) {
                       PathParameters all = parameters(pass, filtered);
                       all.shadows = shadows.consume(pass);
                       return all;
                   });
}

void Wavefront::expose(const FilmTables& film) {
    graph_.compute("paths.expose", shaders::expose_film,
                   gpu::Threads{{slots_.width, slots_.rows, slots_.views_per_sample}},
                   [film, samples = views_.count() / slots_.views_per_sample, *this](gpu::Pass& pass) {
                       return ExposeFilmParameters{pass.read(inputs_->rays.views),
                                                   slots_,
                                                   pass.read(sums_),
                                                   pass.read(guides_),
                                                   film.modify(pass),
                                                   samples};
                   });
}

}  // namespace

void trace_paths(gpu::Graph& graph, const ViewSet& views, const RayTables& rays, const PathStarts& starts,
                 const PathLights& lights, const FilmTables& film, const PathOptions& options) {
    const LightingSettings& settings = options.lighting;
    const auto inputs = std::make_shared<const PathInputs>(
        rays, starts, lights, particle_image(graph, views, starts, particles_before_layers),
        particle_image(graph, views, starts, particles_behind_layers),
        (options.shows_background ? option_shows_background : 0) | (options.casts_shadows ? option_casts_shadows : 0) |
            (settings.denoise ? option_denoises : 0),
        settings.max_bounces);
    const bool has_layers = rays.scene.any_translucent || starts.waters;
    const uint bounces = std::max(settings.max_bounces, has_layers ? least_layered_bounces : 0);
    const uint runs = divide_up(views.largest.y, std::max(options.most_paths / (views.largest.x * views.count()), 1u));
    const uint rows = divide_up(views.largest.y, runs);
    for (uint first_row = 0; first_row < views.largest.y; first_row += rows) {
        Wavefront wavefront(graph, views, inputs,
                            {views.largest.x, first_row, rows, options.views_per_sample, options.first_sample,
                             film.sample_count, settings.seed, views.largest.x * rows * views.count()},
                            bounces);
        Queue paths = wavefront.start();
        for (uint bounce = 0; bounce <= bounces; ++bounce) {
            // The rasterizer has found the camera rays' opaque surfaces.
            if (bounce > 0 || rays.scene.any_translucent) wavefront.trace(paths);
            paths = wavefront.shade(paths, bounce);
        }
        wavefront.expose(film);
    }
}

}  // namespace oriel
