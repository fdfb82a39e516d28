#include "render/readback.h"

namespace oriel {
namespace {

template <class T>
void cut_out(const gpu::Download& download, size_t channels, const View& view, std::vector<T>& picture) {
    if (!download) return;
    const std::span<const T> atlas = download.read<T>();
    picture.clear();
    picture.reserve(size_t(view.size.x) * view.size.y * channels);
    for (size_t y = 0; y < size_t(view.size.y); ++y) {
        const auto row = atlas.subspan((view.first_pixel + y * view.row_pitch) * channels, view.size.x * channels);
        picture.insert(picture.end(), row.begin(), row.end());
    }
}

}  // namespace

Readback::Readback(gpu::Graph& graph, const ViewSet& views, const FramePictures& pictures, const FrameOutputs& wanted)
    : views_(views.rows) {
    if (wanted.display) display_ = graph.download("read.display", pictures.color.display);
    if (wanted.linear) linear_ = graph.download("read.linear", pictures.color.linear);
    if (wanted.depth) depth_ = graph.download("read.depth", pictures.labels.depth);
    if (wanted.normal) normal_ = graph.download("read.normal", pictures.labels.normal);
    if (wanted.ids) ids_ = graph.download("read.ids", pictures.labels.ids);
    if (wanted.motion) motion_ = graph.download("read.motion", pictures.motion);
}

void Readback::collect(std::span<const uint> places, std::vector<ViewPictures>& results) const {
    for (size_t index = 0; index < views_.size(); ++index) {
        const View& view = views_[index];
        ViewPictures& result = results[places[index]];
        cut_out(display_, 4, view, result.display);
        cut_out(linear_, 4, view, result.linear);
        cut_out(depth_, 1, view, result.depth);
        cut_out(normal_, 3, view, result.normal);
        cut_out(ids_, 1, view, result.ids);
        cut_out(motion_, 2, view, result.motion);
    }
}

}  // namespace oriel
