// Embedding: the host's device, its images and its own passes. This is the only header with Vulkan's types, and
// oriel.h does not include it. A program that does also links Vulkan itself.
#pragma once

#include <oriel/engine.h>
#include <vulkan/vulkan.h>

#include <cstring>
#include <mutex>

namespace oriel::inline v1 {

/// A device and one of its queues. If the host made them, they must outlive the engine.
struct VulkanDevice {
    VkInstance instance = VK_NULL_HANDLE;               ///< Of Vulkan 1.3 or later.
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;  ///< With nothing missing: see `describe_device`.
    VkDevice device = VK_NULL_HANDLE;                   ///< Made with the features of `enable_needed_features`.
    std::uint32_t queue_family = 0;                     ///< With graphics, compute and timestamps.
    VkQueue queue = VK_NULL_HANDLE;                     ///< Of that family.
    /// The engine holds this while it uses the queue, and so must the host, also for vkDeviceWaitIdle. Never call the
    /// engine or wait for it while holding it. If it is null, the engine makes one, which `Engine::vulkan` gives.
    std::shared_ptr<std::mutex> queue_mutex;
    bool debug_utils = false;  ///< Whether the instance has VK_EXT_debug_utils, for a label on each pass.
};

/// Lets the instances that the host makes from now on find the lavapipe that came with Oriel, if one did. This sets
/// VK_ADD_DRIVER_FILES unless that is set, so no other thread may read the environment meanwhile.
void offer_built_in_driver();

/// Describes one of the host's physical devices, with what Oriel needs and it lacks. Its index is 0.
DeviceInfo describe_device(VkPhysicalDevice device);

/// Turns on the features that Oriel needs, and leaves the rest as they are. It needs no extensions.
void enable_needed_features(VkPhysicalDeviceFeatures& core, VkPhysicalDeviceVulkan12Features& vulkan12,
                            VkPhysicalDeviceVulkan13Features& vulkan13);

/// Where in one of the host's images a view goes. The image needs VK_IMAGE_USAGE_TRANSFER_DST_BIT, one sample, room for
/// the view, and to belong to the engine's queue family. Views that share a layer give the same layouts.
struct VulkanImage {
    VkImage image = VK_NULL_HANDLE;                           ///< If null, this picture is not wanted.
    VkFormat format = VK_FORMAT_UNDEFINED;                    ///< The one that it was made with.
    VkImageLayout layout_before = VK_IMAGE_LAYOUT_UNDEFINED;  ///< Undefined discards what lies outside the view.
    VkImageLayout layout_after = VK_IMAGE_LAYOUT_GENERAL;     ///< The one to leave it in.
    std::uint32_t layer = 0;                                  ///< Of an array; the level is always 0.
    VkOffset2D offset{};                                      ///< Of the view's top left pixel.
};

/// The host's images for one view.
struct VulkanTarget {
    /// Gets the bytes of the display picture. R8G8B8A8 or B8G8R8A8, UNORM or SRGB.
    VulkanImage color;
    /// Gets reversed depth, as `clip_from_view` gives it: 1 at the near plane, 0 at the far one and where nothing is
    /// hit. D32_SFLOAT or D32_SFLOAT_S8_UINT. The camera must set its near plane, and if orthographic its far one.
    VulkanImage depth;
};

/// A binary or a timeline semaphore.
struct VulkanSemaphore {
    VkSemaphore semaphore = VK_NULL_HANDLE;  ///< Must live until the frame is ready.
    std::uint64_t value = 0;                 ///< Of a timeline semaphore.
};

/// How a frame reaches the host's images. Unless `submit` throws or the device is lost, the layouts change, the
/// semaphores are waited for and signalled and the callback is called, once each, even if the frame fails to draw.
///
/// What it waits for must get signalled without any later call to the engine having to return.
struct VulkanFrame {
    std::vector<VulkanTarget> targets;     ///< For the views in their order; later views may have none.
    std::vector<VulkanSemaphore> waits;    ///< Before the images are touched. The drawing does not wait for them.
    std::vector<VulkanSemaphore> signals;  ///< Once the images are written.
    /// Called on the submit thread, with the queue locked, once the signals are in the queue: a place to present.
    std::function<void(VkQueue)> on_queued;
};

/// Where in a frame a custom pass runs.
enum class PassPoint {
    before_geometry,  ///< Before anything is drawn; there is no colour or depth yet.
    hdr,              ///< After lighting, on premultiplied radiance: four floats a pixel. In a still, for each sample.
    ldr,              ///< After the tone curve, on the display picture: four bytes a pixel.
};

/// A buffer that lasts from frame to frame, and that all passes of an engine with its name share. It starts as zeros.
struct PassBuffer {
    std::string name;         ///< Any.
    std::uint64_t bytes = 0;  ///< With 0, the name just stands for a resource of the host's, and orders its users.
    bool writes = false;      ///< Whether this pass writes it, rather than only reads it.
};

/// The values that a custom pass's shader finds at `oriel.parameters`.
class PassParameters {
public:
    /// None.
    PassParameters() = default;
    /// The bytes of a plain struct, which GLSL reads in the scalar layout.
    template <class Struct>
        requires std::is_trivially_copyable_v<Struct>
    PassParameters(const Struct& values) : words_((sizeof(Struct) + 3) / 4) {
        std::memcpy(words_.data(), &values, sizeof(Struct));
    }
    /// Padded with zeros to whole words.
    const std::vector<std::uint32_t>& words() const { return words_; }

private:
    std::vector<std::uint32_t> words_;
};

/// A part of a buffer, for storage, transfers and indirect commands. It is null if the pass has no such thing.
struct PassMemory {
    VkBuffer buffer = VK_NULL_HANDLE;  ///< Valid for this one recording.
    VkDeviceSize offset = 0;           ///< In bytes.
    VkDeviceSize size = 0;             ///< In bytes.
    VkDeviceAddress address = 0;       ///< Of its start.
};

/// Where a view lies in a pass's colour and depth: pixel (x, y) is element `first_pixel + y * row_pitch + x`.
struct PassView {
    std::size_t index = 0;          ///< Its place in the frame.
    Size size;                      ///< In pixels.
    std::uint32_t first_pixel = 0;  ///< The element of its top left pixel.
    std::uint32_t row_pitch = 0;    ///< In pixels.
};

/// What a custom pass records with.
struct PassContext {
    VkCommandBuffer commands = VK_NULL_HANDLE;  ///< Recording, outside a render pass. Anything may be bound.
    Settings settings;                          ///< Of these views.
    std::vector<PassView> views;                ///< Those that are drawn together.
    PassMemory view_table;                      ///< An OrielView of oriel/pass.glsl for each of them.
    PassMemory source;                          ///< The colour before this pass. Only to be read.
    PassMemory target;                          ///< With `writes_color`, the colour after it. It starts as a copy.
    PassMemory depth;                           ///< With `reads_depth`, a float a pixel, as in `Pictures::depth`.
    std::vector<PassMemory> buffers;            ///< As the pass lists them.
};

/// A pass of the host's: a shader, a callback, or the one and then the other. It says what it reads and writes, and so
/// needs no barriers before or after it. It runs once for each set of views that are drawn together, and again if a
/// frame is drawn again.
struct CustomPass {
    std::string name;                  ///< Unique in its engine. It shows in the statistics.
    PassPoint point = PassPoint::hdr;  ///< Passes at one point run in the order in which they were added.
    /// A compute shader that includes oriel/pass.glsl. It gets a thread for each pixel of each view.
    std::vector<std::uint32_t> spirv;
    /// Gives the shader's parameters from the settings of its views. Called by each `submit`, on the calling thread.
    std::function<PassParameters(const Settings&)> parameters;
    bool writes_color = false;        ///< Whether it changes the picture. It may always read it.
    bool reads_depth = false;         ///< Whether it is given depth.
    std::vector<PassBuffer> buffers;  ///< Up to eight.
    /// Records commands, on the render thread. What it throws fails the frame.
    std::function<void(const PassContext&)> record;
};

}  // namespace oriel::inline v1
