#include "scene/scatter/packing.h"

#include <algorithm>
#include <cmath>

namespace oriel::scene {
namespace {

inline uint snorm16(float value) {
    return uint(int(value * 32767 + 32768.5f) - 32768) & 0xffffu;
}

inline uint unorm8(float share) {
    return uint(int(share * 255 + 0.5f));  // NOLINT(bugprone-incorrect-roundings): never negative, and lround is slow
}

ScatterInstance encode(const Candidates& candidates, std::size_t i, const dvec3& origin) {
    const auto root = [&](std::size_t part) {
        return unorm8(std::sqrt(saturate(candidates.tint[part][i]))) << 8 * part;
    };
    const auto data = [&](std::size_t part) { return unorm8(saturate(candidates.data[part][i])) << 8 * part; };
    const FloatQuaternion turn = candidates.turn(i);
    return {.position = dvec3(candidates.x[i], candidates.y[i], candidates.z[i]) - origin,
            .scale = candidates.scale[i],
            .rotation = {snorm16(turn.x) | snorm16(turn.y) << 16, snorm16(turn.z) | snorm16(turn.w) << 16},
            .tint = root(0) | root(1) | root(2) | 0xffu << 24,
            .data = data(0) | data(1) | data(2) | data(3)};
}

void enclose(const ScatterInstance& instance, const FloatQuaternion& turn, const GenusShape& shape,
             ScatterBatch::Run& run) {
    const auto [x, y, z, w] = turn;
    const vec3 right(1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y));
    const vec3 up(2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x));
    const vec3 back(2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y));
    const vec3 center =
        instance.position + (right * shape.center.x + up * shape.center.y + back * shape.center.z) * instance.scale;
    const vec3 reach =
        (glm::abs(right) * shape.half_size.x + glm::abs(up) * shape.half_size.y + glm::abs(back) * shape.half_size.z) *
            instance.scale +
        shape.max_offset;
    run.low = glm::min(run.low, center - reach);
    run.high = glm::max(run.high, center + reach);
}

double middle_of(const std::vector<double>& values) {
    const auto [low, high] = std::ranges::minmax(values);
    return std::round((low + high) / 2);
}

}  // namespace

std::vector<GenusShape> shapes_of(const Scatter& scatter) {
    constexpr double rounding = 1e-3;  // of a packed rotation
    std::vector<GenusShape> shapes;
    for (const std::vector<MeshRenderer>& levels : scatter.mesh_renderers) {
        Box box{dvec3(0), dvec3(0)};
        for (const MeshRenderer& mesh_renderer : levels) box.add(mesh_renderer.model->flat->rest.bounds);
        shapes.push_back({box.center(), box.half_size() + rounding * glm::length(box.half_size()),
                          FrozenMeshRenderer(levels.front()).max_offset});
    }
    return shapes;
}

ScatterBatch pack(const Candidates& candidates, std::span<const GenusShape> shapes) {
    if (candidates.size() == 0) return {};
    ScatterBatch batch{.origin = {middle_of(candidates.x), middle_of(candidates.y), middle_of(candidates.z)}};
    std::vector<uint> counts(shapes.size());
    for (const uint genus : candidates.genus) ++counts[genus];

    constexpr float infinity = std::numeric_limits<float>::infinity();
    std::vector<std::size_t> filling(shapes.size());  // the run of each genus
    uint first = 0;
    for (uint genus = 0; genus < counts.size(); ++genus) {
        filling[genus] = batch.runs.size();
        for (uint taken = 0; taken < counts[genus]; taken += scatter_run_capacity) {
            batch.runs.push_back({genus, first + taken, 0, vec3(infinity), vec3(-infinity)});
        }
        first += counts[genus];
    }

    batch.instances.resize(candidates.size());
    batch.numbers.resize(candidates.number.size());
    for (std::size_t i = 0; i < candidates.size(); ++i) {
        const uint genus = candidates.genus[i];
        ScatterBatch::Run& run = batch.runs[filling[genus]];
        const ScatterInstance& instance = batch.instances[run.first + run.count] = encode(candidates, i, batch.origin);
        if (candidates.has_numbers) batch.numbers[run.first + run.count] = candidates.number[i];
        enclose(instance, candidates.turn(i), shapes[genus], run);
        if (++run.count == scatter_run_capacity) ++filling[genus];
    }
    return batch;
}

}  // namespace oriel::scene
