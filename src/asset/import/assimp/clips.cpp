#include <algorithm>

#include "asset/import/assimp/convert.h"
#include "asset/import/transforms.h"
#include "asset/input_limits.h"

namespace oriel::assimp {
namespace {

void append_value(const aiVector3D& vector, std::vector<float>& values) {
    values.insert(values.end(), {vector.x, vector.y, vector.z});
}

void append_value(aiQuaternion rotation, std::vector<float>& values) {
    rotation.Normalize();
    values.insert(values.end(), {rotation.x, rotation.y, rotation.z, rotation.w});
}

class ClipConverter {
public:
    ClipConverter(const NodesByName& nodes, EagerReader& reader) : nodes_(nodes), reader_(reader) {}

    void convert(const aiAnimation& animation) {
        constexpr double usual_ticks_per_second = 25;
        clip_ = {.name = animation.mName.C_Str()};
        ticks_per_second_ = animation.mTicksPerSecond > 0 ? animation.mTicksPerSecond : usual_ticks_per_second;
        std::set<uint> moved;
        for (const aiNodeAnim* channel : std::span(animation.mChannels, animation.mNumChannels)) {
            const auto node = nodes_.find(channel->mNodeName.C_Str());
            if (node == nodes_.end() || !moved.insert(node->second).second) continue;
            add(node->second, NodeProperty::translation, std::span(channel->mPositionKeys, channel->mNumPositionKeys));
            add(node->second, NodeProperty::rotation, std::span(channel->mRotationKeys, channel->mNumRotationKeys));
            add(node->second, NodeProperty::scale, std::span(channel->mScalingKeys, channel->mNumScalingKeys));
        }
        reader_.model.clips.push_back(std::move(clip_));
    }

private:
    template <class Key>
    void add(uint index, NodeProperty property, std::span<Key> keys) {
        if (keys.empty()) return;
        std::vector<float> times, values;
        for (const Key& key : keys) {
            times.push_back(float(std::clamp(key.mTime / ticks_per_second_, -1e30, 1e30)));
            append_value(key.mValue, values);
        }
        UncookedModel& model = reader_.model;
        ModelData::Node& node = model.nodes[index];
        const auto is_finite = [](float number) { return std::isfinite(number); };
        if (!std::ranges::all_of(times, is_finite) || !std::ranges::all_of(values, is_finite) ||
            !std::ranges::is_sorted(times)) {
            return reader_.diagnostics.warn(
                fmt::format("the clip \"{:.80}\" has keys for \"{:.80}\" that are not finite or not in order; they are "
                            "not played",
                            clip_.name, node.name));
        }
        float_count_ += times.size() + values.size();
        if (float_count_ > limits::clip_floats || model.tracks.size() / 2 >= limits::clip_channels) {
            fail("has clips past the limit of {} numbers or {} channels", limits::clip_floats, limits::clip_channels);
        }
        if (!node.trs) node.trs = decompose_trs(node.parent_from_node);
        const auto first_track = uint(model.tracks.size());
        clip_.channels.push_back({index, property, Interpolation::linear, first_track, first_track + 1});
        model.tracks.push_back(std::move(times));
        model.tracks.push_back(std::move(values));
    }

    const NodesByName& nodes_;
    EagerReader& reader_;
    ClipData clip_;
    double ticks_per_second_ = 1;
    std::uint64_t float_count_ = 0;
};

}  // namespace

void convert_clips(const aiScene& scene, const NodesByName& nodes, EagerReader& reader) {
    ClipConverter converter(nodes, reader);
    for (const aiAnimation* animation : std::span(scene.mAnimations, scene.mNumAnimations)) {
        converter.convert(*animation);
    }
}

}  // namespace oriel::assimp
