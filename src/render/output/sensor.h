// The pictures of a still that no single sample pass can finish: those with a rolling shutter, noise or forward motion.
#pragma once

#include "proxy/settings/sensor_settings.h"
#include "render/output/lens.h"
#include "render/post/grade.h"

namespace oriel {

/// A rolling shutter is drawn at `last + 1` even moments, from that of the top row to that of the bottom row.
struct Band {
    uint index = 0;
    uint last = 0;
};

/// What the noise needs to know of the way from radiance to the display.
struct NoiseOptions {
    const NoiseSettings& settings;
    uint step = 0;          // see FrameRequest::step_number
    gpu::Buffer exposures;  // may be absent
    Grading grading;
    ToneOperator tone_operator{};
};

/// Gathers the outputs of some views' sample passes. It lives from the first of those until they are read back.
class Sensor {
public:
    /// Keeps the rows of a band. With `is_reversed`, the motion is that from the present state to the previous one.
    void record(gpu::Graph& graph, gpu::FramePool& pool, const OutputBuffers& drawn, Band band, float readout,
                bool is_reversed);

    /// Returns the finished pictures. `noise` may be null, and otherwise needs the linear picture to have been kept.
    OutputBuffers read_out(gpu::Graph& graph, const ViewSet& views, const ViewGroup& group, OutputSet wanted,
                           const NoiseOptions* noise) const;

private:
    OutputBuffers shape_;  // without buffers
    PerOutput<gpu::SharedBuffer> pictures_;
    PerOutput<std::uint64_t> bytes_;
};

}  // namespace oriel
