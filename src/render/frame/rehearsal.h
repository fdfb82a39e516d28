#pragma once

#include "gpu/preparation.h"
#include "render/frame/renderer_state.h"

namespace oriel {

/// While it lives, a renderer's frames are declared but not submitted, and their pipelines are compiled in the
/// background. Those frames have histories and caches of their own, so the real ones are neither read nor changed.
/// The trees that rays walk are the exception: they are really built, and are kept.
class Rehearsal {
public:
    struct Options {
        /// If false, the BVHs of a still are not built, so that the compilers can work while the real still builds
        /// them.
        bool builds_bvhs = true;
        /// The kinds of instance that the frames draw as though the scene had them. See GpuScene::prepare.
        std::span<const uint> more_kinds;
    };

    Rehearsal(RendererState& state, const Options& options);
    ~Rehearsal();
    Rehearsal(const Rehearsal&) = delete;
    Rehearsal& operator=(const Rehearsal&) = delete;

    const Options options;
    gpu::Preparation preparation;

private:
    RendererState& state_;
    PersistentState real_caches_;
};

}  // namespace oriel
