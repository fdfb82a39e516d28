// A pass that the host has added, as one frame is told of it.
#pragma once

#include <functional>
#include <memory>

#include "base/math.h"
#include "gpu/check.h"
#include "gpu/plan.h"

#include "proxy/output_set.h"

namespace oriel {

/// What a recording callback is given. Buffers that the pass lacks are null.
struct UserPassRecording {
    struct Range {
        VkBuffer buffer = VK_NULL_HANDLE;
        VkDeviceSize offset = 0;
        VkDeviceSize size = 0;
        VkDeviceAddress address = 0;
    };
    struct Placement {
        uint index = 0;  // in the frame
        uvec2 size{0};
        uint first_pixel = 0;
        uint row_pitch = 0;
    };

    VkCommandBuffer commands = VK_NULL_HANDLE;
    std::vector<Placement> views;
    Range view_table;
    Range source;
    Range target;
    Range depth;
    Range normals;
    Range motion;
    Range ids;
    Range surfaces;
    Range chosen_ids;
    Range chosen_depth;
    std::vector<Range> buffers;
};

struct UserPass {
    enum class Point { before_geometry, hdr, ldr };
    struct Buffer {
        std::string name;
        std::uint64_t bytes = 0;
        gpu::Access access = gpu::Access::read;
    };

    std::string name;
    Point point = Point::hdr;
    std::shared_ptr<const std::vector<uint>> spirv;  // may be null
    std::vector<uint> parameters;
    bool reads_depth = false;
    bool writes_color = false;
    OutputSet labels;  // that it reads, of the normals, the motion and the ids
    bool reads_surfaces = false;
    /// Set if it draws chosen objects. Each entry is a world, a first id and an end, and they rise without overlap.
    std::optional<std::vector<uvec3>> chosen_objects;
    std::vector<Buffer> buffers;
    std::function<void(const UserPassRecording&)> record;  // may be empty
};

inline OutputSet labels_read_by(std::span<const UserPass> passes) {
    OutputSet labels;
    for (const UserPass& pass : passes) {
        for (const OutputInfo& info : output_table) {
            if (pass.labels.has(info.output)) labels.add(info.output);
        }
    }
    return labels;
}

struct UserPassList {
    std::vector<UserPass> passes;
};

}  // namespace oriel
