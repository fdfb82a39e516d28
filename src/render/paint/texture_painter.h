#pragma once

#include <map>

#include "gpu/graph.h"
#include "render/core/persistent_state.h"
#include "render/scene/materials.h"

namespace oriel {

struct PaintCanvas;

/// Gives painted textures their texels. It works in buffers, since shaders cannot write sRGB images.
class TexturePainter : public Persistent {
public:
    TexturePainter(gpu::FramePool& pool, gpu::Schedule schedule)
        : pool_(pool), schedule_(schedule), uploader_(pool.device()) {}

    /// Submits the graphs that fill an image: they start from its earlier image if it has one, and paint the strokes
    /// that this lacks. The result does not depend on where they start.
    void paint(const Materials::BlankImage& blank);
    /// Returns the graphs that have been submitted since the last call.
    std::vector<gpu::Flight> take_flights() { return std::exchange(flights_, {}); }

    void commit(const FrameInfo& frame) override;

private:
    /// A PaintCanvas on the GPU.
    struct Resident {
        gpu::SharedBuffer base;  // all its levels
        gpu::SharedBuffer sources;
        uint idle_frames = 0;
    };

    const Resident& require(const std::shared_ptr<const PaintCanvas>& canvas);

    gpu::FramePool& pool_;
    gpu::Schedule schedule_;
    gpu::Uploader uploader_;
    std::map<std::weak_ptr<const PaintCanvas>, Resident, std::owner_less<>> canvases_;
    std::vector<gpu::Flight> flights_;
};

}  // namespace oriel
