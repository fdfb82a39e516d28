#pragma once

#include "render/probe/probe_store.h"

namespace oriel {

/// The six views from which a probe is baked: +X, -X, +Y, -Y, +Z and -Z in its own axes.
constexpr uint probe_faces = 6;
ViewProxy probe_face(const command::SetProbe& probe, uint face, uint resolution);

/// New maps, which the graph fills from the `linear` pictures of the six views that start at `first_face`.
ProbeMaps convolve_probe(gpu::Graph& graph, const ViewSet& views, uint first_face, gpu::Buffer linear);

}  // namespace oriel
