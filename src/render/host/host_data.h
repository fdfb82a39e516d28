#ifndef ORIEL_RENDER_HOST_DATA_H
#define ORIEL_RENDER_HOST_DATA_H

#include "render/core/color_data.h"

#include "render/gbuffer/gbuffer_data.h"
#include "render/scene/scene_data.h"

SHARED_BEGIN

// What the export pass writes.
const uint export_rgba = 0;
const uint export_bgra = 1;
const uint export_depth = 2;

struct ExportParameters {
    Views views;
    Words source;  // the display picture, or visibility with ids
    MutableWords target;
    Words overflow;  // if it is set, the target keeps its picture
    uint view;
    uint kind;
};

/// Moves the HDR picture between its image and the buffer of plain radiance that custom passes see.
struct RadianceParameters {
    Views views;
    Colors radiance;
    uint image;
    uint to_image;
    float largest_value;
    uint padding;
};

// These four are OrielSurface, OrielInputs, OrielView and the push constants of oriel/pass.glsl. Hosts' shaders are
// compiled against them, so no member may move.
struct UserSurface {
    vec3 base_color;
    float occlusion;
    vec3 normal;
    float roughness;
    vec3 emission;
    float metallic;
};
SHARED_SIZE(UserSurface, 48)
SHARED_MUTABLE_POINTER(UserSurfaces, UserSurface, 16)

struct UserInputTable {
    Words normals;
    Words motion;
    Words ids;
    Words surfaces;
    Words chosen_ids;
    Words chosen_depth;
};
SHARED_MUTABLE_POINTER(UserInputTables, UserInputTable, 8)
struct UserView {
    ivec2 size;
    uint first_pixel;
    uint row_pitch;
    vec3 eye;
    uint index;
    vec3 forward;
    uint orthographic;
    vec3 plane_corner;
    vec3 plane_right;
    vec3 plane_down;
    uint reserved[11];
};
SHARED_SIZE(UserView, 128)

const uint max_user_buffers = 8;

struct UserPassConstants {
    Words views;
    Words source;
    Words target;
    Words depth;
    Words parameters;
    Words buffers[max_user_buffers];
    uint packed_color;
    uint view_count;
    Words inputs;  // a UserInputTable
};
SHARED_SIZE(UserPassConstants, 120)

struct ListInputsParameters {
    UserInputTable inputs;
    UserInputTables target;
};

struct UnpackSurfacesParameters {
    Views views;
    VisibilityWords visibility;
    UserSurfaces target;
    GBufferImages gbuffer;
    uint padding;
};

SHARED_POINTER(ObjectRuns, uvec3, 4)
SHARED_MUTABLE_POINTER(ChosenInstances, Instance, 16)
SHARED_MUTABLE_POINTER(ChosenScatterCells, ScatterCell, 16)

struct ChooseObjectsParameters {
    SceneTables scene;
    ObjectRuns runs;  // as UserPass::chosen_objects, after one that holds nothing
    ChosenInstances instances;
    ChosenScatterCells scatter;
    uint run_count;
    uint instance_count;
    uint cell_count;
    uint scatter_cell_count;
};

/// The dispatch that chooses objects has rows of this many threads.
const uint choosing_row_threads = 1 << 16;

SHARED_END

#endif
