// The cooker. It makes the tangents, clusters, levels of detail and mips of every model, whether that was read from a
// file or made in code.
#pragma once

#include <functional>
#include <string_view>

#include "asset/model/uncooked_model.h"
#include "base/diagnostics.h"

namespace oriel {

struct CookOptions {
    Detail detail = Detail::all_levels;
    /// True for a model that may be stored. Otherwise the trees that rays walk are built when they are first needed.
    bool with_bvhs = false;
    /// As in LoadOptions.
    std::function<void(std::string_view stage, double fraction)> progress;
};

/// Cooks a model on all cores. A damaged image or primitive is left out, with a warning in `diagnostics`; if that
/// leaves nothing to draw, its flaw is thrown. The result holds all the warnings in `diagnostics`, the reader's too.
ModelData cook_model(UncookedModel model, Diagnostics& diagnostics, const CookOptions& options = {});

/// Cooks one rigid mesh that has no material yet. Throws if its arrays do not agree.
ClusterMesh cook_mesh(MeshData mesh, Detail detail);

}  // namespace oriel
