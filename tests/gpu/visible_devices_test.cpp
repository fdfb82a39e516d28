#include "gpu/visible_devices.h"

#include <gmock/gmock.h>

#include <map>

namespace oriel::gpu {
namespace {

constexpr std::uint32_t nvidia = 0x10de, amd = 0x1002;

/// Of three cards that Vulkan lists against the order of the bus, and a CPU: each one's place, or what hides it.
std::vector<std::string> seen(std::uint32_t vendor, const std::map<std::string, std::string>& variables) {
    std::vector<DeviceInfo> devices = {{.uuid = "cccc", .vendor_id = vendor, .pci_address = 3},
                                       {.uuid = "bbbb", .vendor_id = vendor, .pci_address = 2},
                                       {.uuid = "aaaa", .vendor_id = vendor, .pci_address = 1},
                                       {.is_cpu = true}};
    apply_visibility(std::array{devices.data(), &devices[1], &devices[2], &devices[3]},
                     [&](const char* name) { return variables.contains(name) ? variables.at(name).c_str() : nullptr; });
    std::vector<std::string> result(devices.size());
    std::ranges::transform(devices, result.begin(), [](const DeviceInfo& device) {
        return device.hidden_by.empty() ? std::to_string(device.visible_place) : device.hidden_by.substr(0, 3);
    });
    return result;
}

TEST(VisibleDevices, FollowTheVariablesOfSchedulers) {
    using testing::ElementsAre;
    EXPECT_THAT(seen(nvidia, {}), ElementsAre("0", "0", "0", "0"));
    EXPECT_THAT(seen(nvidia, {{"CUDA_VISIBLE_DEVICES", "2, 0"}}), ElementsAre("0", "CUD", "1", "0"));
    EXPECT_THAT(seen(nvidia, {{"CUDA_VISIBLE_DEVICES", "GPU-BB,-1,0"}}), ElementsAre("CUD", "0", "CUD", "0"));
    EXPECT_THAT(seen(nvidia, {{"CUDA_VISIBLE_DEVICES", ""}}), ElementsAre("CUD", "CUD", "CUD", "0"));
    EXPECT_THAT(seen(nvidia, {{"HIP_VISIBLE_DEVICES", ""}}), ElementsAre("0", "0", "0", "0"));
    EXPECT_THAT(seen(amd, {{"CUDA_VISIBLE_DEVICES", "1"}}), ElementsAre("CUD", "0", "CUD", "0"));
    EXPECT_THAT(seen(amd, {{"ROCR_VISIBLE_DEVICES", "1,2"}, {"HIP_VISIBLE_DEVICES", "1"}}),
                ElementsAre("0", "HIP", "ROC", "0"));
}

}  // namespace
}  // namespace oriel::gpu
