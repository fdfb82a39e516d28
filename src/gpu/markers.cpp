#include "gpu/markers.h"

#ifdef TRACY_ENABLE
#include <tracy/TracyC.h>

#include <cstring>
#endif

namespace oriel::gpu {
namespace {

#ifdef TRACY_ENABLE
thread_local std::vector<TracyCZoneCtx> open_zones;

void begin_zone(const char* name) {
    TracyCZoneN(zone, "pass", 1);
    TracyCZoneName(zone, name, std::strlen(name));
    open_zones.push_back(zone);
}

void end_zone() {
    TracyCZoneEnd(open_zones.back());
    open_zones.pop_back();
}
#else
void begin_zone(const char*) {}
void end_zone() {}
#endif

}  // namespace

Markers standard_markers(VkInstance instance) {
    if (instance == VK_NULL_HANDLE) {
        return {begin_zone, end_zone, [](VkCommandBuffer, const char*) {}, [](VkCommandBuffer) {}};
    }
    const auto begin = reinterpret_cast<PFN_vkCmdBeginDebugUtilsLabelEXT>(
        vkGetInstanceProcAddr(instance, "vkCmdBeginDebugUtilsLabelEXT"));
    const auto end =
        reinterpret_cast<PFN_vkCmdEndDebugUtilsLabelEXT>(vkGetInstanceProcAddr(instance, "vkCmdEndDebugUtilsLabelEXT"));
    const auto begin_label = [begin](VkCommandBuffer commands, const char* name) {
        const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = name};
        begin(commands, &label);
    };
    return {.begin_zone = begin_zone, .end_zone = end_zone, .begin_label = begin_label, .end_label = end};
}

}  // namespace oriel::gpu
