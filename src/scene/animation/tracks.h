// Values of an entity, or of its model's nodes, that are keyed over time.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/fields.h"
#include "scene/animation/node_edits.h"

namespace oriel::scene {

/// The first nine are those of NodeProperty.
enum class TrackProperty {
    position,
    rotation,
    scale,
    weights,
    light_color,
    light_intensity,
    light_range,
    light_inner_cone,
    light_outer_cone,
    tint,
    emission,
    data
};

struct TrackKey {
    double time = 0;
    std::vector<double> value;

    bool operator==(const TrackKey&) const = default;

    static Fields fields();
};

struct TrackEntry {
    TrackProperty property = TrackProperty::position;
    std::string node;
    Interpolation interpolation = Interpolation::linear;
    bool loop = false;
    std::vector<TrackKey> keys;

    bool operator==(const TrackEntry&) const = default;

    static Fields fields();
};

/// The values of an entity itself that tracks can set.
struct KeyedValues {
    LocalTransform transform;
    vec3 tint{1};
    vec3 emission{0};
    vec4 data{0};
    std::optional<LightData> light;
};

/// What an entity with tracks remembers.
struct KeyedState {
    KeyedValues own;     // in whose place the tracks stand
    KeyedValues played;  // what they last gave it; a value that differs from this has since been set
};

class Tracks {
public:
    /// `flat` is the entity's model, or null. Errors begin with `place`.
    Tracks(std::vector<TrackEntry> entries, const FlatModel* flat, const std::string& place);

    const std::vector<TrackEntry>& entries() const { return entries_; }
    bool moves_nodes() const;
    bool changes_light() const;
    /// These return the tracks that need no model, or no light. They return null if there are none.
    std::shared_ptr<const Tracks> without_nodes() const;
    std::shared_ptr<const Tracks> without_light() const;

    /// Sets the entity's keyed values to those of a time.
    void play(double seconds, KeyedValues& values) const;
    /// Copies the values that are keyed, apart from those in which `from` equals `unless`.
    void copy_keyed(const KeyedValues& from, KeyedValues& to, const KeyedValues* unless = nullptr) const;
    /// Poses the keyed nodes. What is not keyed of a node's transform is as `edits`, which may be null, or else at
    /// rest.
    void play(double seconds, const FlatModel& flat, const NodeEdits* edits, HostPose& pose) const;

private:
    /// A track in the form of a glTF channel.
    struct Channel {
        TrackProperty property = TrackProperty::position;
        std::optional<uint> node;
        Interpolation interpolation = Interpolation::linear;
        bool loop = false;
        std::size_t width = 0;
        std::vector<double> times;
        std::vector<double> values;

        /// The result is valid until this thread's next call.
        std::span<const double> at(double seconds) const;
    };

    static Channel make_channel(const TrackEntry& entry, const FlatModel* flat, const std::string& place);

    std::shared_ptr<const Tracks> without(bool (*is_dropped)(const Channel&)) const;

    std::vector<TrackEntry> entries_;
    std::vector<Channel> channels_;
};

}  // namespace oriel::scene
