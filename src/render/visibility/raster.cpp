#include "render/visibility/raster.h"

#include "asset/model/cluster_format.h"
#include "base/error.h"
#include "render/visibility/visibility_data.h"
#include "shaders/hardware_clusters_frag.h"
#include "shaders/hardware_clusters_vert.h"
#include "shaders/hardware_pieces_frag.h"
#include "shaders/hardware_pieces_vert.h"
#include "shaders/raster_clusters.h"
#include "shaders/raster_large.h"
#include "shaders/raster_pieces.h"
#include "shaders/settle_ties.h"

namespace oriel {
namespace {

/// The queues of one pass; see RasterParameters.
struct RasterStep {
    Queue work;
    Queue large;
    Queue pieces;
    uint first_slot = 0;
    Queue drawn;
};

auto parameters(const RasterInputs& inputs, const RasterStep& step) {
    return [inputs, step](gpu::Pass& pass) {
        const bool of_layers = bool(inputs.layers);
        return RasterParameters{
            .scene = inputs.scene.read(pass),
            .views = pass.read(inputs.views),
            .visible = pass.read(inputs.visible),
            .target = of_layers ? pass.read(inputs.target) : pass.accumulate(inputs.target),
            .overdraw = pass.accumulate(inputs.overdraw),
            .layers = inputs.output == output_layers ? inputs.layers.accumulate(pass) : inputs.layers.read(pass),
            .stale = pass.read(inputs.stale_pages),
            .work = step.work.consume(pass),
            .large = step.large.append(pass),
            .pieces = step.pieces.append(pass),
            .drawn = step.drawn.append(pass),
            .ties = inputs.ties.append(pass),
            .draw_center = inputs.largest_view / 2u,
            .first_slot = step.first_slot};
    };
}

const gpu::Shader& variant(const RasterInputs& inputs, const gpu::Shader& shader, bool programmed, GraphCode code) {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): shaders are static
    return programmed ? inputs.scene.with_graphs(shader, code) : shader;
}

/// The viewport is the guard band.
void draw(gpu::Graph& graph, const std::string& name, const gpu::DrawProgram& program, const RasterInputs& inputs,
          const RasterStep& step) {
    const VkPhysicalDeviceLimits& limits = graph.device().adapter().properties.limits;
    if (float(std::min(limits.maxViewportDimensions[0], limits.maxViewportDimensions[1])) < 2 * guard_band ||
        limits.subPixelPrecisionBits != 8) {
        fail("this device's graphics pipeline cannot follow Oriel's rasterization rule; set raster.mode=compute");
    }
    const vec2 corner = vec2(inputs.largest_view / 2u) - guard_band;
    graph.draw(name,
               {.program = program,
                .area = inputs.largest_view,
                .viewport = {corner.x, corner.y, 2 * guard_band, 2 * guard_band, 0, 1},
                .arguments = step.work.draw()},
               parameters(inputs, step));
}

void rasterize_in_hardware(gpu::Graph& graph, const RasterInputs& inputs, const ClusterBin& bin) {
    for (const bool double_sided : {false, true}) {
        if (!(double_sided ? inputs.scene.any_double_sided : inputs.scene.any_single_sided)) continue;
        draw(graph, bin.name + (double_sided ? ".draw.two_sides" : ".draw.one_side"),
             {.vertex = &variant(inputs, shaders::hardware_clusters_vert, bin.programmed, GraphCode::offsets),
              .fragment = &variant(inputs, shaders::hardware_clusters_frag, bin.programmed, GraphCode::masks),
              .constants = shaders::HardwareClustersVertConstants{.programmed = bin.programmed,
                                                                  .output_kind = inputs.output,
                                                                  .double_sided = double_sided,
                                                                  .scene_features = inputs.scene.features()},
              .cull_back_faces = !double_sided},
             inputs, {.work = bin.queue, .first_slot = bin.first_slot});
    }
}

/// Triangles of one variant on their way from clusters to pixels.
struct TriangleQueues {
    std::string name;
    bool programmed = false;
    Queue large;
    Queue pieces;
    Queue whole;  // the medium triangles, if they have a leaner shader than `pieces`
    Queue drawn;  // in hybrid mode, the large triangles once clipped
};

TriangleQueues add_triangle_queues(Queues& queues, const RasterInputs& inputs, const ClusterBin& bin) {
    // A camera that passes through a crown of leaves needs many more from one frame to the next. So does a kept
    // cascade that is drawn anew, and the frames before it give no warning.
    const uint usual_pieces = bin.programmed && inputs.scene.scatter ? 1 << 20 : inputs.stale_pages ? 1 << 19 : 1 << 17;
    const auto add_pieces = [&](const char* name) {
        return queues.add(bin.name + name, {sizeof(Piece), usual_pieces, gpu::subgroups_per_group});
    };
    return {
        bin.name,
        bin.programmed,
        queues.add(bin.name + ".large", {sizeof(uint), 1 << 16, gpu::subgroups_per_group}),
        add_pieces(".pieces"),
        bin.programmed && inputs.output != output_layers ? add_pieces(".whole") : Queue{},
        inputs.mode == RasterMode::hybrid ? queues.add(bin.name + ".drawn", {sizeof(Piece), 1 << 15, 0, 3}) : Queue{}};
}

}  // namespace

RasterMode resolve_raster_mode(RasterMode mode, const gpu::DeviceInfo& device) {
    if (mode != RasterMode::automatic) return mode;
    // Vulkan does not tell how much graphics hardware a device has. A wrong guess costs a desktop GPU little and a
    // datacenter GPU a great deal, so only the families that are made to draw get the hybrid.
    for (const char* family : {"GeForce", "RTX", "Quadro", "Radeon", "Intel(R) Arc", "Iris", "UHD Graphics"}) {
        if (!device.is_cpu && device.name.find(family) != std::string::npos) return RasterMode::hybrid;
    }
    return RasterMode::compute;
}

