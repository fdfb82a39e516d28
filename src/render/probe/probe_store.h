#pragma once

#include <map>

#include "proxy/commands.h"
#include "proxy/settings/effect_settings.h"
#include "render/core/views.h"
#include "render/probe/probe_data.h"

namespace oriel {

struct RenderSettings;

/// A probe's light, as probe_data.h describes it. It never changes once the graph that writes it is submitted.
struct ProbeMaps {
    gpu::SharedImage sharp;
    gpu::SharedImage bands;
};

struct ProbeBake {
    ProbeMaps maps;  // none: it gives no light
    // Of all the probes that were baked together: their rounds are submitted, and none is known to have overflowed.
    std::shared_ptr<bool> whole;
    std::shared_ptr<const RenderSettings> settings;  // that they were baked with
    std::uint64_t used_in = 0;                       // the frame
};

struct HeldProbe {
    command::SetProbe set;
    std::map<uint, ProbeBake> bakes;  // by resolution
};

/// The probes of a frame's worlds. The default is none.
struct ProbeTables {
    gpu::Buffer probes;  // stands for their maps too
    gpu::Buffer runs;

    ProbeAccess read(gpu::Pass& pass) const { return {pass.read(probes), pass.read(runs)}; }
};

/// The reflection probes of every world.
class ProbeStore {
public:
    /// Ignores the commands that are not about these.
    void apply(const Command& command);

    /// From the smallest box up, in an order that follows from the probes alone. Throws if there are too many.
    std::vector<HeldProbe*> of(WorldId world);
    bool empty() const { return worlds_.empty(); }

    /// For the views of a bake, every intensity is 1, so that it is not multiplied with each bounce.
    ProbeTables upload(gpu::Graph& graph, const ViewSet& views, const ProbeSettings& settings, bool is_for_bake);

private:
    std::map<WorldId, std::map<ProbeId, HeldProbe>> worlds_;  // none is empty
};

}  // namespace oriel
