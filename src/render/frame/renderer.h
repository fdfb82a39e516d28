#pragma once

#include <functional>
#include <span>

#include "gpu/device_info.h"
#include "proxy/distortion.h"
#include "proxy/settings/settings.h"

namespace oriel {

class BatchBlock;
class BlockPool;
struct HostFrame;
struct PostAssets;
struct StartedFrame;
struct UserPassList;
struct ViewOverlays;

/// Which pictures to bring back to the CPU.
struct FrameOutputs {
    bool display = false;
    bool linear = false;
    bool depth = false;
    bool normal = false;
    bool ids = false;
    bool motion = false;
    bool classes = false;
};

inline bool has_color(const FrameOutputs& outputs) {
    return outputs.display || outputs.linear;
}

inline bool has_labels(const FrameOutputs& outputs) {
    return outputs.depth || outputs.normal || outputs.ids || outputs.motion || outputs.classes;
}

/// The outputs by number, in the order of the public Output.
constexpr std::array output_flags = {&FrameOutputs::display, &FrameOutputs::linear, &FrameOutputs::depth,
                                     &FrameOutputs::normal,  &FrameOutputs::ids,    &FrameOutputs::motion,
                                     &FrameOutputs::classes};
constexpr std::array<uint, output_flags.size()> output_words = {1, 4, 1, 3, 1, 2, 1};  // a pixel
template <class T>
using PerOutput = std::array<T, output_flags.size()>;

/// Asks for a still's pictures, which have one size, in a block for each output.
struct BatchRequest {
    bool for_cuda = false;
    std::uint64_t working_bytes = 0;  // see BatchOptions
};

/// How some of a frame's views are drawn.
struct ViewStyle {
    RenderSettings settings;
    std::shared_ptr<const UserPassList> passes;  // may be null
    std::shared_ptr<const PostAssets> post;      // what the settings' files hold; may be null
};

/// What a view may have beyond its camera.
struct ViewExtras {
    std::optional<std::uint64_t> id;                    // names its history; by default, its place in the frame does
    uint style = 0;                                     // among the request's
    std::optional<ViewProxy> previous;                  // what motion is measured from, in place of its history
    std::shared_ptr<const TextureData> capture;         // of the view's size; receives its linear picture
    std::vector<uvec2> picks;                           // pixels within the view
    bool camera_cut = false;                            // TAA and the exposure forget the frames before
    std::shared_ptr<const ViewOverlays> overlays;       // may be null
    std::shared_ptr<const LensDistortion> distortion;   // if there is one, the view is its source
    std::shared_ptr<const std::vector<uvec3>> classes;  // of its world: rising runs of ids as first, end and class
};

struct FrameRequest {
    std::span<const ViewProxy> views;
    RenderSettings settings;
    FrameOutputs outputs;  // with none, the display picture is drawn and left on the GPU
    bool still = true;     // supersampled and repeatable; else one sample, as a game would draw it
    std::function<void(double fraction)> on_progress;
    std::span<const ViewExtras> extras;  // none, or one for each view
    std::span<const ViewStyle> styles;   // if there are none, `settings` holds for all views
    const HostFrame* host = nullptr;     // not in a still
    bool checked = false;                // drawn again if a queue overflows, even if nothing is read back
    std::optional<BatchRequest> batch;
};

struct PickedPixel {
    uint id = 0;
    dvec3 position{0};
    std::optional<uint> overlay;  // the entity, if that was hit in place of a surface
};

/// The pictures of one view, row 0 at the top. Those not asked for are empty.
struct ViewPictures {
    uvec2 size{0};
    std::vector<std::uint8_t> display;  // sRGB, straight alpha, 4 a pixel
    std::vector<float> linear;          // premultiplied RGBA, before exposure and tone map
    std::vector<float> depth;           // metres along the view axis; 0 where nothing is hit
    std::vector<float> normal;          // world space, 3 a pixel
    std::vector<uint> ids;
    std::vector<float> motion;  // pixels right and down, 2 a pixel
    std::vector<PickedPixel> picks;
    std::vector<uint> classes;
    float exposure = 1;  // of a still
};

struct PassTiming {
    std::string name;
    std::string stage;  // update, visibility, surface, light, through, post or output
    double gpu_ms = 0;
};

/// The cost of a frame; of a still, summed over its samples.
struct FrameReport {
    double gpu_ms = 0;
    double cpu_ms = 0;  // in applying, recording and collecting, without the waits for the GPU
    double submit_ms = 0;
    std::uint64_t gpu_memory_bytes = 0;
    std::uint64_t triangles_in_scene = 0;
    std::uint64_t triangles_rasterized = 0;        // in the clusters that passed culling, in one sample
    uint dispatches = 0;                           // and draws, in one sample
    uint shadow_maps_drawn = 0;                    // cascades, and faces of point and spot lights, in all samples
    uint redraws = 0;                              // because a queue had to grow
    uint overflows = 0;                            // 1 if a queue was too small and the frame was not drawn again
    RasterMode raster_mode = RasterMode::compute;  // the one used
    std::vector<PassTiming> passes;
};

struct RenderedFrame {
    std::vector<ViewPictures> views;
    FrameReport report;
    PerOutput<std::shared_ptr<BatchBlock>> blocks;  // of a batch, whose views hold no pictures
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

    /// Submits a frame. Only stills, frames that are read back or checked, and the first of a view at its size wait for
    /// the device here, to be drawn again if a queue overflows. With no views, it only moves the uploads along.
    std::shared_ptr<StartedFrame> start(const FrameRequest& request);
    /// Waits for a frame. Call it once for each, in order.
    RenderedFrame finish(StartedFrame& frame);
    /// Starts a checked frame and finishes it.
    RenderedFrame render(FrameRequest request);

    /// Gradual uploads are done in the order in which they were asked for.
    struct Uploads {
        std::uint64_t asked = 0;
        std::uint64_t done = 0;
    };
    Uploads uploads();

private:
    struct State;
    std::shared_ptr<gpu::Device> device_;
    std::shared_ptr<BlockPool> block_pool_;
    std::unique_ptr<State> state_;
};

}  // namespace oriel
