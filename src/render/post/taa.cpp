#include "render/post/taa.h"

#include "render/core/hdr.h"
#include "render/core/sample_pattern.h"
#include "render/post/taa_data.h"
#include "shaders/taa.h"

namespace oriel {
namespace {

struct TaaHistory {
    static constexpr HistoryRules rules{.idle_frames = 8, .ends_at_resize = true};

    gpu::SharedImage picture;   // it and `records` hold all the views that this one was drawn with
    gpu::SharedBuffer records;  // one for each pixel of the atlas, and then an exposure for each view
    std::uint64_t exposure_word = 0;
    ViewRow row{};
    ViewProxy view;
    uint frames = 0;  // since the history began
};

}  // namespace

std::vector<dvec2> taa_jitters(const GroupHistory& history, std::size_t view_count) {
    static const std::vector<dvec2> pattern = sample_pattern(taa_frames);
    constexpr uint stride = 7;  // so that a few frames in a row already spread over the pixel
    std::vector<dvec2> jitters(view_count, dvec2(0));
    for (size_t index = 0; index < view_count; ++index) {
        if (const auto* last = history.before<TaaHistory>(index))
            jitters[index] = pattern[last->frames * stride % taa_frames];
    }
    return jitters;
}

std::vector<ViewProxy> taa_cameras(const GroupHistory& history, std::span<const ViewProxy> views) {
    std::vector<ViewProxy> cameras(views.begin(), views.end());
    for (size_t index = 0; index < cameras.size(); ++index) {
        if (const auto* last = history.before<TaaHistory>(index)) cameras[index] = last->view;
    }
    return cameras;
}

gpu::Image resolve_taa(gpu::Graph& graph, const ViewSet& views, std::span<const ViewProxy> cameras,
                       const gpu::Image& hdr, gpu::Buffer visibility, gpu::Buffer motion, const GroupHistory& history) {
    const std::uint64_t pixel_bytes = views.atlas_pixels() * sizeof(uint);
    const std::uint64_t exposure_bytes = views.count() * sizeof(float);
    const gpu::SharedImage picture = history.memory().image(hdr.description);
    const gpu::SharedBuffer records = history.memory().buffer(pixel_bytes + exposure_bytes, gpu::Memory::device);

    EarlierResources earlier;
    std::vector<TaaPast> pasts(views.count());
    for (uint index = 0; index < views.count(); ++index) {
        const auto* last = history.before<TaaHistory>(index);
        history.keep(index, TaaHistory{picture, records, views.atlas_pixels() + index, views.rows[index],
                                       cameras[index], last ? last->frames + 1 : 1});
        if (!last) continue;
        pasts[index] = {.records = earlier.add(graph, last->records, last->row.first_pixel * sizeof(uint)),
                        .exposure = earlier.add(graph, last->records, last->exposure_word * sizeof(uint)),
                        .atlas_offset = last->row.atlas_offset,
                        .depth_terms = last->row.depth_terms,
                        .row_pitch = last->row.row_pitch,
                        .picture = earlier.add(graph, last->picture)};
    }

    const gpu::Buffer past_table = graph.upload("taa.views", pasts);
    const gpu::Image target = graph.import(picture);
    const gpu::Buffer kept = graph.import(records);
    graph.compute("taa", shaders::taa, views.pixels(), [=, table = views.table](gpu::Pass& pass) {
        earlier.read(pass);
        return TaaParameters{.views = pass.read(table),
                             .pasts = pass.read(past_table),
                             .visibility = pass.read(visibility),
                             .motion = pass.read(motion),
                             .records = pass.write(kept.slice(0, pixel_bytes)),
                             .exposures = pass.write(kept.slice(pixel_bytes, exposure_bytes)),
                             .hdr = pass.sample(hdr),
                             .target = pass.write(target),
                             .largest_value = largest_value(target)};
    });
    return target;
}

}  // namespace oriel
