#pragma once

#include <oriel/pictures.h>
#include <oriel/scene.h>
#include <oriel/statistics.h>

namespace oriel::inline v1 {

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
};

/// Every Vulkan device of this machine. Empty if there is no driver.
std::vector<DeviceInfo> list_devices();

/// How to start an engine.
struct EngineOptions {
    /// "auto" (a GPU, or else the CPU), "gpu" (which throws rather than fall back), "cpu", an index or a UUID.
    std::string device = "auto";
    /// Runs Vulkan's validation layer, which is slow. Throws if the layer is not installed. To find it, this
    /// sets VK_ADD_LAYER_PATH unless that is set, so no other thread may read the environment meanwhile.
    bool validation = false;
    /// Compiled pipelines are kept under this folder between runs. Empty keeps none.
    std::filesystem::path cache_folder = default_cache_folder();
    /// Called before each sample of a still with the share of it that is done. It must not use the engine.
    std::function<void(double fraction)> on_progress;
};

/// One picture to draw.
struct View {
    Scene scene;    ///< What to look at.
    Camera camera;  ///< From where.
    Size size;      ///< From 1 to Size::max_side pixels along each side.
};

/// What an engine drew.
struct Frame {
    std::vector<Pictures> views;  ///< In the order of the request.
    Statistics statistics;        ///< For all the views together.
};

/// Draws scenes on one device. A scene is uploaded when it is first drawn, and released in the first frame after its
/// last handle has gone. Use an engine from one thread at a time.
class Engine {
public:
    /// Opens a device. Throws, naming what is missing, if none that was asked for is usable.
    explicit Engine(const EngineOptions& options = {});
    /// Releases the device.
    ~Engine();
    /// Takes over another engine, which may then only be destroyed or assigned to.
    Engine(Engine&& other) noexcept;
    /// Likewise.
    Engine& operator=(Engine&& other) noexcept;

    /// The device in use.
    const DeviceInfo& device() const;

    /// Draws supersampled pictures and waits for them. The views may differ in scene and size, and share one set of
    /// dispatches. On one device, the same request gives the same bytes, whatever was drawn before.
    Frame render_still(std::span<const View> views, const Settings& settings = {},
                       const std::vector<Output>& outputs = {Output::display});
    /// The same, for one view.
    Frame render_still(const View& view, const Settings& settings = {},
                       const std::vector<Output>& outputs = {Output::display});

    /// Draws a frame as a game would, and waits for it: one sample a pixel, culled with the help of the frame before.
    /// With no outputs, the display picture is drawn but stays on the device.
    Frame render_frame(std::span<const View> views, const Settings& settings = {},
                       const std::vector<Output>& outputs = {});
    /// The same, for one view.
    Frame render_frame(const View& view, const Settings& settings = {}, const std::vector<Output>& outputs = {});

    /// What the validation layer has reported since the last call.
    std::vector<std::string> take_validation_messages();

private:
    struct State;

    std::unique_ptr<State> state_;
};

}  // namespace oriel::inline v1
