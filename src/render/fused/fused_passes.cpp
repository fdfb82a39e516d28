#include "render/fused/fused_passes.h"

#include <algorithm>

#include "render/fused/fused_data.h"
#include "render/lighting/meter.h"
#include "render/visibility/blocks.h"
#include "shaders/fused_meter.h"
#include "shaders/fused_pixels.h"

namespace oriel {
namespace {

/// What the pixels of the visibility buffer may show, beyond standard and unlit materials.
struct GeneralMaterials {
    bool any = false;
    bool lobes = false;
    bool terrain = false;
};

GeneralMaterials general_materials(const FusedInputs& inputs) {
    GeneralMaterials found;
    for (const MasterInUse& use : inputs.scene.masters) {
        if (use.master <= unlit_master || !(use.any_opaque || inputs.visible.has_solid_layers)) continue;
        found = {true, found.lobes || use.has_lobes(), found.terrain || use.master == terrain_master};
    }
    return found;
}

bool reads_triangles(OutputSet outputs) {
    return outputs.has(Output::normal) || outputs.has(Output::motion);
}

gpu::Kernel kernel_of(const FusedInputs& inputs, uint stage) {
    const OutputSet drawn = inputs.drawn;
    const bool lights = drawn.has_color() && stage != stage_layered;
    const GeneralMaterials general = lights || reads_triangles(drawn) ? general_materials(inputs) : GeneralMaterials{};
    const GeneralMaterials own = stage == stage_simple || stage == stage_traced ? GeneralMaterials{} : general;
    const uint deferral = stage == stage_simple && inputs.lights.rays.can_defer ? rays_are_deferred : 0;
    const gpu::Shader& plain = shaders::fused_pixels;
    return {
        own.any  ? inputs.scene.with_graphs(plain, GraphCode::all)
        : lights ? inputs.lights.for_rays(plain)
                 : plain,
        shaders::FusedPixelsConstants{
            .steps = inputs.grading.steps,
            .stage = stage,
            .ray_features = lights ? inputs.lights.ray_features() | deferral : 0,
            .fused = (drawn.has_color() ? fuses_color : 0) | (drawn.has(Output::normal) ? fuses_normal : 0) |
                     (drawn.has(Output::motion) ? fuses_motion : 0) | (inputs.layers ? fuses_layers : 0) |
                     (own.terrain ? fuses_terrain : 0) | (general.any ? fuses_general : 0) |
                     (inputs.has_only_depth ? fuses_only_depth : 0) | uint(inputs.tone_operator) << fused_tone_shift,
            .light_features = lights      ? inputs.lights.surface_features(false, own.lobes)
                              : own.lobes ? feature_lobes
                                          : 0,
            .scene_features = inputs.scene.shading_features()}};
}

/// The parameters that it takes to light a pixel.
FusedParameters read_surfaces(gpu::Pass& pass, const FusedInputs& inputs) {
    const RayTables& rays = inputs.lights.rays;
    return {.rays = rays ? rays.read(pass) : RayAccess{inputs.scene.read(pass), pass.read(inputs.views)},
            .light = inputs.lights.read(pass),
            .visibility = pass.read(inputs.visible.pixels),
            .visible = pass.read(inputs.visible.clusters),
            .show_background = inputs.shows_background};
}

/// All the parameters but the list of blocks and the HDR image.
FusedParameters use_inputs(gpu::Pass& pass, const FusedInputs& inputs) {
    FusedParameters all = read_surfaces(pass, inputs);
    all.layers = pass.read(inputs.layers.counts);
    all.exposures = pass.read(inputs.exposures);
    all.display_sum = pass.modify(inputs.sums.display);
    all.linear_sum = pass.modify(inputs.sums.linear);
    all.grade = inputs.grading.read(pass);
    all.dithers = inputs.dithers;
    all.previous_views = pass.read(inputs.previous_views);
    all.previous = pass.read(inputs.scene.previous);
    all.classes = inputs.classes.read(pass);
    all.arrays = inputs.arrays.write(pass, inputs.in_place);
    all.stored = all.in_place = inputs.in_place.bits();
    all.step = inputs.scene.step;
    all.largest_value = largest_value(hdr_format(inputs.drawn.has(Output::linear)));
    return all;
}

/// The first stage begins the per-pixel buffers, and the others fill in the rest.
void use_buffers(gpu::Pass& pass, const FusedInputs& inputs, uint stage, FusedParameters& all) {
    for (uint output = 0; output < output_count; ++output) {
        const gpu::Buffer buffer = inputs.buffers.values[output];
        all.buffers[output] = (stage == stage_simple ? pass.write(buffer) : pass.modify(buffer)).value;
        if (buffer) all.stored |= 1u << output;
    }
}

}  // namespace

void meter_fused(gpu::Graph& graph, const ViewSet& views, const FusedInputs& inputs, const ExposureSettings& settings) {
    const GeneralMaterials general = general_materials(inputs);
    const gpu::Kernel kernel(
        inputs.scene.with_graphs(shaders::fused_meter, GraphCode::all),
        shaders::FusedMeterConstants{.ray_features = inputs.lights.ray_features(),
                                     .fused = general.terrain ? fuses_terrain : 0,
                                     .light_features = inputs.lights.surface_features(false, general.lobes),
                                     .scene_features = inputs.scene.features()});
    const auto held = std::make_shared<const FusedInputs>(inputs);
    meter_exposure(graph, views, kernel, [held](gpu::Pass& pass) { return read_surfaces(pass, *held); }, settings);
}

gpu::Image draw_fused(gpu::Graph& graph, Queues& queues, const ViewSet& views, const FusedInputs& inputs) {
    const auto held = std::make_shared<const FusedInputs>(inputs);
    const gpu::Image hdr = inputs.layers
                               ? graph.create_image("hdr", {hdr_format(inputs.drawn.has(Output::linear)), views.atlas})
                               : gpu::Image{};
    const bool has_general =
        (inputs.drawn.has_color() || reads_triangles(inputs.drawn)) && general_materials(inputs).any;
    const Queue general = has_general ? add_block_list(graph, views) : Queue{};
    const uint threads = threads_per_group(graph.device());
    const RayTables& rays = inputs.lights.rays;
    const uint waiting_bytes = waiting_pixel_bytes + rays.deferred_lamps * lamp_ray_bytes;
    const Queue waiting = rays.can_defer ? queues.add("fused.waiting", {waiting_bytes, 1 << 16, threads}) : Queue{};
    const auto parameters = [&](uint stage) {
        return [=](gpu::Pass& pass) {
            FusedParameters all = use_inputs(pass, *held);
            use_buffers(pass, *held, stage, all);
            all.blocks = stage == stage_simple ? general.append(pass) : general.consume(pass);
            all.waiting = stage == stage_simple ? waiting.append(pass) : waiting.consume(pass);
            if (stage != stage_simple) pass.sample(hdr);  // its other texels stay
            all.hdr = pass.write(hdr);
            return all;
        };
    };
    graph.compute("fused", kernel_of(inputs, stage_simple), all_blocks(graph.device(), views),
                  parameters(stage_simple));
    if (waiting.header)
        graph.compute("fused.traced", kernel_of(inputs, stage_traced), waiting.dispatch(), parameters(stage_traced));
    if (has_general)
        graph.compute("fused.general", kernel_of(inputs, stage_general), general.dispatch(), parameters(stage_general));
    return hdr;
}

void finish_layered(gpu::Graph& graph, const FusedInputs& inputs, const BlendedLayers& blended) {
    graph.compute("fused.layered", kernel_of(inputs, stage_layered), blended.blocks.dispatch(),
                  [=, held = std::make_shared<const FusedInputs>(inputs)](gpu::Pass& pass) {
                      FusedParameters all = use_inputs(pass, *held);
                      use_buffers(pass, *held, stage_layered, all);
                      all.blocks = blended.blocks.consume(pass);
                      all.hdr = pass.sample(blended.hdr);
                      return all;
                  });
}

}  // namespace oriel
