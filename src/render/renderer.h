#pragma once

#include <functional>
#include <span>

#include "gpu/device_info.h"
#include "proxy/settings.h"
#include "proxy/view.h"

namespace oriel {

/// Which pictures to bring back to the CPU.
struct FrameOutputs {
    bool display = false;
    bool linear = false;
    bool depth = false;
    bool normal = false;
    bool ids = false;
};

struct FrameRequest {
    std::span<const ViewProxy> views;
    RenderSettings settings;
    FrameOutputs outputs;  // with none, the display picture is drawn and left on the GPU
    bool still = true;     // supersampled and repeatable; else one sample, as a game would draw it
    std::function<void(double fraction)> on_progress;
};

/// The pictures of one view, row 0 at the top. Those not asked for are empty.
struct ViewPictures {
    uvec2 size{0};
    std::vector<std::uint8_t> display;  // sRGB, straight alpha, 4 a pixel
    std::vector<float> linear;          // premultiplied RGBA, before exposure and tone map
    std::vector<float> depth;           // metres along the view axis; 0 where nothing is hit
    std::vector<float> normal;          // world space, 3 a pixel
    std::vector<uint> ids;
};

struct PassTiming {
    std::string name;
    std::string stage;  // update, visibility, surface, light, post or output
    double gpu_ms = 0;
};

/// The cost of a frame; of a still, summed over its samples.
struct FrameReport {
    double gpu_ms = 0;
    double cpu_ms = 0;  // without the wait for the GPU
    std::uint64_t gpu_memory_bytes = 0;
    std::uint64_t triangles_in_scene = 0;
    std::uint64_t triangles_rasterized = 0;        // in the clusters that passed culling, in one sample
    uint dispatches = 0;                           // and draws, in one sample
    uint redraws = 0;                              // because a queue had to grow
    RasterMode raster_mode = RasterMode::compute;  // the one used
    std::vector<PassTiming> passes;
};

struct RenderedFrame {
    std::vector<ViewPictures> views;
    FrameReport report;
};

/// Switches for tests.
struct RendererOptions {
    bool paranoid = false;          // a full barrier after each pass, no shared memory, poison in transient memory
    uint first_queue_capacity = 0;  // items; 0 is each queue's own
};

/// Holds the GPU's copy of the worlds and draws views of them.
class Renderer {
public:
    explicit Renderer(std::shared_ptr<gpu::Device> device, const RendererOptions& options = {});
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    void apply(std::span<const Command> commands);

    /// Draws all the views with the same dispatches, and waits for them.
    RenderedFrame render(const FrameRequest& request);

private:
    struct State;
    std::shared_ptr<gpu::Device> device_;
    std::unique_ptr<State> state_;
};

}  // namespace oriel
