#pragma once

#include "gpu/graph.h"
#include "render/irradiance/irradiance_data.h"

namespace oriel {

/// The irradiance cache, as a graph's passes read it. The default is none.
struct CacheTables {
    gpu::Buffer views;
    gpu::Buffer cell_keys;
    gpu::Buffer cell_probes;
    gpu::Buffer probes;
    gpu::Buffer passages;
    gpu::Buffer volume;
    uint volume_rays = 0;
    uint volume_slices = 0;

    explicit operator bool() const { return bool(views); }

    uint cell_mask() const { return uint(cell_keys.size / sizeof(std::uint64_t)) - 1; }
    /// All but the volume.
    CacheAccess read_surfaces(gpu::Pass& pass) const {
        return {.views = pass.read(views),
                .cells = {pass.read(cell_keys), cell_mask()},
                .cell_probes = pass.read(cell_probes),
                .probes = pass.read(probes),
                .passages = pass.read(passages),
                .volume_rays = volume_rays,
                .volume_slices = volume_slices};
    }
    CacheAccess read(gpu::Pass& pass) const {
        CacheAccess all = read_surfaces(pass);
        all.volume = pass.read(volume);
        return all;
    }
};

}  // namespace oriel
