#ifndef ORIEL_RENDER_OUTPUT_DATA_H
#define ORIEL_RENDER_OUTPUT_DATA_H

#include "proxy/lens_data.h"
#include "proxy/object_frame_data.h"
#include "render/gbuffer/gbuffer_data.h"
#include "render/water/hit_data.h"

SHARED_BEGIN

// The values of the public Output, which never change.
const uint output_display = 0;
const uint output_linear = 1;
const uint label_depth = 2;
const uint label_normal = 3;
const uint label_ids = 4;
const uint label_motion = 5;
const uint label_classes = 6;
const uint label_albedo = 7;
const uint label_roughness = 8;
const uint label_metallic = 9;
const uint label_position = 10;
const uint label_camera_normal = 11;
const uint label_intensity = 12;
const uint label_object_position = 13;
const uint output_count = 16;

/// The address of each output's array in a batch.
SHARED_POINTER(ArrayAddresses, uint64_t, 8)

struct LabelParameters {
    SceneTables scene;
    Views views;
    Words visibility;
    VisibleClusters visible;
    WaterHits water;  // may be null
    MutableWords target;
    GBufferImages gbuffer;
    uint words_per_pixel;  // of the visibility buffer; the depth is the last
};

/// For each view, the first row of a table that is its own, and the one after its last.
SHARED_POINTER(RowRanges, uvec2, 8)

struct ObjectFrameAccess {
    RowRanges ranges;
    ObjectFrames frames;          // see ViewExtras::object_frames
    ObjectFrames replica_frames;  // see ReplicaBuffers
    uint first_replica_instance;  // beyond any instance if there are none
    uint padding;
};

struct ObjectPositionParameters {
    SceneTables scene;
    ObjectFrameAccess objects;
    Views views;
    VisibilityWords visibility;
    VisibleClusters visible;
    WaterHits water;  // may be null
    MutableWords target;
};

SHARED_MUTABLE_POINTER(MutableMotions, uvec2, 8)

struct MotionParameters {
    SceneTables scene;
    Views views;
    Views previous_views;
    PreviousTransforms previous;
    VisibilityWords visibility;
    VisibleClusters visible;
    WaterHits water;  // may be null
    MutableMotions target;
    uint step;
    uint padding;
};

// The values of the public Resampling.
const uint resample_color = 0;
const uint resample_object = 1;
const uint resample_surface = 2;
const uint resample_depth = 3;
const uint resample_motion = 4;
const uint resample_point = 5;
const uint resample_direction = 6;
const uint resample_object_point = 7;

/// Where a view's picture lies in a per-pixel buffer.
struct PictureLayout {
    uvec2 size;
    uint first_pixel;
    uint row_pitch;
};
SHARED_POINTER(PictureLayouts, PictureLayout, 16)

struct LensRow {
    PictureLayout picture;
    vec4 intrinsics;  // the focal lengths, then the principal point from the picture's corner
    vec4 previous_intrinsics;
    vec4 source_intrinsics;
    LensShape shape;
    uint faces;  // see LensDistortion
};
SHARED_SIZE(LensRow, 128)
SHARED_POINTER(LensRows, LensRow, 4)

struct LensParameters {
    SceneTables scene;
    ObjectFrameAccess objects;
    Views views;
    LensRows lenses;
    Views previous_views;  // only for motion
    PreviousTransforms previous;
    VisibilityWords visibility;
    VisibleClusters visible;
    WaterHits water;  // may be null
    Words source;
    MutableWords target;
    uint step;
    uint padding;
};

SHARED_POINTER(ClassRuns, uvec3, 4)

struct ClassAccess {
    RowRanges ranges;
    ClassRuns runs;  // see ViewExtras::classes
};

struct ClassParameters {
    Views views;
    ClassAccess classes;
    Words ids;
    MutableWords target;
};

struct PackParameters {
    PictureLayouts layouts;
    Words places;  // of each view in the target
    Words source;
    ArrayAddresses arrays;
    uint words_per_pixel;
    uint array;
};

/// The pixels of one object in one view. It starts as zeros, so each bound that is a minimum has its bits inverted.
struct MeasuredObject {
    uint id;
    uint area;
    uvec2 low;
    uvec2 high;
    uint first_pixel;  // counted row by row
};
SHARED_MUTABLE_POINTER(MeasuredObjects, MeasuredObject, 4)

struct MeasureObjectsParameters {
    PictureLayouts layouts;
    Words ids;
    MeasuredObjects objects;  // for each view, a hash table by id
    uint slot_count;
    uint padding;
};

// What the debug pass shows.
const uint show_clusters = 1;
const uint show_triangles = 2;
const uint show_instances = 3;
const uint show_materials = 4;
const uint show_lod_level = 5;
const uint show_triangle_size = 6;
const uint show_overdraw = 7;
const uint show_base_color = 8;
const uint show_normal = 9;
const uint show_roughness = 10;
const uint show_metallic = 11;
const uint show_occlusion = 12;
const uint show_emissive = 13;
const uint show_depth = 14;

struct DebugParameters {
    SceneTables scene;
    Views views;
    VisibilityWords visibility;
    VisibleClusters visible;
    Words overdraw;
    GBufferImages gbuffer;
    uint target;
    uint shown;
    uint occlusion;  // as in LightingParameters
    float background_alpha;
    uint padding;
};

SHARED_END

#endif
