#include "asset/cook/opacity.h"

#include <algorithm>
#include <cmath>

#include "asset/cook/lod/islands.h"

namespace oriel {
namespace {

constexpr std::size_t sample_count = 4096;

uint texel_at(float coordinate, Wrap wrap, uint size) {
    if (wrap == Wrap::repeat) coordinate = glm::fract(coordinate);
    if (wrap == Wrap::mirror) coordinate = 1 - std::abs(1 - 2 * glm::fract(coordinate / 2));
    return coordinate > 0 ? uint(std::min(coordinate * float(size), float(size - 1))) : 0;
}

float alpha_at(const TextureSlot& slot, vec2 uv) {
    const uvec2 size = slot.texture->size;
    uv = slot.transform * vec3(uv, 1);
    const uint x = texel_at(uv.x, slot.sampler.wrap_u, size.x), y = texel_at(uv.y, slot.sampler.wrap_v, size.y);
    return read_pixel(*slot.texture, {x, y}).a;
}

}  // namespace

float measure_opacity(const MeshData& mesh, const MaterialData& material) {
    if (!material.alpha_masked || mesh.topology != Topology::triangles || mesh.indices.size() < 3) return 1;
    const TextureSlot& slot = material.base_color_texture;
    const std::vector<vec2>& uvs = slot.uv_set == 0 ? mesh.uv0 : mesh.uv1;
    const std::size_t triangle_count = mesh.indices.size() / 3;
    double total = 0, passed = 0;
    for (std::size_t i = 0; i < sample_count; ++i) {
        // The R3 low-discrepancy sequence picks a triangle and a point in it.
        const dvec3 point = glm::fract(dvec3(0.8191725133961645, 0.6710436067037893, 0.5497004779019703) * double(i));
        const uint* corners = &mesh.indices[std::size_t(point.z * double(triangle_count)) * 3];
        const vec2 weights(point.x + point.y > 1 ? 1.0 - dvec2(point) : dvec2(point));
        const auto blend = [&](const auto& values) {
            return values[corners[0]] * (1 - weights.x - weights.y) + values[corners[1]] * weights.x +
                   values[corners[2]] * weights.y;
        };
        float alpha = material.base_color.a;
        if (!mesh.colors.empty()) alpha *= blend(mesh.colors).a;
        if (slot.texture && !uvs.empty()) alpha *= alpha_at(slot, blend(uvs));
        const double area =
            triangle_area(mesh.positions[corners[0]], mesh.positions[corners[1]], mesh.positions[corners[2]]);
        total += area;
        if (alpha >= material.alpha_cutoff) passed += area;
    }
    return total > 0 ? float(passed / total) : 1;
}

}  // namespace oriel
