// What the passes that fill the irradiance cache hand to each other.
#ifndef ORIEL_RENDER_CACHED_CACHE_PASS_DATA_H
#define ORIEL_RENDER_CACHED_CACHE_PASS_DATA_H

#include "render/path/path_data.h"

SHARED_BEGIN

/// Stands among a cell's corners for a probe that some point needs, until that has been found or made.
const uint wanted_probe = no_probe - 1;

/// In real time, the probes of a changing world take turns over this many frames, and each then fades to its new light
/// over as many.
const uint refresh_frames = 7;

/// Where a cell lies.
struct CellPlace {
    int64_t point[3];  // its first corner, in its lattice
    int level;
    uint view;  // any of its domain
};
SHARED_SIZE(CellPlace, 32)
SHARED_MUTABLE_POINTER(CellPlaces, CellPlace, 16)

/// No state of any world has this stamp.
const uint no_stamp = 0;

/// What the cache knows of the probe in one slot.
struct ProbeRecord {
    uint64_t key;  // 0 if the slot is free
    uint rank;     // see PathOrigin
    uint view;     // whose rays fill it in this graph
    vec3 position_high;
    float spacing;
    vec3 position_low;
    uint idle_frames;     // since a view last needed it. Stills count each graph as a frame
    uint light_stamp;     // of the world that its light was traced in
    uint blockers_stamp;  // likewise
    uint is_thinned;      // it had fewer paths than it should
    uint fading_frames;   // that are left until it shows its target
    uvec2 domain;
    uint escaped_rays;  // of its survey; these two only with cache_sorts_probes
    uint buried_rays;   // that met the back of a surface
};
SHARED_SIZE(ProbeRecord, 80)
SHARED_MUTABLE_POINTER(ProbeRecords, ProbeRecord, 16)
SHARED_MUTABLE_POINTER(ProbeTargets, vec4, 16)

/// The probes that light one point of an ambient volume: the corners of a cell in each of two lattices.
struct VolumeTaps {
    uint cells[2];  // their entries
    float weights[16];
    float confidence;
    float depth;  // these two as in AmbientCube
};
SHARED_MUTABLE_POINTER(VolumeTapsRows, VolumeTaps, 16)

/// An item of the queue of surveys is one row of a probe's blockers, and has this many threads.
const uint threads_per_survey = 8;

/// The probes that are traced at once.
struct ProbeWave {
    QueueAccess traces;  // the slots of all that are to be traced
    uint number;         // of this wave
    uint most_paths;
    uint paths_per_probe;  // a power of two
    uint wave_limit;       // unless 0, each probe gets fewer paths if so many waves have no room for them all
};

// CacheParameters::options.
const uint cache_is_real_time = 1u << 0;
const uint cache_forgets_all = 1u << 1;
const uint cache_begins_frame = 1u << 2;
const uint cache_postpones_new = 1u << 3;  // the frame has traced its probes already
const uint cache_sorts_probes = 1u << 4;   // see sort_probes.comp

/// Each pass is given only what it uses.
struct CacheParameters {
    RayAccess rays;  // the views of the passes that trace stand at their domains' anchors
    CacheAccess cache;
    CellPlaces cell_places;
    VolumeTapsRows volume_taps;  // one for each AmbientCube
    HashTable probe_table;
    MutableWords probe_slots;  // for each entry of that table
    ProbeRecords records;
    ProbeTargets targets;  // the texels of each probe's newest light; null unless it is real time
    QueueAccess cells;     // entries of their table
    QueueAccess slots;     // it counts those in use, and its later items are the free ones
    QueueAccess surveys;
    QueueAccess traces;   // of slots
    MutableWords counts;  // see retain_probes.comp
    VisibilityWords visibility;
    VisibleClusters visible;
    LayerAccess layers;
    QueueAccess reflections;  // of ReflectionRays
    TracedHits hits;          // of those
    uint stamp;
    uint frame;
    uint options;
    uint view_count;
    uint refinement_frames;  // over which the thinned probes take turns, so that each then gets all its paths
    uint padding;
};

struct ShadeReflectionsParameters {
    RayAccess rays;
    LightTables light;
    QueueAccess reflections;
    TracedHits hits;
    uvec2 sources;  // the two images
    uvec2 targets;  // the same, to be written
    float largest_value;
    uint padding;
};

struct SortProbesParameters {
    ProbeRecords records;
    QueueAccess traces;
    QueueAccess open;
    QueueAccess enclosed;
};

struct PlaceOriginsParameters {
    Views views;
    ProbeRecords records;
    PathOrigins origins;
    ProbeWave wave;
};

struct IntegrateProbesParameters {
    Views views;
    LightTables light;
    PathSlots slots;
    PathSums sums;
    PathGuides guides;
    ProbeRecords records;
    IrradianceProbes probes;
    ProbeTargets targets;  // null unless it is real time
    ProbeWave wave;
    uint stamp;
    uint later_bounces;  // after those that have been traced
};

SHARED_END

#endif
