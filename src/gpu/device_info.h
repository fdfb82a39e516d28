// Choosing and describing devices, without Vulkan's types.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace oriel::gpu {

class Device;

struct DeviceInfo {
    std::uint32_t index = 0;
    std::string name;
    std::string uuid;  // 8-4-4-4-12 hexadecimal digits
    std::string driver;
    std::uint32_t vendor_id = 0;
    bool is_cpu = false;
    std::uint64_t memory_bytes = 0;
    std::vector<std::string> missing;  // what Oriel needs and it lacks; empty if usable
    std::string hidden_by;             // the variable that keeps "auto" and "gpu" from it; else empty
    std::uint32_t visible_place = 0;   // where such a variable lists it
    std::uint64_t pci_address = 0;     // domain, bus, device and function, in 16 bits each; 0 if it is not known
};

struct DeviceOptions {
    std::string choice = "auto";         // auto, gpu, cpu, an index, a UUID or cuda:N
    bool validation = false;             // with synchronization checks; fails if the layer is not found
    std::filesystem::path cache_folder;  // keeps compiled pipelines between runs; empty keeps none
    bool submit_thread = false;          // else the thread that records also submits, and compiles pipelines
};

/// Every Vulkan device, the built-in lavapipe included. Empty if there is no driver at all.
std::vector<DeviceInfo> list_devices();

std::string uuid_text(std::span<const std::uint8_t, 16> bytes);

/// The UUIDs of the devices that CUDA shows, in its order; nothing if it has no driver.
std::optional<std::vector<std::string>> cuda_uuids();

/// Why CUDA's driver did not start; empty if it did, or if it merely shows no device.
std::string cuda_failure();

std::shared_ptr<Device> open_device(const DeviceOptions& options);
const DeviceInfo& device_info(const Device& device);

/// The validation messages since the last call.
std::vector<std::string> take_validation_messages(Device& device);

}  // namespace oriel::gpu
