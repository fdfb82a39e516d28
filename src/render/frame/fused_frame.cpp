// The order of the fused passes, and nothing else.
#include "render/frame/fused_frame.h"

#include "render/frame/cached_light.h"
#include "render/fused/fused_passes.h"
#include "render/output/motion.h"
#include "render/output/object_positions.h"
#include "render/post/exposure.h"
#include "render/post/smaa.h"

namespace oriel {
namespace {

void prepare_color(gpu::Graph& graph, Queues& queues, const Frame& frame, const FrameState& state,
                   FusedInputs& inputs) {
    const ViewSet& views = frame.views;
    const RenderSettings& settings = frame.settings;
    graph.begin_stage("through");
    inputs.layers = draw_layers(graph, queues, frame.scene, views, inputs.visible);

    graph.begin_stage("light");
    if (frame.shadow_queues != nullptr) {
        draw_shadow_maps(graph, *frame.shadow_queues, frame.scene, views, inputs.visible, inputs.layers, frame.shadows,
                         frame.visibility);
    }
    const ProbeTables probes =
        frame.cached != nullptr ? ProbeTables{} : state.lighting.probes().upload(graph, views, settings.probes, false);
    inputs.lights = gather_lights(graph, state.lighting, views, upload_shadows(graph, frame.shadows), probes, {},
                                  settings.culling.bounds);
    inputs.lights.rays = frame.rays;
    inputs.lights.maps_suns = frame.group.maps_suns();
    if (frame.cached != nullptr)
        frame.cached->settle(graph, queues, frame.scene, views, inputs.visible, inputs.layers, inputs.lights);
    inputs.shows_background = settings.environment.background;
    if (is_metered(frame)) {
        meter_fused(graph, views, inputs, settings.exposure);
        inputs.exposures = expose(graph, views, {}, settings.exposure, *frame.scene.clocks, {}, state.accumulation);
    }

    inputs.grading = make_grading(graph, state.post, settings.grade, frame.group.post);
    inputs.tone_operator = settings.tonemap.tone_operator;
    inputs.dithers = is_dithered(inputs.tone_operator, settings.grade.dither);
    inputs.sums = open_sums(graph, views, frame.outputs, state.accumulation);
}

/// Colour is written only with a picture's last sample.
PerOutput<gpu::Buffer> create_outputs(gpu::Graph& graph, const Frame& frame, const Accumulation& accumulation,
                                      OutputSet fused, OutputSet in_place) {
    const bool is_last = accumulation.samples_taken + 1 == accumulation.sample_count;
    const OutputSet written = is_last ? fused : fused.labels();
    PerOutput<gpu::Buffer> buffers;
    for (const OutputInfo& info : output_table) {
        if (!written.has(info.output) || in_place.has(info.output)) continue;
        buffers[info.output] = graph.create_buffer("output", frame.views.atlas_pixels() * info.pixel_bytes());
    }
    return buffers;
}

/// Each variant of a shader rounds normals and motion in its own way. A still takes them from the passes that it has
/// without fusing, so that its labels do not depend on its other outputs and settings. Those of replicas never change.
OutputSet fused_outputs(const Frame& frame) {
    OutputSet fusable{Output::display, Output::linear, Output::depth, Output::ids, Output::classes};
    if (frame.group.views.front().replica != no_replica) {
        fusable.add(Output::normal);
        fusable.add(Output::motion);
    }
    return frame.outputs & fusable;
}

void draw_other_labels(gpu::Graph& graph, const Frame& frame, const FusedInputs& inputs,
                       PerOutput<gpu::Buffer>& drawn) {
    GBuffer surface;
    for (const OutputInfo& info : output_table) {
        const Output output = info.output;
        if (!frame.outputs.has(output) || inputs.drawn.has(output)) continue;
        if (needs_material(info) && !surface.color)
            surface = shade_materials(graph, frame.scene, frame.views, inputs.visible, {}, false);
        if (output == Output::motion) {
            drawn[output] = draw_motion(graph, frame.scene, frame.views, frame.previous_views, inputs.visible, false);
        } else if (output == Output::object_position) {
            drawn[output] = draw_object_positions(graph, frame.scene, frame.views, frame.group, inputs.visible);
        } else {
            drawn[output] = draw_label(graph, output, frame.scene, frame.views, inputs.visible, surface);
        }
    }
}

}  // namespace

FramePictures declare_fused_frame(gpu::Graph& graph, Queues& queues, const Frame& frame, const FrameState& state,
                                  const DenseArrays& arrays, OutputSet in_place) {
    const SceneHandles& scene = frame.scene;
    const ViewSet& views = frame.views;
    const OutputSet fused = fused_outputs(frame);
    graph.begin_stage("visibility");
    FusedInputs inputs{
        .scene = scene,
        .views = views.table,
        .visible = draw_visibility(graph, queues, scene, views, frame.visibility, state.pyramids),
        .has_only_depth = frame.visibility.output == output_depth,
        .drawn = fused,
        .previous_views = frame.previous_views,
        .classes = frame.outputs.has(Output::classes) ? upload_classes(graph, frame.group) : ClassTables{},
        .buffers = create_outputs(graph, frame, state.accumulation, fused, in_place),
        .arrays = arrays,
        .in_place = in_place & fused};
    // They are drawn into the visibility buffer itself, once nothing needs the opaque surfaces any more.
    const auto add_solid_layers_for_labels = [&] {
        if (!scene.any_translucent || !frame.outputs.has_labels()) return;
        draw_solid_layers(graph, queues, scene, views, inputs.visible, frame.visibility.output);
        inputs.visible.has_solid_layers = true;
    };

    frame.outputs.has_color() ? prepare_color(graph, queues, frame, state, inputs) : add_solid_layers_for_labels();
    graph.begin_stage("surface");
    const gpu::Image opaque = draw_fused(graph, queues, views, inputs);
    if (inputs.layers) {
        graph.begin_stage("through");
        const BlendedLayers blended =
            shade_layers(graph, queues, scene, views, inputs.visible, inputs.layers, inputs.lights, opaque);
        add_solid_layers_for_labels();
        finish_layered(graph, inputs, blended);
    }

    graph.begin_stage("post");
    FramePictures pictures{inputs.buffers, inputs.exposures, inputs.visible};
    if (state.accumulation.sample_count == 1) {
        gpu::Buffer& display = pictures.outputs[Output::display];
        display = smooth_edges(graph, state.post, views, display, frame.settings.antialiasing);
    }
    graph.begin_stage("output");
    draw_other_labels(graph, frame, inputs, pictures.outputs);
    return pictures;
}

}  // namespace oriel
