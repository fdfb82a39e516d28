// The pieces that a terrain is drawn in: a quadtree of squares, each with as many triangles as the next.
#pragma once

#include "asset/model/mesh.h"
#include "asset/terrain/terrain.h"

namespace oriel {

constexpr int chunk_quads = 64;
/// A chunk's normals are this many levels finer than its triangles.
constexpr int finer_normal_levels = 2;

struct ChunkKey {
    int level = 0;  // its vertices are 2^level samples apart
    int x = 0;
    int z = 0;

    auto operator<=>(const ChunkKey&) const = default;

    int stride() const { return 1 << level; }
    int normal_stride() const { return 1 << std::max(level - finer_normal_levels, 0); }
    ChunkKey child(int index) const { return {level - 1, 2 * x + index % 2, 2 * z + index / 2}; }
};

ChunkKey root_chunk(const TerrainData& terrain);

/// Empty if it lies beyond the terrain.
GridRange samples_of(const TerrainData& terrain, ChunkKey key);

/// Whether a change of these heights changes it.
bool depends_on(const TerrainData& terrain, ChunkKey key, const GridRange& samples);

struct TerrainChunk {
    dvec3 origin{0};  // of its mesh, in the terrain
    std::shared_ptr<const ClusterMesh> mesh;
    TextureSlot normals;  // its transform takes the mesh's X and Z
    float error = 0;      // metres, against the samples that its normals come from

    std::size_t bytes() const;
};

TerrainChunk build_chunk(const TerrainData& terrain, ChunkKey key);

}  // namespace oriel
