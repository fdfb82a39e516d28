// A material as shaders read it.
#pragma once

#include <functional>

#include "asset/model/material.h"
#include "render/scene/scene_data.h"

namespace oriel {

/// Puts a slot's texture on the GPU.
using BindTexture = std::function<TextureRecord(const TextureSlot&)>;

/// What it gives the instances that use it. The master of a graph is left to the caller.
uint instance_flags_of(const MaterialData& material);

/// Without `more`.
MaterialRecord make_record(const MaterialData& material, const BindTexture& bind);

/// What `more` leads to; nothing for most materials.
std::vector<std::byte> more_of(const MaterialData& material, const BindTexture& bind);

}  // namespace oriel
