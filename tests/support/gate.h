#pragma once

#include <gtest/gtest.h>
#include <vulkan/vulkan.h>

namespace oriel::test {

/// A timeline semaphore, with which a test holds the device back for as long as it likes.
class Gate {
public:
    explicit Gate(VkDevice device) : device_(device) {
        const VkSemaphoreTypeCreateInfo type{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_TYPE_CREATE_INFO,
                                             .semaphoreType = VK_SEMAPHORE_TYPE_TIMELINE};
        const VkSemaphoreCreateInfo create{.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .pNext = &type};
        EXPECT_EQ(vkCreateSemaphore(device, &create, nullptr, &handle), VK_SUCCESS);
    }
    ~Gate() { vkDestroySemaphore(device_, handle, nullptr); }
    Gate(const Gate&) = delete;
    Gate& operator=(const Gate&) = delete;

    void open(std::uint64_t to = 1) const {
        const VkSemaphoreSignalInfo signal{
            .sType = VK_STRUCTURE_TYPE_SEMAPHORE_SIGNAL_INFO, .semaphore = handle, .value = to};
        EXPECT_EQ(vkSignalSemaphore(device_, &signal), VK_SUCCESS);
    }
    std::uint64_t value() const {
        std::uint64_t result = 0;
        EXPECT_EQ(vkGetSemaphoreCounterValue(device_, handle, &result), VK_SUCCESS);
        return result;
    }

    VkSemaphore handle = VK_NULL_HANDLE;

private:
    VkDevice device_;
};

}  // namespace oriel::test
