// The atmosphere, clouds and fog of a group of views.
#pragma once

#include "proxy/settings/media_settings.h"
#include "render/core/views.h"
#include "render/light/light_store.h"
#include "render/scene/gpu_scene.h"
#include "render/sky/media_data.h"
#include "render/sky/sky_cache.h"

namespace oriel {

/// One kind of RayGrid, of all views.
struct MediaCells {
    gpu::Buffer cells;  // a part of MediaTables::all; absent if no view has such a grid
    uvec2 largest{0};
};

/// The participating media as shaders read them. The default is none.
struct MediaTables {
    gpu::Buffer all;
    gpu::Buffer rows;  // the start of that: one Media for each view
    MediaCells aerial;
    MediaCells cloud_rays;
    MediaCells cloud_shadows;
    MediaCells froxels;
    gpu::Buffer fog_volumes;
    std::shared_ptr<const std::vector<gpu::Image>> images;  // those that the rows name

    std::shared_ptr<const std::vector<Media>> host_rows;

    explicit operator bool() const { return bool(all); }

    /// With every grid, or with none.
    DeviceAddress read(gpu::Pass& pass) const { return read(pass, all); }
    DeviceAddress read_rows(gpu::Pass& pass) const { return read(pass, rows); }

private:
    DeviceAddress read(gpu::Pass& pass, gpu::Buffer part) const {
        if (!images) return {};
        for (const gpu::Image& image : *images) pass.sample(image);
        return pass.read(part);
    }
};

/// The settings of a frame that describe its participating media.
struct MediaSettings {
    const AtmosphereSettings& atmosphere;
    const CloudSettings& clouds;
    const FogSettings& fog;
};

/// Describes each view's media, and captures the skies that have changed. `samples` says for each view which sample of
/// its picture it takes.
MediaTables capture_skies(gpu::Graph& graph, SkyCache& cache, LightStore& lights, const SceneHandles& scene,
                          const ViewSet& views, const MediaSettings& settings, std::span<const uint> samples);

}  // namespace oriel
