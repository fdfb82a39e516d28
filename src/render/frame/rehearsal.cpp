#include "render/frame/rehearsal.h"

#include "render/overlay/draw_list_images.h"
#include "render/post/post_store.h"

namespace oriel {
namespace {

/// These hold nothing that a frame's own graph writes, so a frame that is not submitted cannot spoil them.
void move_shared_caches(PersistentState& from, PersistentState& to) {
    from.move_to<RayScene, LightTrees, PostStore, DrawListImages>(to);
}

}  // namespace

Rehearsal::Rehearsal(RendererState& state, const Options& options) : options(options), state_(state) {
    // The real frames will not see what the rehearsal changes in the trees.
    state.irradiance().outdate();
    std::swap(state.caches, real_caches_);
    move_shared_caches(real_caches_, state.caches);
    state.rehearsal = this;
}

Rehearsal::~Rehearsal() {
    state_.rehearsal = nullptr;
    move_shared_caches(state_.caches, real_caches_);
    std::swap(state_.caches, real_caches_);
}

}  // namespace oriel
