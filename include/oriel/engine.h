#pragma once

#include <oriel/frame.h>
#include <oriel/pending.h>
#include <oriel/rays.h>

namespace oriel::inline v1 {

// In oriel/vulkan.h.
struct CustomPass;
struct VulkanDevice;
struct VulkanFrame;

/// A Vulkan device.
struct DeviceInfo {
    std::uint32_t index = 0;           ///< The device's index in `list_devices`.
    std::string name;                  ///< The name that the driver gives.
    std::string uuid;                  ///< 8-4-4-4-12 hexadecimal digits.
    std::string driver;                ///< The driver's name and version.
    std::uint32_t vendor_id = 0;       ///< For a GPU, the PCI id of its vendor.
    bool is_cpu = false;               ///< True for a software device, such as the built-in lavapipe.
    std::uint64_t memory_bytes = 0;    ///< The size of the device's own memory.
    std::vector<std::string> missing;  ///< The features that Oriel needs and the device lacks; empty if it is usable.
    /// The environment variable, such as CUDA_VISIBLE_DEVICES, that hides the device from "auto" and "gpu". It is empty
    /// if the device is not hidden.
    std::string hidden_by;
};

/// Every Vulkan device of this machine. Empty if there is no driver.
std::vector<DeviceInfo> list_devices();

/// How to start an engine.
struct EngineOptions {
    /// The device to open: "auto" (a GPU, or else the CPU), "gpu" (which throws if there is none), "cpu", an index, a
    /// UUID, or "cuda:N" in CUDA's numbering. "auto" and "gpu" skip the GPUs that an environment variable hides (see
    /// `DeviceInfo::hidden_by`), and prefer the GPU that the variable names first.
    std::string device = "auto";
    /// Runs Vulkan's validation layer, which is slow. Throws if the layer is not installed. To find it, this
    /// sets VK_ADD_LAYER_PATH unless that is set, so no other thread may read the environment meanwhile.
    bool validation = false;
    /// Compiled pipelines are cached under this folder between runs. An empty path turns the cache off.
    std::filesystem::path cache_folder = default_cache_folder();
    /// Called on the caller's thread before each sample of a still, or each run of path-traced samples, with the
    /// fraction of the still that has been begun. The function must not use the engine. If it throws, the still ends,
    /// and `render_still` throws that exception.
    std::function<void(double fraction)> on_progress;
    /// How many frames the caller may run ahead, from 0 to 2. `submit` returns once the render thread has finished with
    /// the frame that many before. The device may be up to two more frames behind.
    std::uint32_t frame_lag = 1;
    /// If false, the engine starts no render, submit, compiling or loading thread, and each call does their work
    /// itself. The pictures are the same, except that no change is ever deferred.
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
    /// Opens a device. Throws, naming what is missing, if no device that matches `options.device` is usable.
    explicit Engine(const EngineOptions& options = {});
    /// Draws on the host's device. `options.device` and `options.validation` are not used. Throws if it is unusable.
    explicit Engine(const VulkanDevice& device, const EngineOptions& options = {});
    /// Finishes all queued work, and releases the device.
    ~Engine();
    /// Takes over another engine, which may then only be destroyed or assigned to.
    Engine(Engine&& other) noexcept;
    /// Takes over another engine, which may then only be destroyed or assigned to.
    Engine& operator=(Engine&& other) noexcept;

    /// The device in use.
    const DeviceInfo& device() const;
    /// The Vulkan handles of the device, for creating images and semaphores on it.
    VulkanDevice vulkan() const;

    /// Draws supersampled pictures and waits for them. The views may differ in scene and size, and share
    /// dispatches. On one device, the same request gives the same bytes, whatever was drawn before.
    Frame render_still(std::span<const View> views, const Settings& settings = {},
                       const std::vector<Output>& outputs = {Output::display});
    /// Draws a still of one view.
    Frame render_still(const View& view, const Settings& settings = {},
                       const std::vector<Output>& outputs = {Output::display});

    /// Queues stills of any number of views of one size. The results arrive in `Frame::arrays`. Each picture has the
    /// bytes that `render_still` gives for its view alone. If the views do not fit in memory together, they are drawn
    /// in parts.
    PendingFrame submit_batch(std::span<const View> views, const Settings& settings = {},
                              const BatchOptions& options = {});

