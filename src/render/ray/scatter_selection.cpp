#include "render/ray/scatter_selection.h"

#include <bit>

#include "render/ray/bvh_fitting.h"
#include "shaders/select_scatter.h"

namespace oriel {

ScatterSelection::ScatterSelection(gpu::Graph& graph, const SceneHandles& scene, const ScatterStore& scatter,
                                   const ViewProxy& view, bool is_live)
    : cells_(scatter.cells_of(view.world)) {
    if (cells_.empty()) return;
    std::vector<uint> rows(cells_.size());
    std::ranges::transform(cells_, rows.begin(), &std::pair<uint, MeshId>::first);
    const gpu::Buffer choices = graph.create_buffer("scatter choices", rows.size() * sizeof(std::uint64_t));
    graph.compute("rays.scatter",
                  {shaders::select_scatter, shaders::SelectScatterConstants{.scene_features = scene.features()}},
                  bvh_groups(uint(rows.size())),
                  [=, eye = graph.upload("rays.anchors", std::vector{anchor_row(view.eye, 0)}),
                   table = graph.upload("rays.cells", rows), count = uint(rows.size())](gpu::Pass& pass) {
                      return SelectScatterParameters{scene.read(pass),    pass.read(eye), pass.read(table),
                                                     pass.write(choices), count,          is_live};
                  });
    chosen_ = graph.download("rays.scatter.read", choices);
}

std::vector<std::pair<uint, MeshId>> ScatterSelection::members() const {
    std::vector<std::pair<uint, MeshId>> members;
    for (std::size_t index = 0; index < cells_.size(); ++index) {
        const auto [row, mesh] = cells_[index];
        for (std::uint64_t left = chosen_.read<std::uint64_t>()[index]; left != 0; left &= left - 1) {
            members.emplace_back(scatter_bit | (row * cell_capacity + uint(std::countr_zero(left))), mesh);
        }
    }
    return members;
}

}  // namespace oriel