QueueShape bin_shape(const gpu::Device& device, const ClusterBin& bin, RasterMode mode) {
    const uint per_subgroup =
        bin.tiny ? divide_up(device.adapter().subgroup_size, tiny_cluster_lanes(bin.programmed)) : 1;
    return {.item_bytes = sizeof(VisibleCluster),
            .usual_capacity = 1 << 17,
            .items_per_group = mode == RasterMode::hardware ? 0 : gpu::subgroups_per_group * per_subgroup,
            .vertices_per_item =
                3 * (bin.tiny ? tiny_cluster_lanes(bin.programmed) * tiny_triangles_per_lane : cluster_max_triangles)};
}

Queue rasterize(gpu::Graph& graph, Queues& queues, const RasterInputs& inputs, std::span<const ClusterBin> bins) {
    if (inputs.mode == RasterMode::hardware) {
        for (const ClusterBin& bin : bins) rasterize_in_hardware(graph, inputs, bin);
        return {};
    }
    const bool hybrid = inputs.mode == RasterMode::hybrid;
    // Step by step rather than bin by bin, so that the bins share their barriers.
    std::vector<TriangleQueues> variants;
    for (const ClusterBin& bin : bins) {
        if (variants.empty() || variants.back().programmed != bin.programmed) {
            variants.push_back(add_triangle_queues(queues, inputs, bin));
        }
        const TriangleQueues& own = variants.back();
        graph.compute(
            bin.name + ".clusters",
            {variant(inputs, shaders::raster_clusters, bin.programmed, GraphCode::masks),
             shaders::RasterClustersConstants{.programmed = bin.programmed,
                                              .output_kind = inputs.output,
                                              .tiny = bin.tiny,
                                              .scene_features = inputs.scene.features()}},
            bin.queue.dispatch(),
            parameters(inputs, {bin.queue, own.large, own.whole.header ? own.whole : own.pieces, bin.first_slot}));
    }
    for (const auto& [name, programmed, large, pieces, whole, drawn] : variants) {
        graph.compute(name + ".large",
                      {variant(inputs, shaders::raster_large, programmed, GraphCode::offsets),
                       shaders::RasterLargeConstants{.programmed = programmed,
                                                     .for_hardware = hybrid,
                                                     .in_strips = programmed || inputs.output == output_visibility,
                                                     .scene_features = inputs.scene.features()}},
                      large.dispatch(), parameters(inputs, {.work = large, .pieces = pieces, .drawn = drawn}));
    }
    for (const auto& [name, programmed, large, pieces, whole, drawn] : variants) {
        const gpu::Constants constants = shaders::RasterPiecesConstants{
            .programmed = programmed, .output_kind = inputs.output, .scene_features = inputs.scene.features()};
        graph.compute(name + ".pieces",
                      {variant(inputs, shaders::raster_pieces, programmed, GraphCode::masks), constants},
                      pieces.dispatch(), parameters(inputs, {.work = pieces}));
        if (whole.header) {
            graph.compute(name + ".whole",
                          {variant(inputs, shaders::raster_pieces, programmed, GraphCode::masks),
                           shaders::RasterPiecesConstants{.programmed = programmed,
                                                          .output_kind = inputs.output,
                                                          .all_whole = true,
                                                          .scene_features = inputs.scene.features()}},
                          whole.dispatch(), parameters(inputs, {.work = whole}));
        }
        if (!hybrid) continue;
        draw(graph, name + ".draw",
             {&shaders::hardware_pieces_vert,
              &variant(inputs, shaders::hardware_pieces_frag, programmed, GraphCode::masks), constants},
             inputs, {.work = drawn});
    }
    return variants.back().pieces;
}

Queue add_tie_queue(Queues& queues, const std::string& name) {
    // A heap of copies in one place is no reason to fail a frame.
    return queues.add(name, {.item_bytes = sizeof(Tie), .usual_capacity = 1 << 18, .most_wanted = 1 << 24});
}

void settle_ties(gpu::Graph& graph, const std::string& name, const RasterInputs& inputs) {
    constexpr uint ties_per_thread = 16;
    graph.compute(name, {shaders::settle_ties, shaders::SettleTiesConstants{.scene_features = inputs.scene.features()}},
                  gpu::Threads{{divide_up(inputs.ties.capacity, ties_per_thread), 1, 1}}, [=](gpu::Pass& pass) {
                      return SettleTiesParameters{inputs.scene.read(pass), pass.read(inputs.visible),
                                                  pass.modify(inputs.target), inputs.ties.consume(pass)};
                  });
}

Queue list_small_triangles(gpu::Graph& graph, Queues& queues, const RasterInputs& inputs, const ClusterBin& bin) {
    const uint threads = graph.device().adapter().subgroup_size * gpu::subgroups_per_group;
    const Queue listed = queues.add(bin.name + ".small", {sizeof(Piece), 1 << 16, threads});
    graph.compute(
        bin.name + ".clusters",
        {inputs.scene.with_graphs(shaders::raster_clusters, GraphCode::masks),
         shaders::RasterClustersConstants{.output_kind = inputs.output, .scene_features = inputs.scene.features()}},
        bin.queue.dispatch(), parameters(inputs, {.work = bin.queue, .pieces = listed, .first_slot = bin.first_slot}));
    return listed;
}

}  // namespace oriel
