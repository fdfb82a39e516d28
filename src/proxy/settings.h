#pragma once

#include "base/math.h"

namespace oriel {

enum class RasterMode { automatic, compute, hardware, hybrid };
enum class ToneOperator { pbr_neutral, aces, agx, linear };
enum class DebugView {
    none, clusters, triangles, instances, materials, lod_level, triangle_size, overdraw,
    base_color, normal, roughness, metallic, occlusion, emissive, depth
};

struct RasterSettings {
    RasterMode mode = RasterMode::automatic;
};
struct CullingSettings {
    bool bounds = true;  // by frustum, normal cone and size
    bool occlusion = true;
    bool freeze = false;  // keeps culling as the cameras stood when this was turned on
};
struct LodSettings {
    float error_pixels = 1;
};
struct TonemapSettings {
    ToneOperator tone_operator = ToneOperator::pbr_neutral;
};
struct ExposureSettings {
    float scale = 1;
};
struct AntialiasingSettings {
    uint samples = 16;  // per pixel, in stills
};
struct EnvironmentSettings {
    bool background = true;
};
struct DebugSettings {
    DebugView view = DebugView::none;
};

struct RenderSettings {
    RasterSettings raster;
    CullingSettings culling;
    LodSettings lod;
    TonemapSettings tonemap;
    ExposureSettings exposure;
    AntialiasingSettings antialiasing;
    EnvironmentSettings environment;
    DebugSettings debug;
};

}  // namespace oriel
