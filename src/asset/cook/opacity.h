#pragma once

#include "asset/model/material.h"
#include "asset/model/mesh.h"

namespace oriel {

/// Estimates the fraction of a triangle mesh's area that passes its material's alpha test, from a few thousand samples.
float measure_opacity(const MeshData& mesh, const MaterialData& material);

}  // namespace oriel
