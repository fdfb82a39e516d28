#include "render/path/environment_trees.h"

#include <bit>
#include <map>

#include "render/path/light_tree_data.h"
#include "render/sky/capture.h"
#include "shaders/weigh_environment.h"

namespace oriel {
namespace {

/// Its texels are a third of a degree wide, which is less than the sun is.
constexpr uint widest_sampled_mip = 1024;

EnvironmentTree tree_of(const EnvironmentMaps& maps) {
    const gpu::ImageDescription& image = maps.panorama->description();
    uint mip = 0;
    while (glm::any(glm::greaterThan(image.level_size(mip), uvec2(widest_sampled_mip)))) ++mip;
    return {image.level_size(mip), maps.panorama->sampled_index(), mip, maps.prefiltered->sampled_index()};
}

}  // namespace

EnvironmentTables weigh_environments(gpu::Graph& graph, const Lighting& lighting, const ViewSet& views,
                                     const MediaTables& media) {
    std::vector<EnvironmentTree> rows;
    std::vector<EnvironmentTree> distinct;
    std::map<uint, std::size_t> places;  // in that, by panorama
    uint entries = 0;
    uint deepest = 0;
    for (const ViewRow& view : views.rows) {
        const Media* air = media ? &(*media.host_rows)[rows.size()] : nullptr;
        EnvironmentTree tree =
            air != nullptr && air->has_atmosphere
                ? EnvironmentTree{captured_panorama_size(view.size), air->images.panorama, 0, air->images.prefiltered}
                : tree_of(lighting.maps_of(WorldId(view.lighting)));
        const auto [place, is_new] = places.try_emplace(tree.panorama, distinct.size());
        if (is_new) {
            tree.depth = std::bit_width(uint(std::max({tree.size.x, tree.size.y, 2})) - 1);
            tree.first_entry = std::exchange(entries, entries + first_entry_of_level(tree.depth));
            deepest = std::max(deepest, tree.depth);
            distinct.push_back(tree);
        }
        rows.push_back(distinct[place->second]);
    }
    const gpu::Buffer trees = graph.upload("paths.environments", distinct);
    const gpu::Buffer weights = graph.create_buffer("environment weights", std::uint64_t{entries} * sizeof(vec4));
    for (uint height = 0; height < deepest; ++height) {
        const gpu::Threads nodes{uvec3(uvec2(1u << (deepest - 1 - height)), distinct.size())};
        graph.compute("paths.environment", shaders::weigh_environment, nodes, [=](gpu::Pass& pass) {
            media.read_rows(pass);
            return EnvironmentTreeParameters{pass.read(trees), pass.modify(weights), height};
        });
    }
    return {graph.upload("paths.environments", rows), weights};
}

}  // namespace oriel
