#include "render/readback.h"

namespace oriel {
namespace {

template <class T>
void cut_out(const gpu::Graph& graph, std::optional<gpu::Download> download, size_t channels, const View& view,
             std::vector<T>& picture) {
    if (!download) return;
    const std::span<const T> atlas = graph.result<T>(*download);
    picture.clear();
    picture.reserve(size_t(view.size.x) * view.size.y * channels);
    for (size_t y = 0; y < size_t(view.size.y); ++y) {
        const auto row = atlas.subspan((view.first_pixel + y * view.row_pitch) * channels, view.size.x * channels);
        picture.insert(picture.end(), row.begin(), row.end());
    }
}

}  // namespace

Readback::Readback(gpu::Graph& graph, const FramePictures& pictures, const FrameOutputs& wanted) : graph_(graph) {
    if (wanted.display) display_ = graph.download("read.display", pictures.color.display);
    if (wanted.linear) linear_ = graph.download("read.linear", pictures.color.linear);
    if (wanted.depth) depth_ = graph.download("read.depth", pictures.labels.depth);
    if (wanted.normal) normal_ = graph.download("read.normal", pictures.labels.normal);
    if (wanted.ids) ids_ = graph.download("read.ids", pictures.labels.ids);
}

void Readback::collect(const ViewSet& views, std::vector<ViewPictures>& results) const {
    results.resize(views.count());
    for (size_t index = 0; index < results.size(); ++index) {
        const View& view = views.rows[index];
        ViewPictures& result = results[index];
        result.size = view.size;
        cut_out(graph_, display_, 4, view, result.display);
        cut_out(graph_, linear_, 4, view, result.linear);
        cut_out(graph_, depth_, 1, view, result.depth);
        cut_out(graph_, normal_, 3, view, result.normal);
        cut_out(graph_, ids_, 1, view, result.ids);
    }
}

}  // namespace oriel
