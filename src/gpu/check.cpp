#include "gpu/check.h"

#include "base/error.h"

namespace oriel::gpu {

void check(VkResult result, std::string_view action) {
    switch (result) {
        case VK_SUCCESS:
            return;
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            fail_for_size(
                "could not {}: the device is out of memory; use a smaller picture, fewer views or a smaller scene, or "
                "stop what else uses it",
                action);
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            fail_for_size("could not {}: out of memory; use a smaller picture, fewer views or a smaller scene", action);
        case VK_ERROR_DEVICE_LOST:
            fail("could not {}: the device was lost; open it again, and check the driver's log", action);
        case VK_TIMEOUT:
            fail("could not {}: the device did not answer in time", action);
        default:
            fail("could not {}: Vulkan error {}; `oriel doctor` checks the installation", action, int(result));
    }
}

}  // namespace oriel::gpu