    /// Traces rays through a scene, and waits for their hits. Rays meet both sides of the triangles that the id picture
    /// can show, in their pose and with their alpha masks, and they miss points, lines and water. Throws if there is no
    /// ray, or if one is not finite or has no direction.
    RayHits cast_rays(const Scene& scene, std::span<const Ray> rays, const RayOptions& options = {});
    /// Queues the same work as a batch, which can be cancelled. The distances, normals and ids arrive in
    /// `Frame::arrays`, as `Output::depth`, `Output::normal` and `Output::ids`.
    PendingFrame submit_rays(const Scene& scene, std::span<const Ray> rays, const RayOptions& options = {});

    /// Draws a real-time frame and waits for it. The frame has one sample a pixel, and uses the previous frame to speed
    /// up culling. With no outputs, the display picture is drawn but stays on the device.
    Frame render_frame(std::span<const View> views, const Settings& settings = {},
                       const std::vector<Output>& outputs = {});
    /// Draws a real-time frame of one view.
    Frame render_frame(const View& view, const Settings& settings = {}, const std::vector<Output>& outputs = {});

    /// Queues a real-time frame of the scenes as they are now, after which the scenes may change. It waits only as long
    /// as `frame_lag` requires. For a first frame, a resize or a frame with outputs, that wait includes the device's
    /// time. With no views, it only advances uploads and releases. If it throws, for its arguments or for an earlier
    /// error on the engine's threads, the frame is not queued and no change is lost. A frame without outputs may show
    /// new materials, environments and settings a few frames late: see `Statistics::deferred_changes`.
    PendingFrame submit(std::span<const View> views, const Settings& settings = {},
                        const std::vector<Output>& outputs = {});
    /// Queues a real-time frame of one view.
    PendingFrame submit(const View& view, const Settings& settings = {}, const std::vector<Output>& outputs = {});
    /// Queues a frame as `submit` does, and copies its pictures into the host's images.
    PendingFrame submit_to(const VulkanFrame& frame, std::span<const View> views, const Settings& settings = {},
                           const std::vector<Output>& outputs = {});
    /// Queues a frame of one view, and copies its pictures into the host's images.
    PendingFrame submit_to(const VulkanFrame& frame, const View& view, const Settings& settings = {},
                           const std::vector<Output>& outputs = {});

    /// Prepares what real-time frames with these arguments need, but draws nothing and leaves the history of every view
    /// alone. It streams and uploads the scenes, builds their BVHs, and then compiles pipelines in the background while
    /// other frames go on. The result has no pictures, and is ready when all that is done.
    PendingFrame warm_up(std::span<const View> views, const Settings& settings = {},
                         const std::vector<Output>& outputs = {});
    /// Warms up for real-time frames of one view.
    PendingFrame warm_up(const View& view, const Settings& settings = {}, const std::vector<Output>& outputs = {});
    /// Warms up for `render_still` with these arguments.
    PendingFrame warm_up_still(std::span<const View> views, const Settings& settings = {},
                               const std::vector<Output>& outputs = {Output::display});
    /// Warms up for `submit_batch` with these arguments.
    PendingFrame warm_up_batch(std::span<const View> views, const Settings& settings = {},
                               const BatchOptions& options = {});

    /// Runs a function on the render thread, after earlier frames are recorded and before later ones are. The function
    /// must not use the engine, wait for it, or touch a scene. Its exceptions reach the caller: see oriel/pending.h.
    void enqueue(std::function<void()> command);
    /// Returns a fence that is signalled when everything queued so far has finished.
    Fence fence();

    /// Loads a model as `Model::load` does, but in the background, and then uploads a little of it with each frame.
    /// Dropping the handle before taking the model from it cancels the remaining work.
    PendingModel load_model(const std::filesystem::path& file, const SceneOptions& options = {});

    /// Adds a custom pass to all later frames. Throws if the pass is malformed, or if its name is taken.
    void add_pass(CustomPass pass);
    /// Removes a custom pass from all later frames. Throws if no pass has this name.
    void remove_pass(std::string_view name);

    /// Returns the messages that the validation layer has reported since the last call.
    std::vector<std::string> take_validation_messages();

private:
    friend struct Internals;
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace oriel::inline v1
