// Neighbours may be of any levels. Each chunk hangs a skirt from its edges, down to the lowest that any level puts them
// (Ulrich 2002, "Rendering massive terrains using chunked level of detail control").
#include "asset/terrain/chunk.h"

#include <cmath>

#include "asset/cook/cluster/build.h"
#include "asset/model/cluster_format.h"

namespace oriel {
namespace {

constexpr int patch_quads = 8;
/// Texels around a chunk's own, so that its mips filter across its edges as its neighbour's do.
constexpr int normal_apron = 4;
constexpr int normal_levels = 4;
// In quads. A skirt leans outward, under the neighbour, so that no ray can pass along it.
constexpr float skirt_lean = 1.0f / 16;
constexpr float skirt_margin = 1.0f / 4;

class ChunkBuilder {
public:
    ChunkBuilder(const TerrainData& terrain, ChunkKey key)
        : terrain_(terrain),
          key_(key),
          range_(samples_of(terrain, key)),
          spacing_(terrain.spacing()),
          quads_(divide_up(range_.last - range_.first, ivec2(key.stride()))),
          base_(terrain.heights.at(range_.first)) {}

    TerrainChunk build() const {
        std::vector<MeshData> patches;
        for (int row = 0; row < quads_.y; row += patch_quads) {
            for (int column = 0; column < quads_.x; column += patch_quads) patches.push_back(patch({column, row}));
        }
        for (int side = 0; side < 4; ++side) add_skirt(patches, side % 2, side >= 2);
        const dvec2 corner = dvec2(range_.first) * spacing_ - terrain_.size / 2.0;
        return {
            .origin = {corner.x, base_, corner.y},
            .mesh = std::make_shared<const ClusterMesh>(build_patches(patches, cluster_has_normal, grid_step(patches))),
            .normals = normals(),
            .error = error()};
    }

private:
    /// The last row and column may be narrower than the others.
    ivec2 sample_of(ivec2 vertex) const { return glm::min(range_.first + vertex * key_.stride(), range_.last); }
    float quad_metres() const { return float(std::min(spacing_.x, spacing_.y)) * float(key_.stride()); }

    void add_vertex(MeshData& mesh, ivec2 sample) const {
        const dvec2 place = dvec2(sample - range_.first) * spacing_;
        mesh.positions.emplace_back(place.x, terrain_.heights.at(sample) - base_, place.y);
        mesh.normals.push_back(terrain_.normal_of(sample, key_.stride()));
    }

    MeshData patch(ivec2 first) const {
        const uvec2 size = glm::min(quads_ - first, patch_quads);
        MeshData mesh;
        for (uint row = 0; row <= size.y; ++row) {
            for (uint column = 0; column <= size.x; ++column) {
                const auto here = uint(mesh.positions.size());
                const uint below = here + size.x + 1;
                add_vertex(mesh, sample_of(first + ivec2(column, row)));
                if (column == size.x || row == size.y) continue;
                mesh.indices.insert(mesh.indices.end(), {here, below + 1, here + 1, here, below, below + 1});
            }
        }
        return mesh;
    }

    /// The lowest that an edge can lie between two of its samples, at any level of a chunk that ends there.
    float lowest_between(ivec2 first, ivec2 last, int along) const {
        const auto height = [&](int place) {
            return terrain_.heights.at(along == 0 ? ivec2(place, first.y) : ivec2(first.x, place));
        };
        const int end = terrain_.heights.size()[along] - 1;
        float lowest = height(last[along]);
        for (int place = first[along]; place < last[along]; ++place) lowest = std::min(lowest, height(place));
        for (int stride = key_.stride() * 2; first[1 - along] % (chunk_quads * stride) == 0; stride *= 2) {
            for (const int place : {first[along], last[along]}) {
                const int before = place / stride * stride;
                const int after = std::min(before + stride, end);
                const float share = float(place - before) / float(std::max(after - before, 1));
                lowest = std::min(lowest, glm::mix(height(before), height(after), share));
            }
        }
        return lowest;
    }

    void add_skirt(std::vector<MeshData>& patches, int along, bool at_end) const {
        const int across = 1 - along;
        if (at_end ? range_.last[across] == terrain_.heights.size()[across] - 1 : range_.first[across] == 0) return;
        const auto sample = [&](int step) {
            ivec2 vertex(at_end ? quads_[across] : 0);
            vertex[along] = std::clamp(step, 0, quads_[along]);
            return sample_of(vertex);
        };
        constexpr int steps_per_patch = chunk_quads / 2;
        for (int first = 0; first < quads_[along]; first += steps_per_patch) {
            MeshData& mesh = patches.emplace_back();
            for (int step = first; step <= std::min(first + steps_per_patch, quads_[along]); ++step) {
                const auto top = uint(mesh.positions.size());
                add_vertex(mesh, sample(step));
                add_vertex(mesh, sample(step));
                vec3& hem = mesh.positions.back();
                hem.y = std::min(lowest_between(sample(step - 1), sample(step), along),
                                 lowest_between(sample(step), sample(step + 1), along)) -
                        base_ - skirt_margin * quad_metres();
                hem[2 * across] += (at_end ? skirt_lean : -skirt_lean) * quad_metres();
                if (step == first) continue;
                const uint flip = at_end == (along == 0) ? 0 : 1;
                mesh.indices.insert(mesh.indices.end(),
                                    {top - 2, top - 1 + flip, top - flip, top - 1, top + 1 - flip, top + flip});
            }
        }
    }

