// Cascades that scroll with the camera, and draw again only the pages whose shadows have moved.
#pragma once

#include "render/core/views.h"
#include "render/scene/gpu_scene.h"
#include "render/shadow/atlas.h"

namespace oriel {

/// What the kept cascades of one group of views share.
struct KeptCascades {
    bool any = false;
    std::optional<std::uint64_t> first_change;  // the oldest that any has yet to see; absent if none scrolls
};

/// The tables that fitting fills for each cascade. They are absent if none is kept.
struct PageTables {
    gpu::Buffer scrolls;
    gpu::Buffer stale;
};

/// Returns the first word of the set that a kept entry draws next.
uint next_set_word(const ShadowAtlas::Entry& entry, uint side);

/// Has a fit and its views take over the pages that the entry's last set can give, and notes the new set there.
void keep_pages(KeptCascades& all, ShadowAtlas::Entry& entry, const SceneHandles& scene, CascadeFit& fit,
                std::span<ViewRow> cascades);

PageTables add_page_tables(gpu::Graph& graph, const KeptCascades& kept, std::size_t cascades);

/// Completes `tables.stale`. A page is kept until its shadows may have moved by `allowed_texels`.
void choose_pages(gpu::Graph& graph, const SceneHandles& scene, const KeptCascades& kept, const PageTables& tables,
                  gpu::Buffer shadow_views, gpu::Buffer atlas, float allowed_texels);

}  // namespace oriel
