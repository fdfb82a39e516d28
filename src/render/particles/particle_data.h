#ifndef ORIEL_RENDER_PARTICLE_DATA_H
#define ORIEL_RENDER_PARTICLE_DATA_H

#include "render/water/water_data.h"

SHARED_BEGIN

// Emitter::shape, as in EmitterShape.
const uint emitter_sphere = 1;
const uint emitter_box = 2;
const uint emitter_disc = 3;

const uint no_particle_texture = ~0u;

/// The eddies repeat after this time.
const float eddy_beat_seconds = 40;

struct LifeStage {
    vec4 color;
    float at;
    float size;
};
SHARED_POINTER(LifeStages, LifeStage, 8)

/// Where an emitter stood some time ago.
struct PastPose {
    mat3 axes;  // without scale
    vec3 half_extent;
    vec3 offset;  // from Emitter::origin
    float age;
};
SHARED_SIZE(PastPose, 64)
SHARED_POINTER(PastPoses, PastPose, 16)

// ParticleState::flags.
const uint particle_is_born = 1u << 0;
const uint particle_dies = 1u << 1;   // at the end of its segment
const uint particle_lands = 1u << 2;  // likewise
const uint particle_rests = 1u << 3;  // on a surface
/// Above this bit, it counts the very short segments that the particle has had in a row.
const uint particle_short_segments_shift = 8;

/// A colliding particle: the segment of its path that it is on, which is a parabola that rays have found clear.
/// Positions are from Emitter::origin.
struct ParticleState {
    uint number;  // tells it from the earlier particles of its slot
    uint flags;
    float start_age;
    float end_age;
    vec3 start;
    uint bulge_xy;  // half floats: from the middle of the chord to that of the parabola
    vec3 end;
    uint bulge_z;
    vec3 velocity;     // with which it leaves the end
    float impact_age;  // of its last bounce, or 0
};
SHARED_SIZE(ParticleState, 64)
SHARED_MUTABLE_POINTER(ParticleStates, ParticleState, 16)

/// An emitter as one view sees it. ParticlesComponent has the meanings; angles are in radians here.
struct Emitter {
    mat3 shape_axes;  // from the shape of radius 1 to the world
    mat3 axes;        // without scale
    vec3 origin;
    uint view;
    vec3 acceleration;  // of a particle at rest: by gravity and the wind
    float drag;
    vec4 color;
    vec2 lifetime;
    vec2 speed;
    vec2 size;
    uvec2 frames;
    uint shape;
    float spread;
    float turbulence;
    float turbulence_size;
    float beat;  // the clock in turns, for the eddies
    float intensity;
    uint first_stage;
    uint stage_count;
    uint lit_layers;  // its visibility layers, or 0 if it is not lit
    uint additive;
    uint image;
    float softness;
    float raggedness;
    float depth_fade;
    float turn;
    float spin;
    float stretch;
    float inherit_velocity;
    uint first_pose;        // the present one, which ever older ones follow
    uint pose_count;        // 0 if its particles are born at its origin
    ParticleStates states;  // null unless its particles collide
};
SHARED_SIZE(Emitter, 240)
SHARED_POINTER(Emitters, Emitter, 16)

const uint particles_per_group = 128;  // a group with fewer threads takes several turns

/// Particles of one emitter that were born at even intervals, or all at once.
struct EmitterBatch {
    uint first_group;  // of the dispatch that moves them
    uint emitter;
    uint count;
    uint first_number;  // this and the next two make each particle's chances its own
    uint source;
    uint seed;
    float first_age;
    float interval;
    // The states of a source's particles form a ring of slots.
    uint ring_start;
    uint ring_size;
    uint first_in_ring;
    uint padding;
};
SHARED_POINTER(EmitterBatches, EmitterBatch, 16)

// Sprite::flags, above the index of its view.
const uint sprite_view_mask = 0xffff;
const uint sprite_is_large = 1u << 16;
const uint sprite_is_additive = 1u << 17;

/// A smaller particle is a speck: it spreads its light over 3x3 pixels.
const float speck_radius_pixels = 1.5f;

/// A particle in a picture.
struct Sprite {
    vec2 center;  // pixels
    float ahead;
    uint flags;
    vec3 light;   // exposed, before its alpha
    float alpha;  // of a speck: summed over its pixels
};

/// What a large one also has. Its own plane spans -1 to 1, with y down.
struct SpriteShape {
    vec4 own_from_pixels;  // the columns of a matrix
    vec3 lean_light;       // is added times the dot product of a place with `lean`
    uint lean;             // two half floats
    vec2 reach;            // pixels
    float fade_metres;
    uint emitter;
    float softness;
    float life;  // the share that has passed
    vec2 noise_origin;
};
SHARED_SIZE(Sprite, 32)
SHARED_SIZE(SpriteShape, 64)
SHARED_MUTABLE_POINTER(Sprites, Sprite, 16)
SHARED_MUTABLE_POINTER(SpriteShapes, SpriteShape, 16)

const uint particle_tile_size = 16;
const uint tile_pixels = particle_tile_size * particle_tile_size;

/// A tile of the picture. Its specks, and then its large sprites, lie together in the list of entries.
struct ParticleTile {
    uint counts[2];
    uint ends[2];
};
SHARED_MUTABLE_POINTER(ParticleTiles, ParticleTile, 16)

/// Every view has as many tiles as the largest.
struct SpriteTables {
    Views views;
    QueueAccess sprites;
    SpriteShapes shapes;  // beside them
    ParticleTiles tiles;
    uvec2 tiles_per_view;
};

struct MoveParticlesParameters {
    Views views;
    LightTables light;
    WaterAccess water;
    Emitters emitters;
    LifeStages stages;
    PastPoses poses;
    EmitterBatches batches;
    QueueAccess sprites;
    SpriteShapes shapes;
    QueueAccess wide;  // the indices of the sprites that span too many tiles for one thread
    uint batch_count;
    uint padding;
};

struct BinSpritesParameters {
    SpriteTables tables;
    QueueAccess wide;
    QueueAccess entries;
};

struct AllotTilesParameters {
    ParticleTiles tiles;
    QueueAccess entries;
    QueueAccess sorted;  // the indices of the tiles that have only large sprites, and up to tile_pixels of those
    QueueAccess mixed;   // and of the other tiles that have any
    uint tile_count;
    uint padding;
};

// Which sprites of a pixel are drawn, by its nearest translucent layer.
const uint particles_behind_layers = 0;
const uint particles_before_layers = 1;

struct DrawParticlesParameters {
    SpriteTables tables;
    QueueAccess entries;
    QueueAccess drawn;  // the indices of tiles
    Emitters emitters;
    VisibilityWords visibility;
    LayerAccess layers;
    WaterAccess water;
    uint source;  // the same image as `target`
    uint target;
    float largest_value;
    uint side;
};

SHARED_END

#endif
