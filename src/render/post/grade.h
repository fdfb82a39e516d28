#pragma once

#include "gpu/graph.h"
#include "proxy/post_assets.h"
#include "proxy/settings/post_settings.h"
#include "render/post/post_data.h"

namespace oriel {

class PostStore;

/// Colour grading, as tone_map.comp takes it.
struct Grading {
    Grade grade{};
    uint steps = 0;  // those that change anything
    std::vector<gpu::Buffer> tables;

    Grade read(gpu::Pass& pass) const;
};

/// `assets` may be null.
Grading make_grading(gpu::Graph& graph, PostStore& store, const GradeSettings& settings, const PostAssets* assets);

/// What a table's buffer holds: see TableParts.
std::vector<vec4> pack_table(const ColorTable& table);

}  // namespace oriel
