#include "render/cached/cache_passes.h"

#include <fmt/format.h>

#include <bit>

#include "render/visibility/blocks.h"
#include "shaders/fade_probes.h"
#include "shaders/find_passages.h"
#include "shaders/link_probes.h"
#include "shaders/request_surfaces.h"
#include "shaders/request_volume.h"
#include "shaders/retain_probes.h"
#include "shaders/sample_volume.h"
#include "shaders/sort_probes.h"
#include "shaders/survey_probes.h"

namespace oriel {
namespace {

/// The room that the cache starts with, however few or many probes the views are expected to need.
constexpr double least_usual_probes = 1 << 15;
constexpr double most_usual_probes = 1 << 19;
constexpr uint corners_per_cell = 8;

/// Of the rays that find what parts a probe from a point.
constexpr uint blocker_features = rays_cast_as_maps | rays_skip_shadowless | rays_skip_foliage;

/// A hash table is at most half full.
std::uint64_t entries_for(const Queue& queue) {
    return std::bit_ceil(2 * std::uint64_t{queue.capacity});
}

/// See `volume_rays_of` in ambient_volume.glsl. One more each way covers the rounding of its division.
uint most_volume_rays(const ViewSet& views, const std::vector<CacheView>& rows) {
    uint most = 0;
    for (uint view = 0; view < views.count(); ++view) {
        const uvec2 rays = uvec2(vec2(views.rows[view].size) / (rows[view].probe_pixels * volume_coarseness)) + 2u;
        most = std::max(most, rays.x * rays.y);
    }
    return most;
}

/// A generous guess.
double expected_probes(const ViewSet& views, const std::vector<CacheView>& rows) {
    constexpr double probes_per_square = 8;
    double sum = 0;
    for (uint view = 0; view < views.count(); ++view) {
        const dvec2 squares = dvec2(views.rows[view].size) / double(rows[view].probe_pixels) + 2.0;
        sum += probes_per_square * squares.x * squares.y;
    }
    return sum;
}

}  // namespace

CacheParameters CachePasses::State::modify_probes(gpu::Pass& pass) const {
    return {.cache = {.views = pass.read(tables.views)},
            .probe_table = {pass.modify(probe_keys), uint(entries_for(slots) - 1)},
            .probe_slots = pass.modify(probe_slots),
            .records = pass.modify(records),
            .slots = {pass.modify(slots.header), pass.modify(slots.items).value, slots.capacity, slots.items_per_group},
            .surveys = surveys.append(pass),
            .traces = traces.append(pass),
            .stamp = stamp,
            .frame = frame,
            .options = options};
}

CachePasses::CachePasses(gpu::Graph& graph, Queues& queues, IrradianceCache& cache, const ViewSet& views,
                         const std::vector<CacheView>& rows, ProbePaths paths, const CacheOptions& options)
    : graph_(graph), queues_(queues), views_(views), rows_(rows), paths_(std::move(paths)) {
    const uint group_threads = threads_per_group(graph.device());
    const uint usual_probes =
        std::bit_ceil(uint(std::clamp(expected_probes(views, rows), least_usual_probes, most_usual_probes)));
    const Queue cells = queues.add("cache.cells", {sizeof(uint), usual_probes, group_threads / corners_per_cell});
    const Queue slots = queues.add("cache.probes", {sizeof(uint), usual_probes, group_threads});
    const auto [kept, begins_frame] = cache.open(options.is_real_time, slots.capacity);
    // A recorded step is one frame however often it is submitted.
    const bool ages = begins_frame || !options.is_real_time;
    state_ = {.tables = {.views = graph.upload("cache.views", rows),
                         .cell_keys = graph.create_buffer("cell keys", entries_for(cells) * sizeof(std::uint64_t)),
                         .cell_probes = graph.create_buffer("cell probes", entries_for(cells) * sizeof(CellProbes)),
                         .probes = graph.import(kept.probes)},
              .cell_places = graph.create_buffer("cell places", entries_for(cells) * sizeof(CellPlace)),
              .probe_keys = graph.create_buffer("probe keys", entries_for(slots) * sizeof(std::uint64_t)),
              .probe_slots = graph.create_buffer("probe slots", entries_for(slots) * sizeof(uint)),
              .records = graph.import(kept.records),
              .targets = kept.targets ? graph.import(kept.targets) : gpu::Buffer{},
              .cells = cells,
              .slots = slots,
              .stamp = cache.stamp(),
              .frame = kept.frames,
              .options = (options.is_real_time ? cache_is_real_time : 0) |
                         (options.forgets_all ? cache_forgets_all : 0) | (ages ? cache_begins_frame : 0) |
                         (options.spares_open_probes ? cache_sorts_probes : 0)};
    graph.fill("cache.clear", state_.tables.cell_keys, 0);
    graph.fill("cache.clear", state_.tables.cell_probes, no_probe);
    graph.fill("cache.clear", state_.probe_keys, 0);
    // A GPU can afford to settle the light of a new view within one long frame.
    constexpr uint waves_after_cut = 8;
    const bool settles = (options.has_cut || kept.frames == 1) && !graph.device().adapter().info.is_cpu;
    if (options.is_real_time) wave_limit_ = settles ? waves_after_cut : 1;
    open_queues();
    retain_probes();
}

Queue CachePasses::add_growing_queue(const ProbePaths& paths) {
    // It grows only to its needs, since even an empty wave has a cost. Waves of another shape would be far too many for
    // the same queue, so each shape has its own.
    return queues_.add(fmt::format("cache.traces.{}x{}", paths.probes_per_wave(), paths.paths_per_probe()),
                       {.item_bytes = sizeof(uint),
                        .usual_capacity = paths.probes_per_wave(),
                        .items_per_group = 1,
                        .is_costly = true});
}

void CachePasses::open_queues() {
    const uint all = state_.slots.capacity;
    const uint group_threads = threads_per_group(graph_.device());
    state_.surveys = add_bounded_queue(graph_, "cache.surveys",
                                       {sizeof(uint), all * blocker_side, group_threads / threads_per_survey});
    state_.traces = wave_limit_ > 0 || (state_.options & cache_sorts_probes)
                        ? add_bounded_queue(graph_, "cache.traces", {sizeof(uint), all, group_threads})
                        : add_growing_queue(paths_);
}

void CachePasses::retain_probes() {
    const gpu::Buffer counts = graph_.create_buffer("slot counts", 2 * sizeof(uint));
    graph_.fill("cache.clear", counts, 0);
    const auto refinement_frames =
        std::max(uint(expected_probes(views_, rows_) / paths_.probes_per_wave()), refresh_frames);
    graph_.compute("cache.retain", shaders::retain_probes, groups_for_threads(graph_.device(), state_.slots.capacity),
                   [=, state = state_, view_count = views_.count()](gpu::Pass& pass) {
                       CacheParameters all = state.modify_probes(pass);
                       all.counts = pass.modify(counts);
                       all.view_count = view_count;
                       all.refinement_frames = refinement_frames;
                       return all;
                   });
    if (!state_.targets || (state_.options & cache_begins_frame) == 0) return;
    graph_.compute("cache.fade", shaders::fade_probes,
                   groups_for_threads(graph_.device(), std::uint64_t{state_.slots.capacity} * irradiance_texels),
                   [state = state_](gpu::Pass& pass) {
                       return CacheParameters{.cache = {.probes = pass.modify(state.tables.probes)},
                                              .records = pass.read(state.records),
                                              .targets = pass.read(state.targets),
                                              .slots = {.capacity = state.slots.capacity}};
                   });
}

std::function<CacheParameters(gpu::Pass&)> CachePasses::requests() const {
    return [state = state_, views = views_.table](gpu::Pass& pass) {
        const CacheTables& tables = state.tables;
        return CacheParameters{.rays = {.views = pass.read(views)},
                               .cache = {.views = pass.read(tables.views),
                                         .cells = {pass.accumulate(tables.cell_keys), tables.cell_mask()},
                                         .cell_probes = pass.accumulate(tables.cell_probes)},
                               .cell_places = pass.accumulate(state.cell_places),
                               .cells = state.cells.append(pass)};
    };
}

RayTables CachePasses::rays_of_views() const {
    RayTables rays = paths_.rays();
    rays.views = views_.table;
    return rays;
}

void CachePasses::find_passages(gpu::Buffer pixels) {
    const auto tile_count = [](const CacheView& row) { return std::uint64_t{row.tiles.x} * row.tiles.y; };
    state_.tables.passages =
        graph_.create_buffer("passages", (rows_.back().first_tile + tile_count(rows_.back())) * sizeof(NarrowPassage));
    gpu::Groups groups = groups_for_threads(
        graph_.device(), tile_count(std::ranges::max(rows_, {}, tile_count)) * graph_.device().adapter().subgroup_size);
    groups.count.z = views_.count();
    const RayTables rays = rays_of_views();
    graph_.compute("cache.passages",
                   {rays.scene.with_graphs(shaders::find_passages, GraphCode::masks),
                    shaders::FindPassagesConstants{.ray_features = rays.features() | blocker_features,
                                                   .scene_features = rays.scene.features()}},
                   groups, [=, tables = state_.tables](gpu::Pass& pass) {
                       return CacheParameters{
                           .rays = rays.read(pass),
                           .cache = {.views = pass.read(tables.views), .passages = pass.write(tables.passages)},
                           .visibility = pass.read(pixels)};
                   });
}

void CachePasses::request_visible(const Visibility& visible, const Layers& layers, bool lights_air) {
    find_passages(visible.pixels);
    const SceneHandles& scene = paths_.rays().scene;
    graph_.compute("cache.request",
                   {scene.with_graphs(shaders::request_surfaces, GraphCode::offsets),
                    shaders::RequestSurfacesConstants{.scene_features = scene.features()}},
                   all_blocks(graph_.device(), views_),
                   [=, request = requests(), passages = state_.tables.passages](gpu::Pass& pass) {
                       CacheParameters all = request(pass);
                       all.cache.passages = pass.read(passages);
                       all.rays.scene = scene.read(pass);
                       all.visibility = pass.read(visible.pixels);
                       all.visible = pass.read(visible.clusters);
                       if (layers) all.layers = layers.read(pass);
                       return all;
                   });
    request_volume(visible.pixels, lights_air);
}

gpu::Groups CachePasses::volume_groups(uint threads) const {
    gpu::Groups groups = groups_for_threads(
        graph_.device(), std::uint64_t{threads} * state_.tables.volume_rays * state_.tables.volume_slices);
    groups.count.z = views_.count();
    return groups;
}

void CachePasses::request_volume(gpu::Buffer pixels, bool lights_air) {
    CacheTables& tables = state_.tables;
    tables.volume_rays = most_volume_rays(views_, rows_);
    tables.volume_slices = lights_air ? most_volume_slices : 1;
    const std::uint64_t cubes = std::uint64_t{tables.volume_rays} * tables.volume_slices * views_.count();
    tables.volume = graph_.create_buffer("ambient volume", cubes * sizeof(AmbientCube));
    volume_taps_ = graph_.create_buffer("volume taps", cubes * sizeof(VolumeTaps));
    const RayTables rays = rays_of_views();
    graph_.compute("cache.request_volume",
                   {rays.scene.with_graphs(shaders::request_volume, GraphCode::masks),
                    shaders::RequestVolumeConstants{.ray_features = rays.features() | blocker_features,
                                                    .scene_features = rays.scene.features()}},
                   volume_groups(graph_.device().adapter().subgroup_size),
                   [=, request = requests(), taps = volume_taps_](gpu::Pass& pass) {
                       CacheParameters all = request(pass);
                       all.rays = rays.read(pass);
                       all.cache.volume_rays = tables.volume_rays;
                       all.cache.volume_slices = tables.volume_slices;
                       all.volume_taps = pass.write(taps);
                       all.visibility = pass.read(pixels);
                       return all;
                   });
}

void CachePasses::sample_volume() {
    graph_.compute(
        "cache.volume", shaders::sample_volume, volume_groups(1),
        [tables = state_.tables, views = views_.table, taps = std::exchange(volume_taps_, {})](gpu::Pass& pass) {
            CacheParameters all{.rays = {.views = pass.read(views)},
                                .cache = tables.read_surfaces(pass),
                                .volume_taps = pass.read(taps)};
            all.cache.volume = pass.write(tables.volume);
            return all;
        });
}

void CachePasses::survey() {
    const RayTables& rays = paths_.rays();
    graph_.compute("cache.survey",
                   {rays.scene.with_graphs(shaders::survey_probes, GraphCode::masks),
                    shaders::SurveyProbesConstants{.ray_features = rays.features() | blocker_features,
                                                   .scene_features = rays.scene.features()}},
                   state_.surveys.dispatch(), [rays, state = state_](gpu::Pass& pass) {
                       return CacheParameters{.rays = rays.read(pass),
                                              .cache = {.probes = pass.modify(state.tables.probes)},
                                              .records = pass.modify(state.records),
                                              .surveys = state.surveys.consume(pass),
                                              .options = state.options};
                   });
}

void CachePasses::trace() {
    const ProbeStorage storage{state_.records, state_.tables.probes, state_.targets, state_.stamp};
    if ((state_.options & cache_sorts_probes) == 0) {
        paths_.trace(graph_, state_.traces, storage, wave_limit_);
        return;
    }
    const ProbePaths open_paths = paths_.for_open_probes();
    const Queue open = add_growing_queue(open_paths);
    const Queue enclosed = add_growing_queue(paths_);
    graph_.compute("cache.sort", shaders::sort_probes, state_.traces.dispatch(),
                   [=, traces = state_.traces](gpu::Pass& pass) {
                       return SortProbesParameters{pass.read(storage.records), traces.consume(pass), open.append(pass),
                                                   enclosed.append(pass)};
                   });
    open_paths.trace(graph_, open, storage, 0);
    paths_.trace(graph_, enclosed, storage, 0);
}

void CachePasses::fill() {
    const bool traces = (state_.options & cache_postpones_new) == 0;
    if (traces && !state_.traces.header) open_queues();
    for (const bool allocates : {true, false}) {
        graph_.compute(allocates ? "cache.allocate" : "cache.link",
                       {shaders::link_probes, shaders::LinkProbesConstants{.allocates = allocates}},
                       state_.cells.dispatch(), [=, state = state_](gpu::Pass& pass) {
                           CacheParameters all = state.modify_probes(pass);
                           all.cache.cell_probes = pass.modify(state.tables.cell_probes);
                           all.cell_places = pass.read(state.cell_places);
                           all.cells = state.cells.consume(pass);
                           return all;
                       });
    }
    if (!traces) return;
    survey();
    trace();
    if (volume_taps_) sample_volume();
    state_.surveys = state_.traces = {};
    if (wave_limit_ > 0) state_.options |= cache_postpones_new;
}

}  // namespace oriel
