// Neighbours may be of any levels. Each chunk hangs a skirt from its edges, down to the lowest that any level puts them
// (Ulrich 2002, "Rendering massive terrains using chunked level of detail control").
#include "asset/terrain/chunk.h"

#include <bit>
#include <cmath>

#include "asset/terrain/bintree.h"
#include "asset/terrain/chunk_levels.h"

namespace oriel {
namespace {

/// A chunk's source has at most about as many triangles as the full grid of one of level 0.
constexpr std::size_t most_triangles = std::size_t{2} * chunk_quads * chunk_quads;
/// Each side has at least this many edges, at every level of detail, so that its neighbours' skirts stay short.
constexpr int least_side_edges = 16;
/// Texels around a chunk's own, so that its mips filter across its edges as its neighbour's do.
constexpr int normal_apron = 4;
constexpr int normal_levels = 4;
// In quads. A skirt leans outward, under the neighbour, so that no ray can pass along it.
constexpr float skirt_lean = 1.0f / 16;
constexpr float skirt_margin = 1.0f / 4;

/// The length in samples of the longest edge that any chunk can have on a row or a column of the heights.
int longest_edge_on(int line) {
    const int largest_chunk = line & -line;
    return largest_chunk / least_side_edges;
}

/// Weights each triangle by its area, so that the smooth surface stays close to large ones.
void add_smooth_normals(MeshData& mesh) {
    std::vector<dvec3> sums(mesh.positions.size(), dvec3(0));
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const auto corner = [&](std::size_t index) { return dvec3(mesh.positions[mesh.indices[first + index]]); };
        const dvec3 normal = glm::cross(corner(1) - corner(0), corner(2) - corner(0));
        for (std::size_t index = first; index < first + 3; ++index) sums[mesh.indices[index]] += normal;
    }
    for (const dvec3& sum : sums) mesh.normals.emplace_back(glm::normalize(sum));
}

/// A vertex is a corner of the chunk's quads, counted from the first one. A sample is a position in the heights.
class ChunkBuilder {
public:
    ChunkBuilder(const TerrainData& terrain, ChunkKey key)
        : terrain_(terrain),
          heights_(terrain.heights),
          key_(key),
          range_(samples_of(terrain, key)),
          spacing_(terrain.spacing()),
          stride_(std::min(1 << key.level, 2 * key.normal_stride())),
          side_(key.side() / stride_),
          quads_(divide_up(range_.last - range_.first, ivec2(stride_))),
          base_(heights_.sparse_at(range_.first)) {}

    TerrainChunk build() const {
        const Bintree tree(patch());
        const std::vector<ChunkLevel> made = levels(tree);
        const dvec2 corner = dvec2(range_.first) * spacing_ - terrain_.size / 2.0;
        return {.origin = {corner.x, base_, corner.y},
                .mesh = std::make_shared<const ClusterMesh>(cook_levels(made)),
                .normals = normals(),
                .error = key_.level == 0 ? 0 : std::max(made.front().error, tree.finest_error())};
    }

private:
    static constexpr uint unused = ~0u;

    /// A mesh in the making, and the index in it of each vertex.
    struct Draft {
        MeshData mesh;
        std::vector<uint> indices;
    };

    /// The last row and column may be narrower than the others.
    ivec2 sample_of(ivec2 vertex) const { return glm::min(range_.first + vertex * stride_, range_.last); }
    std::size_t place_of(ivec2 vertex) const { return std::size_t(vertex.y) * (side_ + 1) + vertex.x; }

    /// Each level has about half the triangles of the one before. A full grid has other diagonals than the tree's
    /// finest triangles, so their error counts against it.
    std::vector<ChunkLevel> levels(const Bintree& tree) const {
        const float least_error = key_.level == 0 ? tree.finest_error() : 0;
        const float first_error = key_.level == 0 ? 0 : tree.tolerance_for(most_triangles);
        std::vector<ivec2> triangles = key_.level == 0 ? full_grid() : tree.triangulate(first_error);
        std::vector<ChunkLevel> made;
        made.push_back({mesh_of(triangles), first_error});
        while (true) {
            const float error = std::max(tree.tolerance_for(triangles.size() / 3 / 2), least_error);
            std::vector<ivec2> fewer = tree.triangulate(error);
            if (fewer.size() >= triangles.size()) return made;
            triangles = std::move(fewer);
            made.push_back({mesh_of(triangles), error});
        }
    }

    HeightPatch patch() const {
        HeightPatch patch{.side = side_,
                          .quads = quads_,
                          .whole_quads = (range_.last - range_.first) / stride_,
                          .longest_edge = side_ / least_side_edges};
        patch.heights.reserve(std::size_t(2 * side_ + 1) * (2 * side_ + 1));
        for (int y = 0; y <= 2 * side_; ++y) {
            for (int x = 0; x <= 2 * side_; ++x) {
                // The point is a sample, or the middle of an edge of the finest triangles.
                const ivec2 twice = sample_of(ivec2(x, y) / 2) + sample_of((ivec2(x, y) + 1) / 2);
                const float before = heights_.sparse_at(twice / 2) - base_;
                const bool is_sample = twice % 2 == ivec2(0);
                patch.heights.push_back(is_sample ? before
                                                  : (before + (heights_.sparse_at((twice + 1) / 2) - base_)) / 2);
            }
        }
        return patch;
    }

