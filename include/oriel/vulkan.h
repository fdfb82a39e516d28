// Embedding: the host's device, its images and its own passes. This is the only header with Vulkan's types, and oriel.h
// does not include it. A program that includes it must link Vulkan itself.
#pragma once

#include <oriel/engine.h>
#include <vulkan/vulkan.h>

#include <cstring>
#include <mutex>
#include <utility>

namespace oriel::inline v1 {

/// A device and one of its queues. If the host made them, they must outlive the engine.
struct VulkanDevice {
    VkInstance instance = VK_NULL_HANDLE;               ///< An instance of Vulkan 1.3 or later.
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;  ///< It must lack nothing: see `describe_device`.
    VkDevice device = VK_NULL_HANDLE;                   ///< It needs the features of `enable_needed_features`.
    std::uint32_t queue_family = 0;                     ///< A family with graphics, compute and timestamps.
    VkQueue queue = VK_NULL_HANDLE;                     ///< A queue of that family.
    /// The engine locks this mutex while it uses the queue. The host must do the same, also for vkDeviceWaitIdle, and
    /// must never call the engine or wait for it while holding the lock. If this is null, the engine creates a mutex,
    /// which `Engine::vulkan` returns.
    std::shared_ptr<std::mutex> queue_mutex;
    bool debug_utils = false;  ///< Set this if the instance has VK_EXT_debug_utils, to get a label on each pass.
};

/// Lets Vulkan instances that the host creates from now on find the lavapipe that came with Oriel, if there is one.
/// This sets VK_ADD_DRIVER_FILES unless it is already set, so no other thread may read the environment meanwhile.
void offer_built_in_driver();

/// Describes one of the host's physical devices, including the features that it lacks. The result's `index` is 0.
DeviceInfo describe_device(VkPhysicalDevice device);

/// Turns on the features that Oriel needs, and leaves the others as they are. Oriel needs no device extensions.
void enable_needed_features(VkPhysicalDeviceFeatures& core, VkPhysicalDeviceVulkan12Features& vulkan12,
                            VkPhysicalDeviceVulkan13Features& vulkan13);

/// The place in one of the host's images that receives a view. The image must have VK_IMAGE_USAGE_TRANSFER_DST_BIT, one
/// sample and room for the view, and must belong to the engine's queue family. Views that share a layer must give the
/// same layouts.
struct VulkanImage {
    VkImage image = VK_NULL_HANDLE;         ///< If null, this picture is not written.
    VkFormat format = VK_FORMAT_UNDEFINED;  ///< The format that the image was created with.
    /// The image's layout beforehand. An undefined layout discards whatever lies outside the view.
    VkImageLayout layout_before = VK_IMAGE_LAYOUT_UNDEFINED;
    VkImageLayout layout_after = VK_IMAGE_LAYOUT_GENERAL;  ///< The layout in which to leave the image.
    std::uint32_t layer = 0;                               ///< The array layer. The mip level is always 0.
    VkOffset2D offset{};                                   ///< The position of the view's top left pixel.
};

/// The host's images for one view.
struct VulkanTarget {
    /// Receives the bytes of the display picture. The format is R8G8B8A8 or B8G8R8A8, UNORM or SRGB.
    VulkanImage color;
    /// Receives reversed depth, as `clip_from_view` gives it: 1 at the near plane, and 0 at the far plane and where
    /// nothing is hit. The format is D32_SFLOAT or D32_SFLOAT_S8_UINT. The camera must set its near plane, and an
    /// orthographic camera its far plane too.
    VulkanImage depth;
};

/// A binary or a timeline semaphore.
struct VulkanSemaphore {
    VkSemaphore semaphore = VK_NULL_HANDLE;  ///< It must live until the frame is ready.
    std::uint64_t value = 0;                 ///< The value to wait for or signal, for a timeline semaphore.
};

/// How a frame reaches the host's images. Even if the frame fails to draw, the engine changes the layouts, waits for
/// and signals the semaphores, and calls the callback, once each. It does not if `submit` throws or the device is lost.
///
/// The semaphores in `waits` must become signalled without any later call to the engine having to return first.
struct VulkanFrame {
    std::vector<VulkanTarget> targets;     ///< The images of each view, in order. Later views may have none.
    std::vector<VulkanSemaphore> waits;    ///< Waited for before the images are touched, but not before drawing.
    std::vector<VulkanSemaphore> signals;  ///< Signalled once the images are written.
    /// Called on the submit thread, with the queue locked, once the signals are queued. The host can present from it.
    std::function<void(VkQueue)> on_queued;
};

/// Where in a frame a custom pass runs.
enum class PassPoint {
    before_geometry,  ///< Before anything is drawn; there is no colour or depth yet.
    hdr,              ///< After lighting, on premultiplied radiance: four floats a pixel. In a still, for each sample.
    ldr,              ///< After the tone curve, on the display picture: four bytes a pixel.
};

/// A buffer that lasts from frame to frame and starts as zeros. All passes of an engine that give its name share it.
struct PassBuffer {
    std::string name;  ///< Any name, which identifies the buffer.
    /// The size. With 0, the name stands for a resource of the host's, and only orders the passes that use it.
    std::uint64_t bytes = 0;
    bool writes = false;  ///< True if this pass writes the buffer, and false if it only reads it.
};

/// The values that a custom pass's shader finds at `oriel.parameters`.
class PassParameters {
public:
    /// Makes an empty set of parameters.
    PassParameters() = default;
    /// Copies the bytes of a plain struct, which GLSL reads in the scalar layout.
    template <class Struct>
        requires std::is_trivially_copyable_v<Struct>
    PassParameters(const Struct& values) : words_((sizeof(Struct) + 3) / 4) {
        std::memcpy(words_.data(), &values, sizeof(Struct));
    }
    /// Takes values whose layout is known only at run time.
    explicit PassParameters(std::vector<std::uint32_t> words) : words_(std::move(words)) {}

