#ifndef ORIEL_RENDER_LIGHTING_DATA_H
#define ORIEL_RENDER_LIGHTING_DATA_H

#include "render/gbuffer/gbuffer_data.h"
#include "render/irradiance/irradiance_data.h"
#include "render/light/light_data.h"
#include "render/material/brdf_data.h"
#include "render/probe/probe_data.h"
#include "render/ray/ray_data.h"
#include "render/shadow/shadow_data.h"
#include "render/sky/media_data.h"

SHARED_BEGIN

/// Automatic exposure goes by this many pixels of each view.
const uint metered_points = 1024;

struct MeteredPoint {
    float brightest;  // of its channels
    uint lit;
};
SHARED_MUTABLE_POINTER(MeteredPoints, MeteredPoint, 8)

struct MeterParameters {
    Views views;
    MeteredPoints points;
    float largest_exposure;  // that an adapting one can end on
    uint faces;              // see ViewSet
};

/// All that it takes to light a point, opaque or translucent.
struct LightTables {
    WorldLightings worlds;
    PunctualLights lights;
    GridLayouts grid_layouts;  // null if no view has a grid
    Words grid_masks;
    ShadowAccess shadows;
    ProbeAccess probes;
    CacheAccess cache;
    ViewMedia media;  // null without atmosphere, clouds and fog
    uint brdf_table;
    uint padding;
};

const uint no_occlusion = ~0u;

/// What lighting tells the reflection passes about a pixel; see ambient/reflector.glsl.
SHARED_MUTABLE_POINTER(Reflectors, uvec4, 16)

struct LightingParameters {
    Views views;
    VisibilityWords visibility;
    LightTables light;
    RayAccess rays;  // only for traced shadows
    Words geometric_normals;
    Words visibility_layers;  // null unless a light has a mask
    PixelLobes lobes;         // null if no material has any
    MeteredPoints points;     // what the meter writes in place of `target`
    Reflectors reflectors;    // null without screen-space reflections
    GBufferImages gbuffer;
    uint occlusion;  // no_occlusion without GTAO
    uint shadow_mask;
    uint target;
    float largest_value;  // that the target can hold
    uint show_background;
    float max_traced_roughness;
    uint padding;
};

SHARED_END

#endif
