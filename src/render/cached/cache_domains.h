// Decides which views share their irradiance probes.
#pragma once

#include "proxy/settings/settings.h"
#include "render/cached/irradiance_cache.h"
#include "render/core/views.h"
#include "render/irradiance/irradiance_data.h"
#include "render/scene/gpu_scene.h"

namespace oriel {

struct CacheDomains {
    std::vector<CacheView> rows;
    /// The views as their probes' rays know them. A shared probe must get the same bits whichever view asks for it, so
    /// each stands at a point that all the views of its domain agree on.
    std::vector<ViewProxy> anchored;
};

struct DomainOptions {
    const RenderSettings& settings;
    bool is_real_time = false;
    bool replicas_differ = false;
};

CacheDomains assign_domains(IrradianceCache& cache, const GpuScene& scene, std::span<const ViewProxy> views,
                            const DomainOptions& options);

}  // namespace oriel
