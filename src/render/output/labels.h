// The labels that are read from the visibility buffer and the GBuffer, and the classes that follow from the ids.
#pragma once

#include "proxy/output_set.h"
#include "render/core/view_group.h"
#include "render/gbuffer/shade.h"
#include "render/output/output_data.h"

namespace oriel {

/// True for the labels that come from the material.
constexpr bool needs_material(const OutputInfo& info) {
    return info.resampling == Resampling::surface || info.resampling == Resampling::direction;
}

/// A per-pixel buffer, by pixel_index, as Pictures describes it. labels.glsl must have a case for the output. `water`
/// is what `hit_water` gives, if water is to be labelled.
gpu::Buffer draw_label(gpu::Graph& graph, Output output, const SceneHandles& scene, const ViewSet& views,
                       const Visibility& visible, const GBuffer& surface, gpu::Buffer water = {});

/// The runs of classes in each view's extras. The default is none.
struct ClassTables {
    gpu::Buffer ranges;
    gpu::Buffer runs;

    ClassAccess read(gpu::Pass& pass) const { return {pass.read(ranges), pass.read(runs)}; }
};

ClassTables upload_classes(gpu::Graph& graph, const ViewGroup& group);

/// The class of each pixel's id.
gpu::Buffer draw_classes(gpu::Graph& graph, const ViewSet& views, const ViewGroup& group, gpu::Buffer ids);

}  // namespace oriel
