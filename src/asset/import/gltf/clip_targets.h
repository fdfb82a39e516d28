#pragma once

#include <optional>
#include <vector>

#include "asset/import/gltf/document.h"
#include "asset/model/animation.h"

namespace oriel::gltf {

/// What a channel of an animation changes.
struct ClipTarget {
    NodeProperty property = NodeProperty::translation;
    std::vector<uint> nodes;  // of the file: one node, or all that share a light
};

/// Reads a channel's "target", which names a node or has a KHR_animation_pointer. Returns nothing for a property that
/// clips cannot change.
std::optional<ClipTarget> read_clip_target(const JsonCursor& root, const JsonCursor& target);

}  // namespace oriel::gltf
