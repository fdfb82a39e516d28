// The chunks that a terrain is drawn in: a quadtree of squares, each with up to about 8,192 triangles.
#pragma once

#include "asset/model/mesh.h"
#include "asset/terrain/terrain.h"

namespace oriel {

/// The squares of the heights along a chunk of level 0, which draws them all.
constexpr int chunk_quads = 64;
/// Up to this level, a chunk has a normal for every sample.
constexpr int finer_normal_levels = 2;

struct ChunkKey {
    int level = 0;  // each level doubles the side
    int x = 0;
    int z = 0;

    auto operator<=>(const ChunkKey&) const = default;

    int side() const { return chunk_quads << level; }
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
    float error = 0;      // of the source triangles, in metres, against the samples that the normals come from

    std::size_t bytes() const;
};

TerrainChunk build_chunk(const TerrainData& terrain, ChunkKey key);

}  // namespace oriel
