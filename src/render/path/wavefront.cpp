#include "render/path/wavefront.h"

#include "shaders/expose_film.h"
#include "shaders/filter_shadows.h"
#include "shaders/radiate_paths.h"
#include "shaders/shade_paths.h"
#include "shaders/start_paths.h"
#include "shaders/trace_paths.h"
#include "shaders/trace_shadows.h"

namespace oriel {

namespace {

/// In their last few bounces, paths meet only what is opaque, or they would end black among the layers.
constexpr uint opaque_bounces = 8;

}  // namespace

uint Wavefront::features_of(const RayTables& rays, const PathStarts& starts, const LightKinds& kinds) {
    const SceneHandles& scene = rays.scene;
    // A CPU takes ten seconds to compile each variant, and loses little by the code of lights that are not there.
    const uint on_cpu = rays.is_on_cpu ? paths_have_lamps | paths_have_emitters | paths_have_shapes : 0;
    const bool has_terrain = std::ranges::count(scene.masters, terrain_master, &MasterInUse::master) > 0;
    return (has_terrain ? paths_meet_terrain : 0) | (scene.any_translucent ? paths_meet_translucency : 0) |
           (starts.waters ? paths_meet_water : 0) | (starts.decals ? paths_meet_decals : 0) |
           (starts.particles ? paths_meet_particles : 0) | (kinds.lamps ? paths_have_lamps : 0) |
           (kinds.emitters ? paths_have_emitters : 0) | (kinds.shapes ? paths_have_shapes : 0) |
           (kinds.housings ? paths_have_housings : 0) | on_cpu;
}

Wavefront::Wavefront(gpu::Graph& graph, std::shared_ptr<const PathInputs> inputs, const PathSlots& slots, uint bounces)
    : graph_(graph), inputs_(std::move(inputs)), slots_(slots), bounces_(bounces) {
    headers_ = graph.upload("paths.queues", std::vector(std::size_t{queues_per_bounce} * (bounces + 2),
                                                        QueueHeader{.groups_y = 1, .groups_z = 1}));
}

Queue Wavefront::queue_of(uint stage, uint place, gpu::Buffer items, uint capacity) const {
    return {headers_.slice((stage * queues_per_bounce + place) * sizeof(QueueHeader), sizeof(QueueHeader)), items,
            capacity, threads_per_group(graph_.device())};
}

Queue Wavefront::start(const ViewSet& views) {
    const Queue paths = queue_of(0, 0, entries_[0], count_);
    const uvec2 group = gpu::lane_block(graph_.device().adapter().subgroup_size) * uvec2(1, gpu::subgroups_per_group);
    graph_.compute(
        "paths.start",
        {shaders::start_paths, shaders::StartPathsConstants{.path_features = features_ & paths_meet_particles}},
        gpu::Groups{uvec3(divide_up(uvec2(slots_.width, slots_.rows), group), views.count())},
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

Queue Wavefront::radiate(gpu::Buffer origins) {
    origins_ = origins;
    const Queue paths = queue_of(0, 0, entries_[0], count_);
    const Queue shadows = kinds_.emitters ? queue_of(0, 1, shadow_rays_, count_) : Queue{};
    const shaders::RadiatePathsConstants constants{.path_features = kinds_.emitters ? paths_have_emitters : 0,
                                                   .scene_features = kinds_.emitters ? scene_.features() : 0};
    graph_.compute(
        "paths.start",
        {kinds_.emitters ? scene_.with_graphs(shaders::radiate_paths, GraphCode::all) : shaders::radiate_paths,
         constants},
        groups_for_threads(graph_.device(), count_), [paths, shadows, *this](gpu::Pass& pass) {
            return PathParameters{.rays = inputs_->rays.read(pass),
                                  .slots = slots_,
                                  .origins = pass.read(origins_),
                                  .paths = {pass.write(rays_), pass.write(hits_), pass.write(states_),
                                            pass.write(sums_), pass.write(guides_), pass.write(layers_)},
                                  .next = paths.append(pass),
                                  .shadows = shadows.append(pass),
                                  .lights = pass.read(inputs_->lights.trees.rows),
                                  .options = inputs_->options};
        });
    if (kinds_.emitters && (inputs_->options & option_casts_shadows)) trace_shadows(shadows, 0);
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
                                  .origins = pass.read(origins_),
                                  .paths = {.rays = pass.read(rays_), .hits = pass.modify(hits_)},
                                  .work = paths.consume(pass)};
        });
}

Queue Wavefront::shade(const Queue& paths, uint bounce) {
    const Queue next = queue_of(bounce + 1, 0, entries_[(bounce + 1) % 2], count_);
    const Queue shadows = queue_of(bounce + 1, 1, shadow_rays_, count_ * shadows_per_path_);
    const bool skips_layers = !origins_ && bounce + opaque_bounces >= bounces_;
    const shaders::ShadePathsConstants constants{.path_features = features_ & ~paths_have_housings,
                                                 .light_features = lobes_ |
                                                                   (inputs_->lights.tables.media ? feature_media : 0) |
                                                                   (has_masks_ ? feature_light_masks : 0),
                                                 .scene_features = scene_.features()};
    graph_.compute(
        "paths.shade", {scene_.with_graphs(shaders::shade_paths, GraphCode::all), constants}, paths.dispatch(),
        [paths, next, shadows, bounce, skips_layers, *this](gpu::Pass& pass) {
            const auto& [rays, starts, lights, front_particles, hidden_particles, options, most_turns] = *inputs_;
            return PathParameters{
                .rays = rays.read(pass),
                .slots = slots_,
                .origins = pass.read(origins_),
                .queues = pass.read(headers_.slice(0, (bounce * queues_per_bounce + 1) * sizeof(QueueHeader))),
                .paths = {pass.modify(rays_), pass.modify(hits_), pass.modify(states_), pass.modify(sums_),
                          pass.modify(guides_), pass.modify(layers_)},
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
                .options = options | (skips_layers ? option_skips_layers : 0),
                .most_turns = most_turns};
        });
    const bool scatters = !origins_ || bounce < bounces_;
    if (scatters && (inputs_->options & option_casts_shadows)) trace_shadows(shadows, bounce + 1);
    return next;
}

void Wavefront::trace_shadows(const Queue& shadows, uint stage) {
    const uint filters = features_ & (paths_meet_translucency | paths_have_housings);
    const Queue filtered = filters != 0 ? queue_of(stage, 2, filtered_, shadows.capacity) : Queue{};
    const auto parameters = [*this](gpu::Pass& pass, const Queue& work) {
        return PathParameters{.rays = inputs_->rays.read(pass),
                              .slots = slots_,
                              .origins = pass.read(origins_),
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

void Wavefront::expose(const ViewSet& views, const FilmTables& film) {
    graph_.compute("paths.expose", shaders::expose_film,
                   gpu::Threads{{slots_.width, slots_.rows, slots_.views_per_sample}},
                   [film, samples = views.count() / slots_.views_per_sample, *this](gpu::Pass& pass) {
                       return ExposeFilmParameters{pass.read(inputs_->rays.views),
                                                   slots_,
                                                   pass.read(sums_),
                                                   pass.read(guides_),
                                                   film.modify(pass),
                                                   samples};
                   });
}

}  // namespace oriel
