#include "scene/animation/tracks.h"

#include <algorithm>
#include <cmath>
#include <glm/gtc/type_ptr.hpp>

#include "asset/input_limits.h"
#include "base/error.h"
#include "scene/animation/keys.h"

namespace oriel::scene {
namespace {

static_assert(int(TrackProperty::light_outer_cone) == int(NodeProperty::light_outer_cone));

bool is_cone(TrackProperty property) {
    return property == TrackProperty::light_inner_cone || property == TrackProperty::light_outer_cone;
}

bool is_of_light(TrackProperty property) {
    return property >= TrackProperty::light_color && property <= TrackProperty::light_outer_cone;
}

/// The least and the most that a property's numbers may be, as for the key of the same name.
dvec2 range_of(TrackProperty property) {
    if (property == TrackProperty::tint || property == TrackProperty::light_color) return {0, 1};
    if (property == TrackProperty::emission || property == TrackProperty::light_range) return {0, 1e9};
    if (property == TrackProperty::light_intensity) return {0, 1e12};
    if (is_cone(property)) return {0, 90};
    return dvec2(-1, 1) * (property == TrackProperty::weights ? 1e6 : max_field_magnitude);
}

std::vector<double> checked_key(const TrackEntry& entry, std::size_t index, std::size_t width,
                                const std::string& track_place) {
    const std::string place = fmt::format("{}/keys/{}", track_place, index);
    const auto& [time, value] = entry.keys[index];
    if (index > 0 && time <= entry.keys[index - 1].time)
        fail("{}/time is {}, but must be after that of the key before", place, time);
    if (value.size() != width) fail("{}/value has {} numbers, but the property needs {}", place, value.size(), width);
    const dvec2 range = range_of(entry.property);
    for (const double part : value) {
        if (part < range.x || part > range.y)
            fail("{}/value has {}, but must be from {:g} to {:g}", place, part, range.x, range.y);
    }
    if (entry.property != TrackProperty::rotation) return value;
    const dvec4 unit = checked_quaternion(glm::make_vec4(value.data()), fmt::format("{}/value", place));
    return {unit.x, unit.y, unit.z, unit.w};
}

/// The slope at a key is that between its neighbours, as in a Catmull-Rom spline. It is 0 at the ends of a track,
/// unless that loops back to its first value.
double tangent_at(const std::vector<double>& times, const std::vector<std::vector<double>>& values, std::size_t key,
                  std::size_t part, bool loop) {
    const std::size_t last = times.size() - 1;
    if (key > 0 && key < last)
        return (values[key + 1][part] - values[key - 1][part]) / (times[key + 1] - times[key - 1]);
    if (!loop || last < 2 || values.front() != values.back()) return 0;
    return (values[1][part] - values[last - 1][part]) / (times[1] - times[0] + times[last] - times[last - 1]);
}

void set_part(LocalTransform& transform, TrackProperty property, std::span<const double> value) {
    if (property == TrackProperty::position) transform.position = glm::make_vec3(value.data());
    if (property == TrackProperty::rotation) transform.rotation = glm::make_vec4(value.data());
    if (property == TrackProperty::scale) transform.scale = glm::make_vec3(value.data());
}

}  // namespace

Fields TrackKey::fields() {
    return {field<&TrackKey::time>("time", "The scene's time at which the property has the value").in("seconds"),
            numbers_field<&TrackKey::value>("value", "The value, in the form and the unit of the property's own key",
                                            limits::morph_targets)};
}

Fields TrackEntry::fields() {
    using Self = TrackEntry;
    return {
        field<&Self::property>("property", "What the track changes")
            .one_of({"position", "rotation", "scale", "weights", "light.color", "light.intensity", "light.range",
                     "light.inner_cone", "light.outer_cone", "tint", "emission", "data"}),
        field<&Self::node>("node",
                           "The node of the model whose transform or weights change. Default: the entity itself"),
        field<&Self::interpolation>("interpolation", "How the value goes from one key to the next")
            .one_of({"step", "linear", "smooth"}),
        field<&Self::loop>("loop", "Whether the keys repeat. If not, the first and the last hold beyond their times"),
        field<&Self::keys>("keys", "The values, in the order of their times")};
}

Tracks::Channel Tracks::make_channel(const TrackEntry& entry, const FlatModel* flat, const std::string& place) {
    const TrackProperty property = entry.property;
    Channel channel{.property = property, .interpolation = entry.interpolation, .loop = entry.loop};
    if (!entry.node.empty()) {
        if (flat == nullptr) fail("{}/node needs a \"model\" in the entity", place);
        if (property > TrackProperty::weights)
            fail("{}/node goes only with position, rotation, scale and weights", place);
        channel.node = referred_from(place + "/node", [&] { return flat->find_node(entry.node); });
    } else if (property == TrackProperty::weights) {
        fail("{} needs the \"node\" whose morph weights it changes", place);
    }
    channel.width =
        property == TrackProperty::data ? 4
        : property >= TrackProperty::tint
            ? 3
            : property_width(NodeProperty(property), channel.node ? flat->rig.morph_count(*channel.node) : 0);
    if (entry.keys.empty()) fail("{} has no \"keys\"", place);

    std::vector<std::vector<double>> values;
    for (const TrackKey& key : entry.keys) {
        std::vector<double> value = checked_key(entry, values.size(), channel.width, place);
        // A smooth rotation goes the short way round too.
        if (property == TrackProperty::rotation && !values.empty() &&
            glm::dot(glm::make_vec4(value.data()), glm::make_vec4(values.back().data())) < 0) {
            for (double& part : value) part = -part;
        }
        channel.times.push_back(key.time);
        values.push_back(std::move(value));
    }
    for (std::size_t key = 0; key < values.size(); ++key) {
        const auto add_tangent = [&] {
            for (std::size_t part = 0; entry.interpolation == Interpolation::cubic && part < channel.width; ++part) {
                channel.values.push_back(tangent_at(channel.times, values, key, part, entry.loop));
            }
        };
        add_tangent();
        channel.values.insert(channel.values.end(), values[key].begin(), values[key].end());
        add_tangent();
    }
    return channel;
}

std::span<const double> Tracks::Channel::at(double seconds) const {
    thread_local std::vector<double> result;
    result.resize(width);
    if (const double length = times.back() - times.front(); loop && length > 0)
        seconds -= std::floor((seconds - times.front()) / length) * length;
    const KeySpan span = find_keys(times, seconds);
    if (property == TrackProperty::rotation) {
        const auto rotation_at = [&](std::size_t i) { return glm::make_vec4(&values[4 * i]); };
        dvec4 rotation = interpolate(interpolation, span, rotation_at, turning);
        if (span.share != 0) rotation = unit_rotation(rotation);
        std::copy_n(glm::value_ptr(rotation), 4, result.begin());
        return result;
    }
    const dvec2 range = range_of(property);
    for (std::size_t part = 0; part < width; ++part) {
        const auto part_at = [&](std::size_t i) { return values[i * width + part]; };
        result[part] = std::clamp(interpolate(interpolation, span, part_at, straight), range.x, range.y);
    }
    return result;
}

Tracks::Tracks(std::vector<TrackEntry> entries, const FlatModel* flat, const std::string& place)
    : entries_(std::move(entries)) {
    std::map<std::pair<std::optional<uint>, TrackProperty>, std::size_t> keyed;
    for (const TrackEntry& entry : entries_) {
        const std::size_t index = channels_.size();
        const Channel& channel = channels_.emplace_back(make_channel(entry, flat, fmt::format("{}/{}", place, index)));
        if (const auto [first, is_new] = keyed.try_emplace({channel.node, channel.property}, index); !is_new) {
            fail("{}/{} changes the same property as track {}; keep one", place, index, first->second);
        }
    }
}

bool Tracks::moves_nodes() const {
    return std::ranges::any_of(channels_, [](const Channel& channel) { return channel.node.has_value(); });
}

bool Tracks::changes_light() const {
    return std::ranges::any_of(channels_, [](const Channel& channel) { return is_of_light(channel.property); });
}

std::shared_ptr<const Tracks> Tracks::without(bool (*is_dropped)(const Channel&)) const {
    auto kept = std::make_shared<Tracks>(std::vector<TrackEntry>(), nullptr, "");
    for (std::size_t index = 0; index < channels_.size(); ++index) {
        if (is_dropped(channels_[index])) continue;
        kept->entries_.push_back(entries_[index]);
        kept->channels_.push_back(channels_[index]);
    }
    return kept->entries_.empty() ? nullptr : kept;
}

std::shared_ptr<const Tracks> Tracks::without_nodes() const {
    return without([](const Channel& channel) { return channel.node.has_value(); });
}

std::shared_ptr<const Tracks> Tracks::without_light() const {
    return without([](const Channel& channel) { return is_of_light(channel.property); });
}

void Tracks::play(double seconds, KeyedValues& values) const {
    for (const Channel& channel : channels_) {
        if (channel.node) continue;
        const TrackProperty property = channel.property;
        const std::span<const double> value = channel.at(seconds);
        if (property < TrackProperty::weights) {
            set_part(values.transform, property, value);
        } else if (property >= TrackProperty::tint) {
            float* first = property == TrackProperty::tint       ? &values.tint.x
                           : property == TrackProperty::emission ? &values.emission.x
                                                                 : &values.data.x;
            std::ranges::transform(value, first, [](double part) { return float(part); });
        } else if (values.light) {
            std::ranges::transform(value, values_of(*values.light, NodeProperty(property)), [&](double part) {
                return is_cone(property) ? glm::radians(float(part)) : float(part);
            });
        }
    }
    if (values.light && values.light->type == LightType::spot) clamp_to_valid(*values.light);
}

void Tracks::copy_keyed(const KeyedValues& from, KeyedValues& to, const KeyedValues* unless) const {
    const auto copy = [&](const auto& part) {
        if (unless == nullptr || part(from) != part(*unless)) part(to) = part(from);
    };
    const bool has_light = from.light && to.light && (unless == nullptr || unless->light);
    for (const Channel& channel : channels_) {
        if (channel.node) continue;
        const auto is = [&](TrackProperty property) { return channel.property == property; };
        if (is(TrackProperty::position)) copy([](auto& of) -> auto& { return of.transform.position; });
        if (is(TrackProperty::rotation)) copy([](auto& of) -> auto& { return of.transform.rotation; });
        if (is(TrackProperty::scale)) copy([](auto& of) -> auto& { return of.transform.scale; });
        if (is(TrackProperty::tint)) copy([](auto& of) -> auto& { return of.tint; });
        if (is(TrackProperty::emission)) copy([](auto& of) -> auto& { return of.emission; });
        if (is(TrackProperty::data)) copy([](auto& of) -> auto& { return of.data; });
        if (!has_light) continue;
        if (is(TrackProperty::light_color)) copy([](auto& of) -> auto& { return of.light->color; });
        if (is(TrackProperty::light_intensity)) copy([](auto& of) -> auto& { return of.light->intensity; });
        if (is(TrackProperty::light_range)) copy([](auto& of) -> auto& { return of.light->range; });
        if (!is_cone(channel.property)) continue;
        // One cone may push the other.
        copy([](auto& of) -> auto& { return of.light->inner_cone_radians; });
        copy([](auto& of) -> auto& { return of.light->outer_cone_radians; });
    }
}

void Tracks::play(double seconds, const FlatModel& flat, const NodeEdits* edits, HostPose& pose) const {
    std::map<uint, LocalTransform> transforms;
    for (const Channel& channel : channels_) {
        if (!channel.node) continue;
        const uint node = *channel.node;
        const std::span<const double> value = channel.at(seconds);
        if (channel.property == TrackProperty::weights) {
            pose.morph_weights[node].assign(value.begin(), value.end());
            continue;
        }
        const auto [entry, is_new] = transforms.try_emplace(node);
        const bool is_edited = edits != nullptr && edits->transforms.contains(node);
        if (is_new)
            entry->second = is_edited ? edits->transforms.at(node) : decompose(flat.model.nodes[node].parent_from_node);
        set_part(entry->second, channel.property, value);
    }
    for (const auto& [node, transform] : transforms) pose.parent_from_node[node] = transform.matrix();
}

}  // namespace oriel::scene
