#pragma once

#include "gpu/device.h"

namespace oriel::gpu {

/// Debug-utils labels unless `instance` is null, and Tracy zones in a build with ORIEL_TRACY.
Markers standard_markers(VkInstance instance);

/// A zone and a label that end with the scope, however it is left.
class MarkedScope {
public:
    MarkedScope(const Markers& markers, VkCommandBuffer commands, const char* name)
        : markers_(markers), commands_(commands) {
        markers.begin_zone(name);
        markers.begin_label(commands, name);
    }
    ~MarkedScope() {
        markers_.end_label(commands_);
        markers_.end_zone();
    }
    MarkedScope(const MarkedScope&) = delete;
    MarkedScope& operator=(const MarkedScope&) = delete;

private:
    const Markers& markers_;
    VkCommandBuffer commands_;
};

}  // namespace oriel::gpu
