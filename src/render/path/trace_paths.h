// Traces a path from each pixel.
#pragma once

#include "proxy/settings/lighting_settings.h"
#include "render/decal/decals.h"
#include "render/particles/particles.h"
#include "render/path/environment_trees.h"
#include "render/path/film.h"
#include "render/path/light_trees.h"

namespace oriel {

/// The device memory that a path takes while it is traced.
constexpr uint bytes_per_path = sizeof(PathRay) + sizeof(TracedHit) + sizeof(PathState) + sums_per_path * sizeof(vec4) +
                                sizeof(PathGuide) + 2 * sizeof(uint) + kind_count * (sizeof(ShadowRay) + sizeof(uint));

/// What the camera's rays meet, as the rasterizer's passes found it.
struct PathStarts {
    Visibility visible;
    Layers layers;  // only needed with particles
    DBuffer decals;
    Waters waters;
    Particles particles;
};

/// All that lights the paths.
struct PathLights {
    Lights tables;
    ViewLightTables trees;
    EnvironmentTables environments;  // absent for paths from origins
};

struct PathOptions {
    LightingSettings lighting;
    bool shows_background = true;
    bool casts_shadows = true;
    uint first_sample = 0;
    uint views_per_sample = 1;  // see PathSlots
    uint most_paths = 0;        // that are traced at once; larger views are traced a run of rows at a time
};

/// Traces a path from each pixel, and adds it to the film.
void trace_paths(gpu::Graph& graph, const ViewSet& views, const RayTables& rays, const PathStarts& starts,
                 const PathLights& lights, const FilmTables& film, const PathOptions& options);

}  // namespace oriel
