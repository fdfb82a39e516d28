#include "render/shadow/shadows.h"

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "proxy/components/particles.h"
#include "proxy/components/water.h"
#include "render/shadow/shadow_views.h"
#include "render/sky/describe.h"
#include "render/visibility/cull.h"
#include "shaders/clear_maps.h"
#include "shaders/count_depths.h"
#include "shaders/fit_cascades.h"
#include "shaders/shadow_mask.h"

namespace oriel {
namespace {

/// Smaller cascades hold too little to pay for a depth pyramid.
constexpr uint least_occluded_side = 512;
/// Two sets of larger cascades would take half of the atlas.
constexpr uint largest_kept_side = 4096;

/// The pyramids that `entry` keeps for cascades of these sides; null if they are not worth one.
gpu::SharedBuffer* pyramids_for(ShadowAtlas::Entry& entry, std::span<const ViewRow> cascades) {
    std::vector<uint> sides(cascades.size());
    std::ranges::transform(cascades, sides.begin(), &ViewRow::row_pitch);
    if (std::ranges::max(sides) < least_occluded_side) return nullptr;
    if (sides != entry.pyramid_sides) entry.pyramids.reset();
    entry.pyramid_sides = std::move(sides);
    return &entry.pyramids;
}

/// See CascadeFit.
float media_reach(const ShadowOptions& options, const ViewProxy& view, const EffectStore::List& effects) {
    double reach = fog_reach(options.fog, make_view_row(view), effects);
    for (const auto& [place, own] : effects) {
        if ((own.proxy.get<WaterComponent>() && options.has_water) ||
            (own.proxy.get<ParticlesComponent>() && options.has_particles)) {
            reach = std::max(reach, 2 * glm::distance(dvec3(own.world_from_entity[3]), view.eye));
        }
    }
    return float(reach);
}

/// Has a map see the terrain, the scatter and the replica that its camera does.
void follow_cut(ViewRow& map, const ViewProxy& camera) {
    map.replica = camera.replica;
    map.cut = camera.cut;
    if (camera.cut != 0) map.camera = camera.eye - dvec3(map.origin_high) - dvec3(map.origin_low);
}

void fit_cascades(gpu::Graph& graph, const ViewSet& views, const Visibility& visible, const Layers& layers,
                  const ShadowPlan& plan, gpu::Buffer shadow_views, const PageTables& pages) {
    const gpu::Buffer table = views.table;
    const gpu::Buffer histograms = graph.upload("shadow.histograms", plan.histograms);
    const gpu::Buffer fits = graph.upload("shadow.fits", plan.fits);
    const auto distance = float(plan.settings.distance);
    gpu::Buffer counts;
    if (distance <= 0) {
        counts = graph.create_buffer("bin counts", std::uint64_t{views.count()} * depth_bin_count * sizeof(uint));
        graph.fill("shadow.bins.clear", counts, 0);
        const gpu::Threads threads{uvec3(divide_up(views.largest, uvec2(shadow_pixels_per_thread)), views.count())};
        graph.compute("shadow.bins",
                      {shaders::count_depths, shaders::CountDepthsConstants{.with_layers = bool(layers)}}, threads,
                      [=](gpu::Pass& pass) {
                          return CountDepthsParameters{.views = pass.read(table),
                                                       .visibility = pass.read(visible.pixels),
                                                       .layers = layers.read(pass),
                                                       .histograms = pass.read(histograms),
                                                       .counts = pass.accumulate(counts)};
                      });
    }
    graph.compute("shadow.fit", shaders::fit_cascades, gpu::Groups{{plan.fits.size(), 1, 1}},
                  [=, atlas = plan.atlas](gpu::Pass& pass) {
                      return FitCascadesParameters{.views = pass.read(table),
                                                   .histograms = pass.read(histograms),
                                                   .counts = pass.read(counts),
                                                   .fits = pass.read(fits),
                                                   .atlas = pass.modify(atlas),
                                                   .shadow_views = pass.modify(shadow_views),
                                                   .scrolls = pass.write(pages.scrolls),
                                                   .stale = pass.write(pages.stale),
                                                   .distance = distance};
                  });
}

void clear_maps(gpu::Graph& graph, const ViewSet& maps, gpu::Buffer atlas, const PageTables& pages) {
    constexpr uint texels_per_thread = 8;  // each way, in the largest map
    const gpu::Threads threads{uvec3(divide_up(maps.largest, uvec2(texels_per_thread)), maps.count())};
    graph.compute("shadow.clear", shaders::clear_maps, threads, [=, table = maps.table](gpu::Pass& pass) {
        return ClearMapsParameters{.shadow_views = pass.read(table),
                                   .scrolls = pass.read(pages.scrolls),
                                   .stale = pass.read(pages.stale),
                                   .atlas = pass.modify(atlas)};
    });
}

}  // namespace

ShadowPlan plan_shadows(gpu::Graph& graph, const SceneHandles& scene, ShadowAtlas& atlas, LightStore& lights,
                        const ViewGroup& group, const ShadowOptions& options) {
    ShadowPlan plan{.settings = options.settings, .error_pixels = options.error_pixels};
    // A still draws its cascades once. With few instances, drawing them all takes no longer than choosing among them.
    const bool builds_on_history = !options.is_still && is_crowded(scene);
    std::vector<ViewRow> faces;
    ShadowAtlas::Entry* first_sun = nullptr;
    for (uint index = 0; index < group.views.size(); ++index) {
        const ViewProxy& view = group.views[index];
        const std::vector<ShadowChoice> choices =
            choose_shadows(view, lights.of(view.lighting()), options.settings, options.has_atmosphere);
        plan.runs.emplace_back(plan.shadows.size(), choices.size());
        plan.histograms.push_back(histogram_of(view));
        for (const ShadowChoice& choice : choices) {
            const HeldLight& light = *choice.light;
            const bool is_sun = choice.faces == 0;
            plan.kinds.masked_suns |= is_sun;
            plan.kinds.other_suns |= is_sun && &choice - choices.data() >= mask_channels;
            plan.kinds.lamps |= !is_sun;
            const bool has_cascades = is_sun && !choice.fits_scene;
            const double reach = choice.fits_scene ? options.settings.distance : 0;
            const bool is_kept =
                has_cascades && builds_on_history && view.replica == no_replica && choice.side <= largest_kept_side;
            ShadowAtlas::Entry& entry = atlas.want(
                {view.world, light.id, choice.side, choice.fits_scene ? 1 : choice.faces,
                 has_cascades ? group.members[index] * cube_face_count + group.keys[index].face : 0, plan.error_pixels,
                 options.mode, reach, view.cut, view.replica, options.view_flags, is_kept});
            const bool is_drawn = entry.drawn_in == atlas.frame();
            const uint first_word = !is_kept   ? entry.first_word
                                    : is_drawn ? entry.kept.set_word
                                               : next_set_word(entry, choice.side);
            LightShadow& shadow = plan.shadows.emplace_back(describe_shadow(choice, first_word));
            const std::optional<ViewRow> scene_map =
                choice.fits_scene ? std::optional(fit_to_scene(shadow, view, reach)) : std::nullopt;
            const bool has_history = !options.is_still && entry.drawn_in != 0;
            if (is_drawn || (!is_sun && has_history && entry.revision == light.revision)) continue;
            entry.drawn_in = atlas.frame();
            entry.revision = light.revision;
            const std::size_t first_face = faces.size();
            if (scene_map) faces.push_back(*scene_map);
            if (!is_sun) add_lamp_views(faces, view.world, light, shadow);
            for (ViewRow& face : std::span(faces).subspan(first_face)) follow_cut(face, view);
            if (!has_cascades) continue;
            CascadeFit& fit = plan.fits.emplace_back(add_cascade_views(plan.drawn, view, shadow));
            fit.view = index;
            fit.has_history = has_history;
            fit.media_reach = media_reach(options, view, scene.effects->of(view.world));
            fit.has_haze = options.has_haze;
            if (is_kept) keep_pages(plan.kept, entry, scene, fit, std::span(plan.drawn).last(cascade_count));
            if (first_sun == nullptr) first_sun = &entry;
        }
    }
    if (first_sun != nullptr && builds_on_history && options.occlusion) {
        plan.pyramids = pyramids_for(*first_sun, plan.drawn);
    }
    plan.drawn.insert(plan.drawn.end(), faces.begin(), faces.end());
    for (ViewRow& row : plan.drawn) {
        row.time = scene.clocks->now(WorldId(row.world));
        row.flags |= options.view_flags;
    }
    if (plan.drawn.size() > max_views) {
        fail_for_size(
            "the frame needs {} shadow maps, over the limit of {}; draw fewer views, or let fewer lights cast",
            plan.drawn.size(), max_views);
    }
    if (!plan.shadows.empty()) plan.atlas = atlas.open(graph);
    return plan;
}

void draw_shadow_maps(gpu::Graph& graph, Queues& queues, const SceneHandles& scene, const ViewSet& views,
                      const Visibility& visible, const Layers& layers, const ShadowPlan& plan,
                      VisibilityOptions options) {
    ViewSet maps{.rows = plan.drawn, .table = graph.upload("shadow.views", plan.drawn)};
    for (const ViewRow& row : maps.rows) maps.largest = glm::max(maps.largest, uvec2(row.size));
    const PageTables pages = add_page_tables(graph, plan.kept, plan.fits.size() * cascade_count);
    if (!plan.fits.empty()) fit_cascades(graph, views, visible, layers, plan, maps.table, pages);
    choose_pages(graph, scene, plan.kept, pages, maps.table, plan.atlas, plan.error_pixels);
    clear_maps(graph, maps, plan.atlas, pages);

    SceneHandles casters = scene;
    casters.any_double_sided = true;
    casters.any_single_sided = false;
    casters.any_programmed |= std::exchange(casters.any_translucent, false);
    options.output = output_depth;
    options.occlusion = plan.pyramids != nullptr;
    options.frozen_views = {};
    options.prefix = "shadow.";
    options.target = plan.atlas;
    options.stale_pages = pages.stale;
    gpu::SharedBuffer no_pyramids;
    draw_visibility(graph, queues, casters, maps, options, options.occlusion ? *plan.pyramids : no_pyramids);
}

Shadows upload_shadows(gpu::Graph& graph, const ShadowPlan& plan) {
    if (!plan.atlas) return {};
    return {.atlas = plan.atlas,
            .shadows = graph.upload("shadow.lights", plan.shadows),
            .runs = graph.upload("shadow.runs", plan.runs),
            .error_pixels = plan.error_pixels,
            .kinds = plan.kinds};
}

Shadows draw_shadow_mask(gpu::Graph& graph, const ViewSet& views, const Visibility& visible, const GBuffer& surface,
                         const ShadowPlan& plan) {
    Shadows result = upload_shadows(graph, plan);
    if (!plan.kinds.masked_suns) return result;
    result.mask = graph.create_image("shadow mask", {VK_FORMAT_R8G8B8A8_UNORM, views.atlas});
    graph.compute("shadow.mask", shaders::shadow_mask, views.pixels(), [=, table = views.table](gpu::Pass& pass) {
        return ShadowMaskParameters{.views = pass.read(table),
                                    .visibility = pass.read(visible.pixels),
                                    .geometric_normals = pass.read(surface.geometric_normals),
                                    .shadows = result.read(pass),
                                    .target = pass.write(result.mask)};
    });
    return result;
}

}  // namespace oriel