    float grid_step(const std::vector<MeshData>& patches) const {
        float reach = 0;
        for (const MeshData& mesh : patches) {
            for (const vec3& position : mesh.positions)
                reach = std::max({reach, position.x, std::abs(position.y), position.z});
        }
        constexpr int bits = 21;
        return std::ldexp(1.0f, std::ilogb(reach) - bits);
    }

    float error() const {
        const int stride = key_.normal_stride();
        float worst = 0;
        for (int quad = 0; key_.level > 0 && quad < quads_.x * quads_.y; ++quad) {
            const ivec2 first = sample_of({quad % quads_.x, quad / quads_.x});
            const ivec2 last = sample_of(ivec2(quad % quads_.x, quad / quads_.x) + 1);
            const Grid<float>& heights = terrain_.heights;
            const vec4 corners(heights.at(first), heights.at({last.x, first.y}), heights.at({first.x, last.y}),
                               heights.at(last));
            for (int z = first.y; z <= last.y; z += stride) {
                for (int x = first.x; x <= last.x; x += stride) {
                    const vec2 share = vec2(ivec2(x, z) - first) / vec2(last - first);
                    const float drawn = on_square(corners[0], corners[share.x >= share.y ? 1 : 2], corners[3], share);
                    worst = std::max(worst, std::abs(drawn - heights.at({x, z})));
                }
            }
        }
        return worst;
    }

    TextureSlot normals() const {
        const int stride = key_.normal_stride();
        const int side = chunk_quads * key_.stride() / stride + 2 * normal_apron;
        std::vector<vec3> values(std::size_t(side) * side);
        for (int index = 0; index < side * side; ++index) {
            values[index] =
                terrain_.normal_of(range_.first + (ivec2(index % side, index / side) - normal_apron) * stride, stride);
        }
        auto texture = std::make_shared<TextureData>(TextureData{{.size = uvec2(side)}});
        for (std::size_t width = side; texture->levels.size() < normal_levels; width /= 2) {
            std::vector<std::uint8_t>& bytes = texture->levels.emplace_back(width * width * 4);
            for (std::size_t index = 0; index < width * width; ++index) {
                // 127 is exactly level.
                for (int axis = 0; axis < 3; ++axis)
                    bytes[index * 4 + axis] = std::uint8_t(values[index][axis] * 127 + 127.5f);
            }
            for (std::size_t index = 0; index < width / 2 * (width / 2); ++index) {
                const vec3* block = &values[index / (width / 2) * 2 * width + index % (width / 2) * 2];
                values[index] = (block[0] + block[1] + block[width] + block[width + 1]) / 4.0f;
            }
        }
        const vec2 scale = 1.0 / (spacing_ * double(stride * side));
        const float offset = (normal_apron + 0.5f) / float(side);
        return {.texture = std::move(texture),
                .sampler = {Wrap::clamp, Wrap::clamp},
                .transform = {scale.x, 0, 0, scale.y, offset, offset}};
    }

    const TerrainData& terrain_;
    ChunkKey key_;
    GridRange range_;
    dvec2 spacing_;
    ivec2 quads_;
    float base_;
};

}  // namespace

ChunkKey root_chunk(const TerrainData& terrain) {
    ChunkKey key;
    while (chunk_quads * key.stride() < std::max(terrain.heights.size().x, terrain.heights.size().y) - 1) ++key.level;
    return key;
}

GridRange samples_of(const TerrainData& terrain, ChunkKey key) {
    const ivec2 first = ivec2(key.x, key.z) * chunk_quads * key.stride();
    const GridRange range = terrain.heights.clip({first, first + chunk_quads * key.stride()});
    return glm::all(glm::lessThan(range.first, range.last)) ? range : GridRange{};
}

bool depends_on(const TerrainData& terrain, ChunkKey key, const GridRange& samples) {
    const GridRange own = samples_of(terrain, key);
    const auto reaches = [&](int axis, int margin) {
        return samples.first[axis] <= own.last[axis] + margin && samples.last[axis] >= own.first[axis] - margin;
    };
    const int apron = (normal_apron + 1) * key.normal_stride();
    if (reaches(0, apron) && reaches(1, apron)) return true;
    // A skirt reads the vertices of every level that ends on its edge.
    for (int across = 0; across < 2; ++across) {
        for (const int edge : {own.first[across], own.last[across]}) {
            const bool is_on_edge = samples.first[across] <= edge && edge <= samples.last[across];
            if (is_on_edge && reaches(1 - across, (edge & -edge) / chunk_quads)) return true;
        }
    }
    return false;
}

std::size_t TerrainChunk::bytes() const {
    return mesh->words.size() * sizeof(uint) + normals.texture->levels.front().size() * 4 / 3;
}

TerrainChunk build_chunk(const TerrainData& terrain, ChunkKey key) {
    return ChunkBuilder(terrain, key).build();
}

}  // namespace oriel
