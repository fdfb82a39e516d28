#include "render/output/sensor.h"

#include <numbers>

#include "render/output/sensor_data.h"
#include "shaders/forward_motion.h"
#include "shaders/hash_pictures.h"
#include "shaders/record_band.h"
#include "shaders/sensor_noise.h"

namespace oriel {
namespace {

bool goes_all_round(const LensDistortion* lens) {
    constexpr double rounding = 1e-6;
    return lens != nullptr && lens->shape.model == lens_equirectangular &&
           std::abs(lens->edges.y - lens->edges.x - 2 * std::numbers::pi) < rounding;
}

/// `pictures` holds the reversed motion in place of the forward one.
void look_forward(gpu::Graph& graph, const ViewGroup& group, OutputBuffers& pictures) {
    std::vector<uint> wraps;
    for (std::size_t view = 0; view < group.views.size(); view += group.faces)
        wraps.push_back(goes_all_round(group.extras[view]->distortion.get()));
    const gpu::Buffer backward = pictures.buffers[Output::motion];
    const gpu::Buffer forward = graph.create_buffer("forward motion", backward.size);
    const gpu::Buffer occlusion = graph.create_buffer("forward occlusion", backward.size / 2);
    const gpu::Buffer reversed = std::exchange(pictures.buffers[Output::forward_motion], forward);
    pictures.buffers[Output::forward_occlusion] = occlusion;
    graph.compute("forward_motion", shaders::forward_motion, pictures.pixels(),
                  [=, layouts = graph.upload("layouts", pictures.layouts),
                   flags = graph.upload("wraps", wraps)](gpu::Pass& pass) {
                      return ForwardMotionParameters{pass.read(layouts),  pass.read(flags),    pass.read(backward),
                                                     pass.read(reversed), pass.write(forward), pass.write(occlusion)};
                  });
}

gpu::Buffer hash_pictures(gpu::Graph& graph, const OutputBuffers& pictures, gpu::Buffer layouts) {
    const gpu::Buffer hashes = graph.create_buffer("picture hashes", pictures.layouts.size() * sizeof(uint));
    graph.fill("noise.clear", hashes, 0);
    graph.compute("noise.hash", shaders::hash_pictures, pictures.pixels(),
                  [=, linear = pictures.buffers[Output::linear]](gpu::Pass& pass) {
                      return HashPicturesParameters{pass.read(layouts), pass.read(linear), pass.accumulate(hashes)};
                  });
    return hashes;
}

void add_noise(gpu::Graph& graph, const ViewSet& views, const OutputBuffers& pictures, const NoiseOptions& noise) {
    const gpu::Buffer linear = pictures.buffers[Output::linear];
    const gpu::Buffer display = pictures.buffers[Output::display];
    const gpu::Buffer layouts = graph.upload("layouts", pictures.layouts);
    const gpu::Buffer hashes = hash_pictures(graph, pictures, layouts);
    const shaders::SensorNoiseConstants constants{.steps = noise.grading.steps, .with_display = bool(display)};
    graph.compute("noise", {shaders::sensor_noise, constants}, pictures.pixels(),
                  [=, table = views.table, faces = views.faces](gpu::Pass& pass) {
                      return SensorNoiseParameters{.layouts = pass.read(layouts),
                                                   .hashes = pass.read(hashes),
                                                   .views = pass.read(table),
                                                   .exposures = pass.read(noise.exposures),
                                                   .linear = pass.modify(linear),
                                                   .display = pass.modify(display),
                                                   .grade = noise.grading.read(pass),
                                                   .tone_operator = uint(noise.tone_operator),
                                                   .faces = faces,
                                                   .white_electrons = noise.settings.white,
                                                   .read_electrons = noise.settings.read,
                                                   .seed = noise.settings.seed,
                                                   .step = noise.step};
                  });
}

}  // namespace

void Sensor::record(gpu::Graph& graph, gpu::FramePool& pool, const OutputBuffers& drawn, Band band, float readout,
                    bool is_reversed) {
    for (const OutputInfo& info : output_table) {
        const gpu::Buffer source = drawn.buffers[info.output];
        if (!source) continue;
        shape_ = {drawn.places, drawn.layouts, drawn.largest};
        const Output kept = is_reversed ? Output::forward_motion : info.output;
        if (!pictures_[kept]) pictures_[kept] = pool.buffer(source.size, gpu::Memory::device);
        bytes_[kept] = source.size;
        const shaders::RecordBandConstants constants{.words_per_pixel = uint(info.pixel_bytes() / sizeof(uint)),
                                                     .is_color = info.resampling == Resampling::color,
                                                     .is_motion = info.output == Output::motion};
        graph.compute("sensor.record", {shaders::record_band, constants}, drawn.pixels(),
                      [=, layouts = graph.upload("layouts", drawn.layouts),
                       target = graph.import(pictures_[kept])](gpu::Pass& pass) {
                          return RecordBandParameters{pass.read(layouts),  pass.read(source),
                                                      pass.modify(target), band.index,
                                                      band.last,           is_reversed ? -readout : readout};
                      });
    }
}

OutputBuffers Sensor::read_out(gpu::Graph& graph, const ViewSet& views, const ViewGroup& group, OutputSet wanted,
                               const NoiseOptions* noise) const {
    OutputBuffers result = shape_;
    for (const OutputInfo& info : output_table) {
        if (const gpu::SharedBuffer& kept = pictures_[info.output])
            result.buffers[info.output] = graph.import(kept).slice(0, bytes_[info.output]);
    }
    if (wanted.looks_forward()) look_forward(graph, group, result);
    if (noise != nullptr) add_noise(graph, views, result, *noise);
    for (const OutputInfo& info : output_table) {
        if (!wanted.has(info.output)) result.buffers[info.output] = {};
    }
    return result;
}

}  // namespace oriel
