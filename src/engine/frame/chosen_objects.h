#pragma once

#include "engine/custom_passes.h"
#include "engine/frame/frame_order.h"

namespace oriel::inline v1 {

/// Gives an order's custom passes the object ids of their chosen entities. `scenes` are those of `views`, as they have
/// just been gathered.
void add_chosen_objects(FrameOrder& order, const EntityChoices& choices, std::span<const View> views,
                        std::span<const RendererSync::SentScene> scenes);

}  // namespace oriel::inline v1
