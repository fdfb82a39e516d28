// Scattered instances for a Stage.
#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/packing.hpp>

#include "proxy/commands.h"

namespace oriel::test {

inline ScatterInstance standing(const vec3& position, float scale = 1, const glm::quat& turn = {1, 0, 0, 0},
                                uint tint = ~0u) {
    return {position, scale, {glm::packSnorm2x16({turn.x, turn.y}), glm::packSnorm2x16({turn.z, turn.w})}, tint, 0};
}

/// No model reaches farther than `reach` from its origin.
inline std::shared_ptr<ScatterBatch> batch_of(const dvec3& origin, std::vector<ScatterInstance> instances,
                                              float reach) {
    auto batch = std::make_shared<ScatterBatch>(ScatterBatch{origin, std::move(instances)});
    for (uint first = 0; first < batch->instances.size(); first += scatter_run_capacity) {
        const uint count = std::min(uint(batch->instances.size()) - first, scatter_run_capacity);
        Box box;
        for (const ScatterInstance& instance : std::span(batch->instances).subspan(first, count))
            box.add(instance.position);
        batch->runs.push_back({0, first, count, vec3(box.min) - reach, vec3(box.max) + reach});
    }
    return batch;
}

}  // namespace oriel::test
