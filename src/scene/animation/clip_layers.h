// The clips that an entity plays. Their weights and times are pure functions of the scene's time.
#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "scene/assets/flat_model.h"
#include "scene/components/geometry_components.h"

namespace oriel::scene {

/// One clip of a blend. Unless it is in step, its own time is the scene's time times `speed`, plus `offset`.
struct ClipLayer : ClipComponent {
    uint index = 0;                                          // of the clip in its model
    std::shared_ptr<const std::vector<float>> node_weights;  // from `mask`; null without one

    bool operator==(const ClipLayer&) const = default;

    /// The weight with its fades.
    double weight_at(double seconds) const;
    bool changes_with_time() const { return speed != 0 || fade_in || fade_out; }
};

/// Checks a clip against its model. Errors begin with `place`.
ClipLayer make_layer(const FlatModel& flat, const ClipComponent& entry, const std::string& place);

/// Returns one of a model's clips, looping from time 0.
ClipSample looping_sample(const Rig& rig, uint clip, double seconds);

/// Appends the layers as they are at a time, with the masked ones last.
void sample_layers(const Rig& rig, std::span<const ClipLayer> layers, double seconds, std::vector<ClipSample>& samples);

/// Has the layers that are in step go on from where those of `before` stand at a time, unless they give an offset.
void keep_in_step(const Rig& rig, std::span<const ClipLayer> before, std::span<ClipLayer> layers, double seconds);

/// Returns the layers with a new one fading in over `span`, while those with the same mask fade out.
std::vector<ClipLayer> cross_fade(const Rig& rig, std::span<const ClipLayer> before, ClipLayer next, const dvec2& span);

}  // namespace oriel::scene
