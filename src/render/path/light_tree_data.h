// The lights of a world, as paths sample them.
#ifndef ORIEL_RENDER_PATH_LIGHT_TREE_DATA_H
#define ORIEL_RENDER_PATH_LIGHT_TREE_DATA_H

#include "render/light/light_data.h"
#include "render/scene/scene_data.h"

SHARED_BEGIN

/// A light of any type, with its size in full floats. They lie in the order of WorldLights::ordered.
struct Lamp {
    PunctualLight light;  // it has `light_casts` if it casts traced shadows
    vec3 half_width;      // of a rectangle, from its centre
    float radius;         // of a sphere in metres; of a sun, 1 less the cosine of half its angle
    vec3 half_height;
    uint has_housing;
    vec3 housing_low;  // see command::SetLight
    uint padding;
    vec3 housing_high;
    uint more_padding;
};
SHARED_SIZE(Lamp, 144)

// LightNode::flags.
const uint node_is_lamp = 1u << 0;
const uint node_is_triangle = 1u << 1;
const uint node_has_shapes = 1u << 2;  // it holds a lamp with a size, which a ray can meet

/// A node of the binary tree over lamps and emissive triangles. The two children of a node lie side by side, the first
/// at an odd index.
struct LightNode {
    vec3 center;  // of a sphere around its lights, from the tree's anchor
    float radius;
    vec3 axis;  // of a cone around the directions that they face
    float spread_cosine;
    float intensity;       // the sum of their candelas
    float falloff_cosine;  // none shines farther than this from the way that it faces
    float range;
    uint flags;
    uint item;       // its first child, its Lamp, or its triangle's instance
    uint reference;  // of its triangle
    uint parent;
    uint padding;
};
SHARED_SIZE(LightNode, 64)

/// An emissive triangle. A list of them, in the order of their first two members, leads from a hit to its node.
struct EmitterKey {
    uint instance;
    uint reference;
    uint node;
};

SHARED_POINTER(Lamps, Lamp, 16)
SHARED_POINTER(LightNodes, LightNode, 16)
SHARED_POINTER(EmitterKeys, EmitterKey, 4)

/// The lights of one view's world.
struct ViewLights {
    Lamps lamps;
    LightNodes nodes;
    EmitterKeys emitters;
    uint sun_count;
    uint node_count;
    vec3 anchor;  // from the view's origin
    uint emitter_count;
};
SHARED_SIZE(ViewLights, 48)
SHARED_POINTER(ViewLightsTable, ViewLights, 16)

/// What a pass finds of a triangle that may give off light.
struct MeasuredEmitter {
    vec3 center;  // from the anchor
    float radius;
    vec3 normal;  // 0 if it shines both ways
    float intensity;
};
SHARED_SIZE(MeasuredEmitter, 32)
SHARED_MUTABLE_POINTER(MeasuredEmitters, MeasuredEmitter, 16)

struct MeasureEmittersParameters {
    SceneTables scene;
    Views anchors;
    EmitterKeys triangles;  // `node` is the place of its anchor
    MeasuredEmitters measured;
    uint count;
    uint padding;
};

/// A quadtree over one mip of a panorama, for choosing its bright texels. Its first entry holds the brightness that a
/// texel must exceed to be chosen at all. Each further entry holds the weights of a node's four children, level by
/// level from the root.
struct EnvironmentTree {
    ivec2 size;  // of the mip
    uint panorama;
    uint mip;
    uint prefiltered;
    uint first_entry;
    uint depth;
    uint padding;
};
SHARED_SIZE(EnvironmentTree, 32)
SHARED_POINTER(EnvironmentTrees, EnvironmentTree, 16)
SHARED_MUTABLE_POINTER(EnvironmentWeights, vec4, 16)

SHARED_FUNCTION uint first_entry_of_level(uint level) {
    return 1 + ((1u << 2 * level) - 1) / 3;
}

struct EnvironmentTreeParameters {
    EnvironmentTrees trees;
    EnvironmentWeights weights;
    uint height;  // of the level to fill, above the texels
    uint padding;
};

SHARED_END

#endif
