// The passes that find which irradiance probes a group of views needs, and fill those with light.
#pragma once

#include "render/cached/cache_pass_data.h"
#include "render/cached/irradiance_cache.h"
#include "render/cached/probe_paths.h"
#include "render/irradiance/cache_tables.h"

namespace oriel {

struct CacheOptions {
    bool is_real_time = false;
    bool has_cut = false;             // most of what a real-time frame shows is new
    bool forgets_all = false;         // the worlds have changed in a way that the cache's stamp does not show
    bool spares_open_probes = false;  // see sort_probes.comp; not in real time
};

/// Requests are followed by `fill`, after which `tables` has the light of every point that was asked for. A frame may
/// go through that several times. In real time only the first of those traces any probes, since each wave takes long
/// however few paths it has. The probes that later ones lack are traced in the next frame.
class CachePasses {
public:
    CachePasses(gpu::Graph& graph, Queues& queues, IrradianceCache& cache, const ViewSet& views,
                const std::vector<CacheView>& rows, ProbePaths paths, const CacheOptions& options);

    /// Asks for the light of the surfaces, and with `lights_air` for that in all the air before them.
    void request_visible(const Visibility& visible, const Layers& layers, bool lights_air);
    /// The parameters of a shader that includes request.glsl.
    std::function<CacheParameters(gpu::Pass&)> requests() const;
    void fill();

    const CacheTables& tables() const { return state_.tables; }

private:
    /// What the passes hold until they have been recorded.
    struct State {
        CacheTables tables;
        gpu::Buffer cell_places;
        gpu::Buffer probe_keys;
        gpu::Buffer probe_slots;
        gpu::Buffer records;
        gpu::Buffer targets;
        Queue cells;
        Queue slots;
        Queue surveys;  // these two are absent while no probes are to be traced
        Queue traces;
        uint stamp = 0;
        uint frame = 0;
        uint options = 0;

        /// The parameters of a pass that changes the table of probes.
        CacheParameters modify_probes(gpu::Pass& pass) const;
    };

    /// A still's queue of the probes that are to be filled with these paths.
    Queue add_growing_queue(const ProbePaths& paths);
    void open_queues();
    void retain_probes();
    /// The trees, as the views themselves see them.
    RayTables rays_of_views() const;
    void find_passages(gpu::Buffer pixels);
    /// With so many threads for each point of each view's ambient volume.
    gpu::Groups volume_groups(uint threads) const;
    void request_volume(gpu::Buffer pixels, bool lights_air);
    void sample_volume();
    void survey();
    void trace();

    gpu::Graph& graph_;
    Queues& queues_;
    const ViewSet& views_;
    const std::vector<CacheView>& rows_;
    ProbePaths paths_;
    State state_;
    gpu::Buffer volume_taps_;  // absent once they have been read
    uint wave_limit_ = 0;
};

}  // namespace oriel
