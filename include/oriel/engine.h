#pragma once

#include <oriel/frame.h>
#include <oriel/pending.h>

namespace oriel::inline v1 {

// In oriel/vulkan.h.
struct CustomPass;
struct VulkanDevice;
struct VulkanFrame;

/// A Vulkan device.
struct DeviceInfo {
    std::uint32_t index = 0;           ///< Its place in `list_devices`.
    std::string name;                  ///< As its driver gives it.
    std::string uuid;                  ///< 8-4-4-4-12 hexadecimal digits.
    std::string driver;                ///< The driver's name and version.
    std::uint32_t vendor_id = 0;       ///< For a GPU, its maker's PCI id.
    bool is_cpu = false;               ///< Whether it is software, such as the built-in lavapipe.
    std::uint64_t memory_bytes = 0;    ///< Its own memory.
    std::vector<std::string> missing;  ///< What Oriel needs and it lacks; empty if it is usable.
    /// The variable, such as CUDA_VISIBLE_DEVICES, that keeps "auto" and "gpu" from choosing it; else empty.
    std::string hidden_by;
};

/// Every Vulkan device of this machine. Empty if there is no driver.
std::vector<DeviceInfo> list_devices();

/// How to start an engine.
struct EngineOptions {
    /// "auto" (a GPU, or else the CPU), "gpu" (which throws rather than fall back), "cpu", an index, a UUID, or
    /// "cuda:N" for the one that CUDA numbers so. The first two pass over the GPUs that are `DeviceInfo::hidden_by` a
    /// variable, and prefer the one that it names first.
    std::string device = "auto";
    /// Runs Vulkan's validation layer, which is slow. Throws if the layer is not installed. To find it, this
    /// sets VK_ADD_LAYER_PATH unless that is set, so no other thread may read the environment meanwhile.
    bool validation = false;
    /// Compiled pipelines are kept under this folder between runs. Empty keeps none.
    std::filesystem::path cache_folder = default_cache_folder();
    /// Called on the caller's thread before each sample of a still, with the share of it that is done. It must not use
    /// the engine.
    std::function<void(double fraction)> on_progress;
    /// How far the caller may run ahead, from 0 to 2: `submit` returns once the render thread has finished with the
    /// frame this many before. The device may be up to two more frames behind.
    std::uint32_t frame_lag = 1;
    /// If false, the engine starts no render, submit or loading thread, and each call does their work itself. The
    /// pictures are the same.
    bool threads = true;
    /// Runs the paranoid render graph, which is slow: it has a full barrier after each pass, shares no memory between
    /// passes, and fills new memory with poison. A picture that it changes reveals a pass, perhaps a custom one, that
    /// uses a resource without declaring it.
    bool paranoid = false;
};

/// Draws scenes on one device. A scene is uploaded when it is first drawn, and released in the first frame after its
/// last handle has gone. Use an engine from one thread at a time, the game thread: the one that changes its scenes.
/// In a forked child, an inherited engine throws when it is used, and can be destroyed.
class Engine {
public:
    /// Opens a device. Throws, naming what is missing, if none that was asked for is usable.
    explicit Engine(const EngineOptions& options = {});
    /// Draws on the host's device. `options.device` and `options.validation` are not used. Throws if it is unusable.
    explicit Engine(const VulkanDevice& device, const EngineOptions& options = {});
    /// Finishes all that it was given, and releases the device.
    ~Engine();
    /// Takes over another engine, which may then only be destroyed or assigned to.
    Engine(Engine&& other) noexcept;
    /// Likewise.
    Engine& operator=(Engine&& other) noexcept;

    /// The device in use.
    const DeviceInfo& device() const;
    /// Its handles, for making images and semaphores on it.
    VulkanDevice vulkan() const;

    /// Draws supersampled pictures and waits for them. The views may differ in scene and size, and share
    /// dispatches. On one device, the same request gives the same bytes, whatever was drawn before.
    Frame render_still(std::span<const View> views, const Settings& settings = {},
                       const std::vector<Output>& outputs = {Output::display});
    /// The same, for one view.
    Frame render_still(const View& view, const Settings& settings = {},
                       const std::vector<Output>& outputs = {Output::display});

    /// Queues stills of any number of views of one size, whose frame holds `Frame::arrays`. Each picture has the bytes
    /// that `render_still` gives for its view alone. Views that do not fit the device together are drawn in parts.
    PendingFrame submit_batch(std::span<const View> views, const Settings& settings = {},
                              const BatchOptions& options = {});

    /// Draws a frame as a game would, and waits for it: one sample a pixel, culled with the help of the frame before.
    /// With no outputs, the display picture is drawn but stays on the device.
    Frame render_frame(std::span<const View> views, const Settings& settings = {},
                       const std::vector<Output>& outputs = {});
    /// The same, for one view.
    Frame render_frame(const View& view, const Settings& settings = {}, const std::vector<Output>& outputs = {});

    /// Queues such a frame of the scenes as they are now, and waits only as `frame_lag` asks; the scenes may then
    /// change at once. For a first frame, a resize or a frame with outputs, that wait takes in the device's time. With
    /// no views, it only moves uploads and releases along. If it throws, whether for its arguments or for an earlier
    /// error on the engine's threads, the frame is not queued and no change is lost.
    PendingFrame submit(std::span<const View> views, const Settings& settings = {},
                        const std::vector<Output>& outputs = {});
    /// The same, for one view.
    PendingFrame submit(const View& view, const Settings& settings = {}, const std::vector<Output>& outputs = {});
    /// The same, into the host's images.
    PendingFrame submit_to(const VulkanFrame& frame, std::span<const View> views, const Settings& settings = {},
                           const std::vector<Output>& outputs = {});
    /// The same, for one view.
    PendingFrame submit_to(const VulkanFrame& frame, const View& view, const Settings& settings = {},
                           const std::vector<Output>& outputs = {});

    /// Runs a command on the render thread, after the frames before it are recorded and before those after it are. It
    /// must not use the engine, wait for it, or touch a scene. What it throws reaches the caller: see oriel/pending.h.
    void enqueue(std::function<void()> command);
    /// A fence after all that has been queued.
    Fence fence();

    /// Loads a model as `Model::load` does, but in the background, and then uploads a little of it with each frame.
    /// Dropping the handle before the model is taken from it cancels what is left.
    PendingModel load_model(const std::filesystem::path& file, const SceneOptions& options = {});

    /// Adds a pass to all later frames. Throws if it is malformed, or its name is taken.
    void add_pass(CustomPass pass);
    /// Takes one out of all later frames. Throws if there is none.
    void remove_pass(std::string_view name);

    /// What the validation layer has reported since the last call.
    std::vector<std::string> take_validation_messages();

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace oriel::inline v1
