#include "asset/model/deformation.h"

#include <cstddef>
#include <string>
#include <unordered_map>

namespace oriel {
namespace {

template <class T>
void append_bytes(std::string& key, std::span<const T> values) {
    key.append(reinterpret_cast<const char*>(values.data()), values.size_bytes());
}

}  // namespace

vec3 Deformation::position(uint vertex, std::span<const float> pose) const {
    const RestVertex& rest = vertices[vertex];
    dvec3 morphed(rest.position);
    for (const MorphDelta& delta : deltas_of(rest)) morphed += dvec3(delta.position) * double(pose[delta.target]);
    if (joint_count == 0) return morphed;
    dvec3 skinned(0);
    for (const auto [joint, weight] : influences_of(rest)) {
        for (int axis = 0; axis < 3; ++axis) {
            const float* row = &pose[target_count + joint * values_per_joint + 4 * axis];
            skinned[axis] += weight * (glm::dot(dvec3(row[0], row[1], row[2]), morphed) + row[3]);
        }
    }
    return skinned;
}

void Deformation::weld(std::vector<uint>& used) {
    constexpr uint unseen = ~0u;
    std::vector<RestVertex> kept;
    std::vector<Influence> kept_influences;
    std::vector<MorphDelta> kept_deltas;
    std::vector<uint> numbers(vertices.size(), unseen);
    std::unordered_map<std::string, uint> known;
    for (uint& vertex : used) {
        if (numbers[vertex] == unseen) {
            RestVertex placed = vertices[vertex];
            placed.first_influence = placed.first_delta = 0;
            std::string key;
            append_bytes<RestVertex>(key, {&placed, 1});
            const std::span own_influences = influences_of(vertices[vertex]);
            const std::span own_deltas = deltas_of(vertices[vertex]);
            append_bytes(key, own_influences);
            append_bytes(key, own_deltas);
            const auto [entry, is_new] = known.try_emplace(std::move(key), uint(kept.size()));
            if (is_new) {
                placed.first_influence = uint(kept_influences.size());
                placed.first_delta = uint(kept_deltas.size());
                kept.push_back(placed);
                kept_influences.insert(kept_influences.end(), own_influences.begin(), own_influences.end());
                kept_deltas.insert(kept_deltas.end(), own_deltas.begin(), own_deltas.end());
            }
            numbers[vertex] = entry->second;
        }
        vertex = numbers[vertex];
    }
    vertices = std::move(kept);
    influences = std::move(kept_influences);
    deltas = std::move(kept_deltas);
}

}  // namespace oriel
