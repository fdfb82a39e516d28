#include "render/post/taa.h"

#include "render/core/sample_pattern.h"
#include "render/lighting/lighting.h"
#include "render/post/taa_data.h"
#include "shaders/taa.h"

namespace oriel {

std::vector<dvec2> taa_jitters(const HistoryStep& step) {
    static const std::vector<dvec2> pattern = sample_pattern(taa_frames);
    constexpr uint stride = 7;  // so that a few frames in a row already spread over the pixel
    std::vector<dvec2> jitters;
    jitters.reserve(step.before.size());
    for (const PostHistory* history : step.before) {
        jitters.push_back(history->taa ? pattern[history->taa->frames * stride % taa_frames] : dvec2(0));
    }
    return jitters;
}

std::vector<ViewProxy> taa_cameras(const HistoryStep& step, std::span<const ViewProxy> views) {
    std::vector<ViewProxy> cameras(views.begin(), views.end());
    for (size_t index = 0; index < cameras.size(); ++index) {
        if (const std::optional<TaaHistory>& last = step.before[index]->taa) cameras[index] = last->view;
    }
    return cameras;
}

gpu::Image resolve_taa(gpu::Graph& graph, const ViewSet& views, std::span<const ViewProxy> cameras,
                       const gpu::Image& hdr, gpu::Buffer visibility, gpu::Buffer motion, HistoryStep& step) {
    const std::uint64_t pixel_bytes = views.atlas_pixels() * sizeof(uint);
    const std::uint64_t exposure_bytes = views.count() * sizeof(float);
    const gpu::SharedImage picture = step.memory->image(hdr.description);
    const gpu::SharedBuffer records = step.memory->buffer(pixel_bytes + exposure_bytes, gpu::Memory::device);

    EarlierResources earlier;
    std::vector<TaaPast> pasts(views.count());
    for (uint index = 0; index < views.count(); ++index) {
        const std::optional<TaaHistory>& last = step.before[index]->taa;
        step.after[index].taa = {picture,           records,        views.atlas_pixels() + index,
                                 views.rows[index], cameras[index], last ? last->frames + 1 : 1};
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
