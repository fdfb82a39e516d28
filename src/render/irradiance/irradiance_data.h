// The irradiance cache, as the passes that light surfaces read it. Its probes stand on world-space lattices whose
// spacings are powers of two, and exist only where some view needs them.
#ifndef ORIEL_RENDER_IRRADIANCE_IRRADIANCE_DATA_H
#define ORIEL_RENDER_IRRADIANCE_IRRADIANCE_DATA_H

#include "render/core/view_data.h"

SHARED_BEGIN

// A probe's two maps are octahedral. Their outer texels lie on the seams, so filtering needs no wrapping, and each axis
// has a texel of its own.
const uint irradiance_side = 5;
const uint irradiance_texels = irradiance_side * irradiance_side;
const uint blocker_side = 7;
const uint blocker_texels = blocker_side * blocker_side;

/// In spacings: how far a probe looks for blockers.
const float blocker_reach = 4;
const uint no_blocker = ~0u;

struct IrradianceProbe {
    /// For a normal, W is the share of the sky's irradiance that arrives, and RGB is all other irradiance, over pi.
    vec4 light[irradiance_texels];
    /// For a direction, the plane of the nearest triangle; see probe_maps.glsl.
    uint blockers[blocker_texels];
    uvec3 padding;
};
SHARED_SIZE(IrradianceProbe, 608)
SHARED_MUTABLE_POINTER(IrradianceProbes, IrradianceProbe, 16)

const uint no_probe = ~0u;

/// The probes at the corners of a cell of a lattice. Bit 0 of a corner's number is its X, and bit 2 its Z.
struct CellProbes {
    uint corners[8];
};
SHARED_MUTABLE_POINTER(CellProbesRows, CellProbes, 16)
SHARED_MUTABLE_POINTER(HashKeys, uint64_t, 8)

/// The keys of a hash table with linear probing. An empty entry has the key 0.
struct HashTable {
    HashKeys keys;
    uint mask;  // 1 less than the count of its entries
    uint padding;
};

struct CacheView {
    uvec2 domain;  // the views that share probes have the same one
    uint owner;    // the first of those views
    float probe_pixels;
    vec3 bounds_center;  // of its world
    float bounds_radius;
    uvec2 tiles;      // across and down its picture; each is about `probe_pixels` wide, and has a NarrowPassage
    uint first_tile;  // among those of all views
    uint padding;
};
SHARED_SIZE(CacheView, 48)
SHARED_POINTER(CacheViews, CacheView, 16)

/// What a tile of a view shows of a narrow passage; see passage.glsl.
struct NarrowPassage {
    float spacing;  // the widest that its probes may have
    float depth;    // up to which that holds, along the view's axis; 0 if the tile shows none
};
SHARED_MUTABLE_POINTER(NarrowPassages, NarrowPassage, 8)

// A view's ambient volume has the light at points along a grid of its rays. The first slice lies just before what each
// ray meets, and each further one at half the distance.
const uint most_volume_slices = 12;
/// The distance between its rays, and between its probes, over that between the probes of surfaces.
const float volume_coarseness = 4;

/// As IrradianceProbe::light, for the normals +X, -X, +Y, -Y, +Z and -Z (McTaggart 2004, "Half-Life 2 shading").
struct AmbientCube {
    vec4 faces[6];
    float confidence;  // the faces have been multiplied by it
    float depth;       // of its point, along the view's axis
    uvec2 padding;
};
SHARED_MUTABLE_POINTER(AmbientCubes, AmbientCube, 16)

struct CacheAccess {
    CacheViews views;
    HashTable cells;
    CellProbesRows cell_probes;  // for each entry of that table
    IrradianceProbes probes;
    NarrowPassages passages;
    AmbientCubes volume;  // view by view, ray by ray, and slice by slice
    uint volume_rays;     // that each view has room for
    uint volume_slices;   // only the first, unless something is lit in mid-air
};

SHARED_END

#endif
