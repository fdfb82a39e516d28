// The chunks that a terrain is drawn in: a quadtree of squares, all with the same number of triangles.
#pragma once

#include "asset/model/mesh.h"
#include "asset/terrain/terrain.h"

namespace oriel {

constexpr int chunk_quads = 64;
/// A chunk's normals are this many levels finer than its triangles.
constexpr int finer_normal_levels = 2;

struct ChunkKey {
    int level = 0;  // the chunk's vertices are 2^level samples apart
    int x = 0;
    int z = 0;

    auto operator<=>(const ChunkKey&) const = default;

    int stride() const { return 1 << level; }
    int normal_stride() const { return 1 << std::max(level - finer_normal_levels, 0); }
    ChunkKey child(int index) const { return {level - 1, 2 * x + index % 2, 2 * z + index / 2}; }
};

ChunkKey root_chunk(const TerrainData& terrain);

/// Returns the samples that a chunk covers. The range is empty if the chunk lies beyond the terrain.
GridRange samples_of(const TerrainData& terrain, ChunkKey key);

/// True if a change of the heights in `samples` changes the chunk.
bool depends_on(const TerrainData& terrain, ChunkKey key, const GridRange& samples);

struct TerrainChunk {
    dvec3 origin{0};  // the origin of the mesh, in the terrain's space
    std::shared_ptr<const ClusterMesh> mesh;
    TextureSlot normals;  // the slot's transform maps the mesh's X and Z to texture coordinates
    float error = 0;      // the error in metres, against the samples that the normals come from

    std::size_t bytes() const;
};

TerrainChunk build_chunk(const TerrainData& terrain, ChunkKey key);

}  // namespace oriel
