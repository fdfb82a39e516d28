#include "asset/import/gltf/clips.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "asset/import/gltf/clip_targets.h"
#include "asset/import/gltf/deformer.h"
#include "asset/import/gltf/node_contents.h"
#include "asset/input_limits.h"

namespace oriel::gltf {
namespace {

Interpolation read_interpolation(const JsonCursor& field) {
    const std::string_view name = field.text("LINEAR");
    if (name == "STEP") return Interpolation::step;
    if (name == "LINEAR") return Interpolation::linear;
    if (name == "CUBICSPLINE") return Interpolation::cubic;
    field.fail("must be STEP, LINEAR or CUBICSPLINE, not '{:.20}'", name);
}

/// Quantized ones are a little off.
void normalize_rotations(std::vector<float>& values) {
    for (std::size_t i = 0; i < values.size(); i += 4) {
        const dvec4 stored(values[i], values[i + 1], values[i + 2], values[i + 3]);
        const dvec4 unit = stored == dvec4(0) ? dvec4(0, 0, 0, 1) : glm::normalize(stored);
        for (int component = 0; component < 4; ++component) values[i + component] = float(unit[component]);
    }
}

class ClipReader {
public:
    ClipReader(Document& document, std::span<const std::vector<uint>> flat_index, UncookedModel& model)
        : document_(document), flat_index_(flat_index), model_(model) {}

    ClipData read(const JsonCursor& animation) {
        ClipData clip{.name = std::string(animation["name"].text(""))};
        std::set<std::pair<uint, NodeProperty>> moved;
        for (const JsonCursor& field : animation["channels"].items()) {
            document_.diagnostics().tolerate("the channel is not played", [&] {
                for (const ChannelData& channel : read_channels(animation, field)) {
                    if (moved.emplace(channel.node, channel.property).second) {
                        clip.channels.push_back(channel);
                    } else {
                        document_.warn(animation,
                                       "has several channels for one property of a node; the first is played");
                    }
                }
            });
        }
        return clip;
    }

private:
    enum class Use { times, numbers, rotations };

    /// One for each place that the node has in the scene.
    std::vector<ChannelData> read_channels(const JsonCursor& animation, const JsonCursor& field) {
        const std::optional<ClipTarget> target = read_clip_target(document_.root(), field["target"].required());
        if (!target) {
            document_.warn(animation,
                           "has channels that move no node's transform, weights or light; they are not played");
            return {};
        }
        std::vector<ChannelData> channels;
        for (const uint node : target->nodes) {
            channel_count_ += flat_index_[node].size();
            if (channel_count_ > limits::clip_channels) {
                field.refuse("takes the clips past the limit of {} channels", limits::clip_channels);
            }
            const JsonCursor node_field = document_.root()["nodes"].at(node);
            for (const uint flat : flat_index_[node]) {
                if (const auto channel = read_channel(animation, field, node_field, flat, target->property)) {
                    channels.push_back(*channel);
                }
            }
        }
        return channels;
    }

    std::optional<ChannelData> read_channel(const JsonCursor& animation, const JsonCursor& field,
                                            const JsonCursor& node_field, uint flat, NodeProperty property) {
        ModelData::Node& node = model_.nodes[flat];
        if (is_of_light(property)) {
            if (!node.light) return {};
        } else if (property != NodeProperty::weights) {
            if (!node.trs) node.trs = read_node_trs(node_field);
        } else if (node.morph_weights.empty()) {
            document_.warn(animation, "moves the weights of a node that shows no morph targets; they are not played");
            return {};
        } else if (checked_meshes_.insert(*node.mesh).second) {
            const JsonCursor mesh = document_.follow(node_field["mesh"], "meshes");
            if (has_fixed_targets(mesh)) {
                document_.warn(mesh, "morphs texture coordinates or colours, which stay at their default weights");
            }
        }

        const JsonCursor samplers = animation["samplers"];
        const JsonCursor sampler = samplers.at(field["sampler"].index_into(samplers));
        ChannelData channel{flat, property, read_interpolation(sampler["interpolation"])};
        const auto width = uint(property_width(property, node.morph_weights.size()));
        const uint components = property == NodeProperty::weights ? 1 : width;
        const bool unit = property == NodeProperty::rotation && channel.interpolation != Interpolation::cubic;
        channel.times = read_track(sampler["input"], 1, Use::times);
        channel.values = read_track(sampler["output"], components, unit ? Use::rotations : Use::numbers);
        const std::size_t keys = model_.tracks[channel.times].size();
        const std::size_t needed = keys * values_per_key(channel.interpolation) * width / components;
        if (const std::size_t found = model_.tracks[channel.values].size() / components; found != needed) {
            sampler["output"].fail("has {} elements, but its {} times need {}", found, keys, needed);
        }
        return channel;
    }

    /// Channels share their accessors, and most of all their times.
    uint read_track(const JsonCursor& index, uint components, Use use) {
        const JsonCursor accessor = document_.follow(index, "accessors");
        const std::tuple key(index.integer(), components, use);
        if (const auto known = tracks_.find(key); known != tracks_.end()) return known->second;
        const std::uint64_t floats = accessor["count"].integer() * components;
        if (floats_read_ + floats > limits::clip_floats) {
            index.fail("takes the clips past the limit of {} numbers", limits::clip_floats);
        }
        floats_read_ += floats;
        std::vector<float> values = read_values(document_, index, {components}).floats;
        if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
            index.fail("has a value that is NaN or infinite");
        }
        if (use == Use::times && values.empty()) index.fail("has no times");
        if (const auto late = std::ranges::is_sorted_until(values); use == Use::times && late != values.end()) {
            index.fail("has the time {} after {}; times must rise", *late, late[-1]);
        }
        if (use == Use::rotations) normalize_rotations(values);
        model_.tracks.push_back(std::move(values));
        return tracks_[key] = uint(model_.tracks.size() - 1);
    }

    Document& document_;
    std::span<const std::vector<uint>> flat_index_;
    UncookedModel& model_;
    std::map<std::tuple<std::uint64_t, uint, Use>, uint> tracks_;
    std::set<uint> checked_meshes_;
    std::uint64_t floats_read_ = 0;
    std::uint64_t channel_count_ = 0;
};

}  // namespace

void read_clips(Document& document, std::span<const std::vector<uint>> flat_index, UncookedModel& model) {
    ClipReader reader(document, flat_index, model);
    for (const JsonCursor& animation : document.root().lenient()["animations"].items())
        model.clips.push_back(reader.read(animation));
}

}  // namespace oriel::gltf
