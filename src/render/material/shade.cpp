#include "render/material/shade.h"

#include "shaders/classify_pixels.h"
#include "shaders/classify_prefix_sum.h"
#include "shaders/master_standard.h"
#include "shaders/master_unlit.h"

namespace oriel {
namespace {

struct Master {
    const char* pass;
    const gpu::Shader& shader;
};

// In the order of MasterMaterial.
const Master masters[] = {{"shade.standard", shaders::master_standard}, {"shade.unlit", shaders::master_unlit}};
constexpr uint master_count = std::size(masters);

struct SortedPixels {
    gpu::Buffer bins;
    gpu::Buffer list;
};

SortedPixels classify(gpu::Graph& graph, const ViewSet& views, const Visibility& visible) {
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
    graph.compute("classify.count", {shaders::classify_pixels, {false}}, tiles, parameters({}));
    graph.compute("classify.prefix_sum", shaders::classify_prefix_sum, gpu::Groups{}, [=](gpu::Pass& pass) {
        return PrefixSumParameters{.bins = pass.modify(bins), .bin_count = master_count};
    });
    graph.compute("classify.scatter", {shaders::classify_pixels, {true}}, tiles, parameters(list));
    return {bins, list};
}

}  // namespace

GBuffer shade_materials(gpu::Graph& graph, const SceneHandles& scene, const ViewSet& views, const Visibility& visible,
                        bool with_facets) {
    const SortedPixels sorted = classify(graph, views, visible);
    const GBuffer gbuffer{
        .color = graph.create_image("gbuffer.color", {VK_FORMAT_R8G8B8A8_UNORM, views.atlas}),
        .shape = graph.create_image("gbuffer.shape", {VK_FORMAT_R16G16B16A16_UNORM, views.atlas}),
        .emission = graph.create_image("gbuffer.emission", {VK_FORMAT_R16G16B16A16_SFLOAT, views.atlas}),
        .facets =
            with_facets ? graph.create_buffer("gbuffer.facets", views.atlas_pixels() * sizeof(uint)) : gpu::Buffer{}};
    // An empty scene still gets one pass, since later ones read the GBuffer.
    const uint in_use = std::max(scene.masters, 1u);
    for (uint master = 0; master < master_count; ++master) {
        if ((in_use >> master & 1) == 0) continue;
        const gpu::Buffer bin = sorted.bins.slice(master * sizeof(PixelBin), sizeof(PixelBin));
        graph.compute(masters[master].pass, {masters[master].shader, scene.specialize()}, bin,
                      [=, table = views.table, pitch = views.atlas.x](gpu::Pass& pass) {
                          return ShadeParameters{.scene = scene.read(pass),
                                                 .views = pass.read(table),
                                                 .visibility = pass.read(visible.pixels),
                                                 .visible = pass.read(visible.clusters),
                                                 .bin = pass.read(bin),
                                                 .pixel_list = pass.read(sorted.list),
                                                 .tints = pass.read(scene.tints),
                                                 .facets = pass.write(gbuffer.facets),
                                                 .gbuffer = {pass.write(gbuffer.color), pass.write(gbuffer.shape),
                                                             pass.write(gbuffer.emission)},
                                                 .row_pitch = pitch};
                      });
    }
    return gbuffer;
}

}  // namespace oriel