    /// The bytes, padded with zeros to whole 32-bit words.
    const std::vector<std::uint32_t>& words() const { return words_; }

private:
    std::vector<std::uint32_t> words_;
};

/// A range of a buffer, usable for storage, transfers and indirect commands. It is null if the pass has no such
/// resource.
struct PassMemory {
    VkBuffer buffer = VK_NULL_HANDLE;  ///< The buffer, which is valid only for this recording.
    VkDeviceSize offset = 0;           ///< The start of the range, in bytes.
    VkDeviceSize size = 0;             ///< The size of the range, in bytes.
    VkDeviceAddress address = 0;       ///< The device address of the start of the range.
};

/// Where a view lies in a pass's per-pixel buffers: pixel (x, y) is element `first_pixel + y * row_pitch + x`.
struct PassView {
    std::size_t index = 0;          ///< The view's index in the frame.
    Size size;                      ///< The view's size in pixels.
    std::uint32_t first_pixel = 0;  ///< The element of the view's top left pixel.
    std::uint32_t row_pitch = 0;    ///< The number of elements from one row to the next.
};

/// The command buffer and the resources that `CustomPass::record` receives.
struct PassContext {
    VkCommandBuffer commands = VK_NULL_HANDLE;  ///< It is recording, outside a render pass. You may bind anything.
    Settings settings;                          ///< The settings of these views.
    std::vector<PassView> views;                ///< The views that are drawn together.
    PassMemory view_table;                      ///< An OrielView of oriel/pass.glsl for each view.
    PassMemory source;                          ///< The colour before this pass. It must only be read.
    PassMemory target;                          ///< With `writes_color`, the output. It starts as a copy of `source`.
    PassMemory depth;                           ///< With `reads_depth`, the opaque surfaces' depth: a float a pixel.
    std::vector<PassMemory> buffers;            ///< The pass's buffers, in the order of `CustomPass::buffers`.
    PassMemory normals;                         ///< With `reads_normals`, three floats a pixel.
    PassMemory motion;                          ///< With `reads_motion`, two floats a pixel.
    PassMemory ids;                             ///< With `reads_ids`, a 32-bit id a pixel.
    PassMemory surfaces;                        ///< With `reads_surfaces`, an OrielSurface of oriel/pass.glsl a pixel.
    PassMemory chosen_ids;                      ///< With `chosen_entities`, their ids, or 0.
    PassMemory chosen_depth;                    ///< With `chosen_entities`, their depths, or 0.
};

/// A pass of the host's, which is a shader, a callback, or a shader followed by a callback. The pass declares what it
/// reads and writes, so it needs no barriers before or after it. It runs once for each group of views that are drawn
/// together, and again if a frame is redrawn.
struct CustomPass {
    std::string name;                  ///< It must be unique in the engine, and shows in the statistics.
    PassPoint point = PassPoint::hdr;  ///< Passes at one point run in the order in which they were added.
    /// A compute shader that includes oriel/pass.glsl. It gets a thread for each pixel of each view.
    std::vector<std::uint32_t> spirv;
    /// Computes the shader's parameters from the settings of its views. Each `submit` calls it, on the calling thread.
    std::function<PassParameters(const Settings&)> parameters;
    bool writes_color = false;        ///< True if the pass changes the picture. It may always read the picture.
    bool reads_depth = false;         ///< True if the pass needs depth.
    std::vector<PassBuffer> buffers;  ///< Up to eight persistent buffers.
    /// Records commands, on the render thread. If it throws, the frame fails.
    std::function<void(const PassContext&)> record;
    bool reads_normals = false;   ///< True if the pass needs what `Pictures::normal` holds.
    bool reads_motion = false;    ///< True if the pass needs what `Pictures::motion` holds.
    bool reads_ids = false;       ///< True if the pass needs what `Pictures::ids` holds.
    bool reads_surfaces = false;  ///< True if the pass needs the GBuffer.
    /// If set, the pass gets the ids and the depths of these entities and their descendants, drawn as if nothing else
    /// were in their scenes. Destroyed entities are skipped. Each `submit` calls it, on the calling thread.
    std::function<std::vector<Entity>()> chosen_entities;
};

}  // namespace oriel::inline v1