    /// The triangles that queries meet, in blocks that each fill a cluster.
    std::vector<ivec2> full_grid() const {
        constexpr int block = 8;
        std::vector<ivec2> triangles;
        for (int index = 0; index < side_ * side_; ++index) {
            const int column = index / (block * side_) * block + index % block;
            const int row = index / block % side_;
            if (column >= quads_.x || row >= quads_.y) continue;
            const ivec2 here(column, row);
            triangles.insert(triangles.end(), {here, here + 1, here + ivec2(1, 0), here, here + ivec2(0, 1), here + 1});
        }
        return triangles;
    }

    MeshData mesh_of(std::span<const ivec2> triangles) const {
        Draft draft{.indices = std::vector<uint>(place_of(ivec2(side_)) + 1, unused)};
        for (const ivec2& vertex : triangles) {
            uint& index = draft.indices[place_of(vertex)];
            if (index == unused) {
                index = uint(draft.mesh.positions.size());
                const dvec2 place = dvec2(sample_of(vertex) - range_.first) * spacing_;
                draft.mesh.positions.emplace_back(place.x, heights_.sparse_at(sample_of(vertex)) - base_, place.y);
            }
            draft.mesh.indices.push_back(index);
        }
        add_smooth_normals(draft.mesh);
        for (int side = 0; side < 4; ++side) add_skirt(draft, side % 2, side >= 2);
        return std::move(draft.mesh);
    }

    /// How far below an edge between two samples that of a neighbour can lie, at any level of a chunk that ends there.
    float deepest_dip(ivec2 first, ivec2 last, int along) const {
        const auto height = [&](int place) {
            return heights_.sparse_at(along == 0 ? ivec2(place, first.y) : ivec2(first.x, place));
        };
        const auto chord = [&](int from, int to) {
            return [from, start = height(from), slope = (height(to) - height(from)) / float(std::max(to - from, 1))](
                       int place) { return start + slope * float(place - from); };
        };
        const auto own = chord(first[along], last[along]);
        float dip = 0;
        for (int place = first[along] + 1; place < last[along]; ++place)
            dip = std::max(dip, own(place) - height(place));
        const int longest = longest_edge_on(first[1 - along]);
        for (int length = 2 * int(std::bit_ceil(uint(last[along] - first[along]))); length <= longest; length *= 2) {
            const int from = first[along] / length * length;
            const auto longer = chord(from, std::min(from + length, heights_.size()[along] - 1));
            for (const int place : {first[along], last[along]}) dip = std::max(dip, own(place) - longer(place));
        }
        return dip;
    }

    void add_skirt(Draft& draft, int along, bool at_end) const {
        const int across = 1 - along;
        if (at_end ? range_.last[across] == heights_.size()[across] - 1 : range_.first[across] == 0) return;
        std::vector<ivec2> rim;
        for (ivec2 vertex(0); vertex[along] <= quads_[along]; ++vertex[along]) {
            vertex[across] = at_end ? quads_[across] : 0;
            if (draft.indices[place_of(vertex)] != unused) rim.push_back(vertex);
        }
        std::vector<float> dips(rim.size() + 1);  // of the edge before each vertex
        for (std::size_t i = 1; i < rim.size(); ++i)
            dips[i] = deepest_dip(sample_of(rim[i - 1]), sample_of(rim[i]), along);

        MeshData& mesh = draft.mesh;
        const float quad_metres = float(std::min(spacing_.x, spacing_.y)) * float(stride_);
        for (std::size_t i = 0; i < rim.size(); ++i) {
            const uint top = draft.indices[place_of(rim[i])];
            const auto hem = uint(mesh.positions.size());
            vec3 position = mesh.positions[top];
            position.y -= std::max(dips[i], dips[i + 1]) + skirt_margin * quad_metres;
            position[2 * across] += (at_end ? skirt_lean : -skirt_lean) * quad_metres;
            mesh.positions.push_back(position);
            mesh.normals.push_back(mesh.normals[top]);
            if (i == 0) continue;
            const uint top_before = draft.indices[place_of(rim[i - 1])];
            if (at_end == (along == 0)) {
                mesh.indices.insert(mesh.indices.end(), {top_before, hem - 1, top, hem - 1, hem, top});
            } else {
                mesh.indices.insert(mesh.indices.end(), {top_before, top, hem - 1, hem - 1, top, hem});
            }
        }
    }

    TextureSlot normals() const {
        const int stride = key_.normal_stride();
        const int side = key_.side() / stride + 2 * normal_apron;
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
    const Heights& heights_;
    ChunkKey key_;
    GridRange range_;
    dvec2 spacing_;
    int stride_;   // of the vertices: the finest that leaves normals between them, where errors are measured too
    int side_;     // in quads
    ivec2 quads_;  // those within the terrain
    float base_;
};

}  // namespace

ChunkKey root_chunk(const TerrainData& terrain) {
    ChunkKey key;
    while (key.side() < std::max(terrain.heights.size().x, terrain.heights.size().y) - 1) ++key.level;
    return key;
}

GridRange samples_of(const TerrainData& terrain, ChunkKey key) {
    const ivec2 first = ivec2(key.x, key.z) * key.side();
    const GridRange range = terrain.heights.clip({first, first + key.side()});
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
            if (is_on_edge && reaches(1 - across, longest_edge_on(edge))) return true;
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
