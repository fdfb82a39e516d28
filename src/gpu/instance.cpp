#include "gpu/instance.h"

#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <utility>

#include "base/error.h"

namespace oriel::gpu {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

/// The folder of the loader in use. An environment or a package keeps lavapipe and the layers beside it.
std::filesystem::path loader_folder() {
    Dl_info library{};
    if (dladdr(dlsym(RTLD_DEFAULT, "vkEnumerateInstanceVersion"), &library) == 0) return {};
    return std::filesystem::path(library.dli_fname).parent_path();
}

/// Never unloaded, since LLVM cannot be loaded twice.
PFN_vkGetInstanceProcAddrLUNARG built_in_lavapipe() {
    static void* const library = dlopen((loader_folder() / "libvulkan_lvp.so").c_str(), RTLD_NOW | RTLD_LOCAL);
    if (library == nullptr) return nullptr;
    return reinterpret_cast<PFN_vkGetInstanceProcAddrLUNARG>(dlsym(library, "vk_icdGetInstanceProcAddr"));
}

/// Only the environment can add a layer folder.
void offer_built_in_layers() {
    setenv("VK_ADD_LAYER_PATH", (loader_folder() / "../share/vulkan/explicit_layer.d").c_str(), 0);
}

}  // namespace

void offer_built_in_driver() {
    setenv("VK_ADD_DRIVER_FILES", (loader_folder() / "../share/vulkan/icd.d").c_str(), 0);
}

Instance::Instance(bool validation) {
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Oriel", .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo create{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    std::vector<const char*> extensions{VK_EXT_DEBUG_UTILS_EXTENSION_NAME};

    const VkDirectDriverLoadingInfoLUNARG lavapipe{.sType = VK_STRUCTURE_TYPE_DIRECT_DRIVER_LOADING_INFO_LUNARG,
                                                   .pfnGetInstanceProcAddr = built_in_lavapipe()};
    const VkDirectDriverLoadingListLUNARG drivers{.sType = VK_STRUCTURE_TYPE_DIRECT_DRIVER_LOADING_LIST_LUNARG,
                                                  .mode = VK_DIRECT_DRIVER_LOADING_MODE_INCLUSIVE_LUNARG,
                                                  .driverCount = 1,
                                                  .pDrivers = &lavapipe};
    if (lavapipe.pfnGetInstanceProcAddr != nullptr) {
        extensions.push_back(VK_LUNARG_DIRECT_DRIVER_LOADING_EXTENSION_NAME);
        create.pNext = &drivers;
    }

    const VkBool32 on = VK_TRUE;
    const VkLayerSettingEXT synchronization{validation_layer, "validate_sync", VK_LAYER_SETTING_TYPE_BOOL32_EXT, 1,
                                            &on};
    const VkLayerSettingsCreateInfoEXT settings{.sType = VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT,
                                                .pNext = create.pNext,
                                                .settingCount = 1,
                                                .pSettings = &synchronization};
    if (validation) {
        offer_built_in_layers();
        extensions.push_back(VK_EXT_LAYER_SETTINGS_EXTENSION_NAME);
        create.pNext = &settings;
        create.enabledLayerCount = 1;
        create.ppEnabledLayerNames = &validation_layer;
    }
    create.enabledExtensionCount = std::uint32_t(extensions.size());
    create.ppEnabledExtensionNames = extensions.data();

    const VkResult result = vkCreateInstance(&create, nullptr, &instance_);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) return;
    if (result == VK_ERROR_LAYER_NOT_PRESENT) fail("validation needs the layer {}; install it", validation_layer);
    check(result, "start Vulkan");
    if (!validation) return;

    const VkDebugUtilsMessengerCreateInfoEXT messenger{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = collect,
        .pUserData = this};
    const auto create_messenger = reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(
        vkGetInstanceProcAddr(instance_, "vkCreateDebugUtilsMessengerEXT"));
    check(create_messenger(instance_, &messenger, nullptr, &messenger_), "listen to validation");
}

Instance::~Instance() {
    if (messenger_ != VK_NULL_HANDLE) {
        reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(
            vkGetInstanceProcAddr(instance_, "vkDestroyDebugUtilsMessengerEXT"))(instance_, messenger_, nullptr);
    }
    if (!borrowed_) vkDestroyInstance(instance_, nullptr);
}

std::vector<VkPhysicalDevice> Instance::physical_devices() const {
    std::uint32_t count = 0;
    // The call fails where drivers are installed but none has a device.
    if (instance_ == VK_NULL_HANDLE || vkEnumeratePhysicalDevices(instance_, &count, nullptr) != VK_SUCCESS) return {};
    std::vector<VkPhysicalDevice> devices(count);
    check(vkEnumeratePhysicalDevices(instance_, &count, devices.data()), "list devices");
    return devices;
}

std::vector<std::string> Instance::take_messages() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(messages_, {});
}

VkBool32 Instance::collect(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                           const VkDebugUtilsMessengerCallbackDataEXT* data, void* self) {
    auto& instance = *static_cast<Instance*>(self);
    const std::scoped_lock lock(instance.mutex_);
    instance.messages_.emplace_back(data->pMessage);
    return VK_FALSE;
}

}  // namespace oriel::gpu
