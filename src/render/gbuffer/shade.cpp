#include "render/gbuffer/shade.h"

#include <algorithm>

#include "shaders/classify_pixels.h"
#include "shaders/classify_prefix_sum.h"
#include "shaders/shade.h"

namespace oriel {
namespace {

const char* pass_name(uint master) {
    const char* const names[] = {"shade.standard", "shade.unlit", "shade.lobed", "shade.terrain", "shade.graphs"};
    return names[std::min(master, first_graph_master)];
}

struct SortedPixels {
    gpu::Buffer bins;
    gpu::Buffer list;
};

SortedPixels classify(gpu::Graph& graph, const ViewSet& views, const Visibility& visible, uint master_count) {
    const gpu::Buffer bins = graph.create_buffer("pixel bins", master_count * sizeof(PixelBin));
    const gpu::Buffer list = graph.create_buffer("pixel list", views.atlas_pixels() * sizeof(uint));
    const uint lanes = graph.device().adapter().subgroup_size;
    const uvec2 group(classify_tile_width * gpu::subgroups_per_group,
                      lanes * classify_pixels_per_lane / classify_tile_width);
    const gpu::Groups tiles{uvec3(divide_up(views.largest, group), views.count())};
    const auto parameters = [&](gpu::Buffer target) {
        return [=, table = views.table](gpu::Pass& pass) {
            return ClassifyParameters{.views = pass.read(table),
                                      .visibility = pass.read(visible.pixels),
                                      .visible = pass.read(visible.clusters),
                                      .bins = pass.modify(bins),
                                      .pixel_list = pass.write(target)};
        };
    };
    graph.fill("classify.clear", bins, 0);
    graph.compute("classify.count", {shaders::classify_pixels, shaders::ClassifyPixelsConstants{.scatter = false}},
                  tiles, parameters({}));
    graph.compute("classify.prefix_sum", shaders::classify_prefix_sum, gpu::Groups{}, [=](gpu::Pass& pass) {
        return PrefixSumParameters{.bins = pass.modify(bins), .bin_count = master_count};
    });
    graph.compute("classify.scatter", {shaders::classify_pixels, shaders::ClassifyPixelsConstants{.scatter = true}},
                  tiles, parameters(list));
    return {bins, list};
}

}  // namespace

GBuffer shade_materials(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Visibility& visible,
                        const DBuffer& decals, bool with_geometric_normals, bool with_visibility_layers) {
    std::vector<MasterInUse> masters;
    std::ranges::copy_if(scene.masters, std::back_inserter(masters),
                         [&](const MasterInUse& use) { return use.any_opaque || visible.has_solid_layers; });
    // An empty scene still gets one pass, since later ones read the GBuffer.
    if (masters.empty()) masters.emplace_back();
    const SortedPixels sorted = classify(graph, views, visible, masters.back().master + 1);
    const auto per_pixel = [&](bool wanted, const char* name, std::uint64_t bytes) {
        return wanted ? graph.create_buffer(name, views.atlas_pixels() * bytes) : gpu::Buffer{};
    };
    const GBuffer gbuffer{
        .color = graph.create_image("gbuffer.color", {VK_FORMAT_R8G8B8A8_UNORM, views.atlas}),
        .shape = graph.create_image("gbuffer.shape", {VK_FORMAT_R16G16B16A16_UNORM, views.atlas}),
        .emission = graph.create_image("gbuffer.emission", {VK_FORMAT_R16G16B16A16_SFLOAT, views.atlas}),
        .geometric_normals = per_pixel(with_geometric_normals, "gbuffer.geometric_normals", sizeof(uint)),
        .visibility_layers = per_pixel(with_visibility_layers, "gbuffer.visibility_layers", sizeof(uint)),
        .lobes =
            per_pixel(std::ranges::any_of(masters, &MasterInUse::has_lobes), "gbuffer.lobes", sizeof(PackedLobes))};
    for (const MasterInUse& use : masters) {
        const uint master = use.master;
        const gpu::Buffer bin = sorted.bins.slice(master * sizeof(PixelBin), sizeof(PixelBin));
        graph.compute(pass_name(master),
                      {scene.graph_shaders->get(shaders::shade, GraphCode::surface, {&use, 1}),
                       shaders::ShadeConstants{.master = std::min(master, first_graph_master),
                                               .with_decals = bool(decals),
                                               .scene_features = scene.features()}},
                      bin, [=, table = views.table, pitch = views.filled.x](gpu::Pass& pass) {
                          return ShadeParameters{.scene = scene.read(pass),
                                                 .views = pass.read(table),
                                                 .visibility = pass.read(visible.pixels),
                                                 .visible = pass.read(visible.clusters),
                                                 .bin = pass.read(bin),
                                                 .pixel_list = pass.read(sorted.list),
                                                 .geometric_normals = pass.write(gbuffer.geometric_normals),
                                                 .visibility_layers = pass.write(gbuffer.visibility_layers),
                                                 .lobes = pass.write(gbuffer.lobes),
                                                 .gbuffer = {pass.write(gbuffer.color), pass.write(gbuffer.shape),
                                                             pass.write(gbuffer.emission)},
                                                 .row_pitch = pitch,
                                                 .decals = decals.sample(pass)};
                      });
    }
    return gbuffer;
}

}  // namespace oriel
