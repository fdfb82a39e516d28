#include "asset/cook/cluster/codec.h"

#include <meshoptimizer.h>

#include <array>
#include <bit>

namespace oriel {
namespace {

constexpr uint triangle_bits = 3 * cluster_index_bits;
constexpr uint cone_that_never_culls = 127u << 24;

class BitWriter {
public:
    explicit BitWriter(std::span<uint> zeroed_words) : words_(zeroed_words) {}

    void write(uint value, uint bits) {
        const std::uint64_t shifted = std::uint64_t{value} << (cursor_ % 32);
        if (uint(shifted) != 0) words_[cursor_ / 32] |= uint(shifted);
        if (shifted >> 32 != 0) words_[cursor_ / 32 + 1] |= uint(shifted >> 32);
        cursor_ += bits;
    }
    void write(uint word) { write(word, 32); }
    void write(uvec2 words) {
        write(words.x);
        write(words.y);
    }
    void end_run() { cursor_ = divide_up(cursor_, 32u) * 32; }

private:
    std::span<uint> words_;
    uint cursor_ = 0;
};

class BitReader {
public:
    explicit BitReader(std::span<const uint> words, uint first_bit = 0) : words_(words), cursor_(first_bit) {}

    uint read(uint bits = 32) {
        if (bits == 0) return 0;
        std::uint64_t pair = words_[cursor_ / 32];
        if (cursor_ % 32 + bits > 32) pair |= std::uint64_t{words_[cursor_ / 32 + 1]} << 32;
        const uint value = uint(pair >> (cursor_ % 32) & ((std::uint64_t{1} << bits) - 1));
        cursor_ += bits;
        return value;
    }
    uvec2 read_pair() { return {read(), read()}; }
    void end_run() { cursor_ = divide_up(cursor_, 32u) * 32; }

private:
    std::span<const uint> words_;
    uint cursor_;
};

uvec3 position_bits(const Cluster& cluster) {
    const uvec3 size = cluster.grid_size;
    return {std::bit_width(size.x), std::bit_width(size.y), std::bit_width(size.z)};
}

uint attribute_words(uint flags) {
    return std::popcount(flags & (cluster_has_normal | cluster_has_tangent | cluster_has_rest_vertex)) +
           2 * std::popcount(flags & (cluster_has_uv0 | cluster_has_uv1 | cluster_has_color));
}

uint normal_cone(const Patch& patch) {
    const meshopt_Bounds bounds = meshopt_computeClusterBounds(
        patch.indices.data(), patch.indices.size(), patch.positions(), patch.vertices.size(), sizeof(PackedVertex));
    if (bounds.radius == 0) return cone_that_never_culls;  // no triangle has any area
    return std::bit_cast<uint>(
        std::array{bounds.cone_axis_s8[0], bounds.cone_axis_s8[1], bounds.cone_axis_s8[2], bounds.cone_cutoff_s8});
}

}  // namespace

std::size_t data_word_count(const Cluster& cluster) {
    const uvec3 bits = position_bits(cluster);
    return divide_up(triangle_count(cluster) * triangle_bits, 32u) +
           divide_up(vertex_count(cluster) * (bits.x + bits.y + bits.z), 32u) +
           vertex_count(cluster) * attribute_words(cluster.layout_bits);
}

EncodedCluster encode_cluster(const DraftCluster& draft, const ClusterEncoding& encoding) {
    const Patch& patch = draft.patch;
    ivec3 low(patch.vertices[0].position), high = low;
    for (const PackedVertex& vertex : patch.vertices) {
        low = glm::min(low, ivec3(vertex.position));
        high = glm::max(high, ivec3(vertex.position));
    }
    const uint flags = encoding.flags;
    const Cluster header{
        .grid_min = low,
        .grid_step = encoding.grid_step,
        .grid_size = high - low,
        .layout_bits = uint(patch.vertices.size()) | uint(patch.triangle_count()) << 8 | draft.level << 16 | flags,
        .lod_sphere = draft.lod_sphere * encoding.grid_step,
        .lod_error = draft.lod_error * encoding.grid_step,
        .cone = normal_cone(patch),
    };

    std::vector<uint> data(divide_up(uint(data_word_count(header)), words_per_offset_unit) * words_per_offset_unit);
    BitWriter writer(data);
    for (const uint index : patch.indices) writer.write(index, cluster_index_bits);
    writer.end_run();
    const uvec3 bits = position_bits(header);
    for (const PackedVertex& vertex : patch.vertices) {
        for (int axis = 0; axis < 3; ++axis) writer.write(int(vertex.position[axis]) - low[axis], bits[axis]);
    }
    writer.end_run();
    for (const PackedVertex& vertex : patch.vertices) {
        if (flags & cluster_has_normal) writer.write(vertex.normal);
        if (flags & cluster_has_tangent) writer.write(vertex.tangent);
        if (flags & cluster_has_uv0) writer.write(glm::floatBitsToUint(vertex.uv0));
        if (flags & cluster_has_uv1) writer.write(glm::floatBitsToUint(vertex.uv1));
        if (flags & cluster_has_color) writer.write(vertex.color);
        if (flags & cluster_has_rest_vertex) writer.write(vertex.rest_vertex);
    }
    return {header, std::move(data)};
}

uvec3 decode_triangle(std::span<const uint> data, uint triangle) {
    const uint field = BitReader(data, triangle * triangle_bits).read(triangle_bits);
    return uvec3(field, field >> cluster_index_bits, field >> 2 * cluster_index_bits) & (cluster_max_vertices - 1);
}

MeshData decode_cluster(const Cluster& cluster, std::span<const uint> data) {
    MeshData mesh;
    BitReader reader(data);
    for (uint i = 0; i < triangle_count(cluster) * 3; ++i) mesh.indices.push_back(reader.read(cluster_index_bits));
    reader.end_run();
    const uvec3 bits = position_bits(cluster);
    for (uint i = 0; i < vertex_count(cluster); ++i) {
        const ivec3 field{reader.read(bits.x), reader.read(bits.y), reader.read(bits.z)};
        mesh.positions.push_back(vec3(cluster.grid_min + field) * cluster.grid_step);
    }
    reader.end_run();
    const uint flags = cluster.layout_bits;
    for (uint i = 0; i < vertex_count(cluster); ++i) {
        if (flags & cluster_has_normal) mesh.normals.push_back(unpack_direction(reader.read()));
        if (flags & cluster_has_tangent) {
            const uint word = reader.read();
            mesh.tangents.emplace_back(unpack_direction(word), word & 1 ? -1 : 1);
        }
        if (flags & cluster_has_uv0) mesh.uv0.push_back(glm::uintBitsToFloat(reader.read_pair()));
        if (flags & cluster_has_uv1) mesh.uv1.push_back(glm::uintBitsToFloat(reader.read_pair()));
        if (flags & cluster_has_color) mesh.colors.push_back(unpack_color(reader.read_pair()));
        if (flags & cluster_has_rest_vertex) mesh.rest_vertices.push_back(reader.read());
    }
    return mesh;
}

}  // namespace oriel
