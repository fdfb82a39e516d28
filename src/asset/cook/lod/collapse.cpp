#include "asset/cook/lod/collapse.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>

#include "asset/model/cluster_format.h"

namespace oriel {
namespace {

// meshoptimizer counts a change of 1 / weight in an attribute like a move by the size of the triangles around it.
constexpr float normal_weight = 0.5f;
constexpr float color_weight = 0.5f;
constexpr float signature_weight = 1;
/// The share of the distance that a texture slides over the surface which counts as error.
constexpr float slide_weight = 0.25f;
constexpr float largest_uv_weight = 100;

float uv_weight(std::span<const PackedVertex> vertices, std::span<const uint> indices, vec2 PackedVertex::* uv) {
    double squared_size = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const dvec2 origin(vertices[indices[i]].*uv);
        const dvec2 a = dvec2(vertices[indices[i + 1]].*uv) - origin, b = dvec2(vertices[indices[i + 2]].*uv) - origin;
        squared_size += std::abs(a.x * b.y - a.y * b.x) * 3 / double(indices.size());
    }
    return float(slide_weight / std::max(std::sqrt(squared_size), double(slide_weight / largest_uv_weight)));
}

struct Attributes {
    std::vector<float> weights;
    std::vector<float> values;  // as many for each vertex as there are weights
};

Attributes gather_attributes(std::span<const PackedVertex> vertices, std::span<const uint> indices, uint flags,
                             std::span<const vec3> signatures) {
    Attributes attributes;
    std::vector<float>& weights = attributes.weights;
    if (flags & cluster_has_normal) weights.insert(weights.end(), 3, normal_weight);
    if (flags & cluster_has_uv0) weights.insert(weights.end(), 2, uv_weight(vertices, indices, &PackedVertex::uv0));
    if (flags & cluster_has_uv1) weights.insert(weights.end(), 2, uv_weight(vertices, indices, &PackedVertex::uv1));
    if (flags & cluster_has_color) weights.insert(weights.end(), 4, color_weight);
    if (!signatures.empty()) weights.insert(weights.end(), 3, signature_weight);
    attributes.values.reserve(weights.size() * vertices.size());
    const auto add = [&](const auto& vector) {
        for (int i = 0; i < vector.length(); ++i) attributes.values.push_back(vector[i]);
    };
    // Coordinates far from 0 would drown the simplifier's sums of squares in rounding.
    const PackedVertex& origin = vertices[indices[0]];
    for (const PackedVertex& vertex : vertices) {
        if (flags & cluster_has_normal) add(unpack_direction(vertex.normal));
        if (flags & cluster_has_uv0) add(vertex.uv0 - origin.uv0);
        if (flags & cluster_has_uv1) add(vertex.uv1 - origin.uv1);
        if (flags & cluster_has_color) add(unpack_color(vertex.color));
        if (!signatures.empty()) add(signatures[&vertex - vertices.data()] - signatures[indices[0]]);
    }
    return attributes;
}

float longest_edge(std::span<const PackedVertex> vertices, std::span<const uint> indices) {
    float squared = 0;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
            const vec3 edge = vertices[indices[i + corner]].position - vertices[indices[i + (corner + 1) % 3]].position;
            squared = std::max(squared, glm::dot(edge, edge));
        }
    }
    return std::sqrt(squared);
}

}  // namespace

SimplifiedIndices collapse_edges(std::span<const PackedVertex> vertices, std::span<const uint> source,
                                 std::span<const std::uint8_t> locked, uint flags, float attribute_share,
                                 std::size_t target_triangles, float error_limit, std::span<const vec3> signatures) {
    if (source.empty()) return {};
    Attributes attributes = gather_attributes(vertices, source, flags, signatures);
    for (float& weight : attributes.weights) weight *= attribute_share;
    // Permissive: seams are not kept at all costs; the jump in their attributes makes them the last to go.
    uint options = meshopt_SimplifyErrorAbsolute | meshopt_SimplifyPermissive;
    if (!signatures.empty()) options |= meshopt_SimplifyRegularize;
    SimplifiedIndices result{std::vector<uint>(source.size())};
    result.indices.resize(meshopt_simplifyWithAttributes(
        result.indices.data(), source.data(), source.size(), &vertices[0].position.x, vertices.size(),
        sizeof(PackedVertex), attributes.values.data(), attributes.weights.size() * sizeof(float),
        attributes.weights.data(), attributes.weights.size(), locked.data(), target_triangles * 3, error_limit, options,
        &result.error));
    // However wrong an attribute gets, it is wrong over no more than a triangle.
    result.error =
        std::min(std::max(longest_edge(vertices, source), longest_edge(vertices, result.indices)), result.error);
    return result;
}

SimplifiedIndices merge_vertices(std::span<const PackedVertex> vertices, std::span<const uint> source,
                                 std::span<const std::uint8_t> locked, std::size_t target_triangles) {
    if (source.empty()) return {};
    constexpr float underestimate = 2;  // it reports a mean distance to planes, not the largest
    const float* positions = &vertices[0].position.x;
    SimplifiedIndices result{std::vector<uint>(source.size())};
    result.indices.resize(meshopt_simplifySloppy(result.indices.data(), source.data(), source.size(), positions,
                                                 vertices.size(), sizeof(PackedVertex), locked.data(),
                                                 target_triangles * 3, 1, &result.error));
    result.error *= underestimate * meshopt_simplifyScale(positions, vertices.size(), sizeof(PackedVertex));
    return result;
}

}  // namespace oriel
