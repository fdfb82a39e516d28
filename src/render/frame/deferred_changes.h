// Changes that a real-time frame leaves for later, rather than wait for their pipelines.
#pragma once

#include <set>

#include "proxy/upcoming_materials.h"
#include "render/frame/rehearsal.h"

namespace oriel {

/// Rehearses a frame, with more kinds of instance than its scenes have.
using Rehearse = std::function<gpu::Preparation(const FrameRequest&, std::span<const uint> more_kinds)>;

/// Keeps views in their earlier settings until the pipelines of their new ones are compiled.
class SettingsChanges : public Persistent {
public:
    /// Returns the styles that a real-time frame is drawn with. They hold until the next call.
    std::span<const ViewStyle> styles_for(const FrameRequest& request, const Rehearse& rehearse);
    /// True if the last of those were not the request's own.
    bool is_waiting() const { return coming_.has_value(); }

    /// A world that takes its id must not be drawn in its settings.
    void forget(WorldId) override { views_.clear(); }

private:
    struct Coming {
        std::size_t signature = 0;
        gpu::Preparation preparation;
    };
    using ViewIdentity = std::tuple<std::optional<std::uint64_t>, WorldId, uint>;

    bool must_wait(const FrameRequest& request, std::size_t signature, const Rehearse& rehearse);

    std::vector<ViewStyle> shown_;
    std::vector<ViewIdentity> views_;  // that those were shown in, each with its style
    std::set<std::size_t> drawn_;      // the signatures of all the styles that have been shown
    std::optional<Coming> coming_;
};

/// Compiles the pipelines that frames will need once their scenes have some upcoming materials.
class MaterialChanges {
public:
    explicit MaterialChanges(GpuScene& scene) : scene_(scene) {}

    /// Call it before a real-time frame is drawn. It marks the request's upcoming materials once they are ready.
    void prepare(const FrameRequest& request, const Rehearse& rehearse);
    /// Call it after the frame, which may have been the first with the earlier upcoming materials.
    void end_frame(const FrameRequest& request);

private:
    /// Keeps the numbers of the materials' masters free for them, since shaders are compiled with those numbers.
    std::vector<uint> reserve_kinds();
    void release_kinds();

    GpuScene& scene_;
    std::shared_ptr<UpcomingMaterials> upcoming_;
    std::vector<std::shared_ptr<const MaterialGraphData>> reserved_;
    gpu::Preparation preparation_;
};

}  // namespace oriel
