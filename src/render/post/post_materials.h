#pragma once

#include "render/gbuffer/shade.h"
#include "render/post/post_store.h"

namespace oriel {

/// What a post-process material may read beside the picture.
struct PostMaterialInputs {
    gpu::Buffer visibility;
    GBuffer surface;
    gpu::Buffer exposures;  // may be absent
};

/// The materials of a group of views. It lives while their frame is declared.
class PostMaterials {
public:
    /// `assets` may be null.
    PostMaterials(gpu::Graph& graph, PostStore& store, const ViewSet& views, PostMaterialInputs inputs,
                  const PostAssets* assets)
        : graph_(graph), store_(store), views_(views), inputs_(inputs) {
        if (assets != nullptr) materials_ = assets->materials;
    }

    bool any_in(GraphStage stage) const;
    /// Runs those of a stage, each on the picture that the one before left.
    gpu::Image run(GraphStage stage, gpu::Image picture) const;

private:
    gpu::Graph& graph_;
    PostStore& store_;
    const ViewSet& views_;
    PostMaterialInputs inputs_;
    std::span<const PostMaterial> materials_;
};

}  // namespace oriel
