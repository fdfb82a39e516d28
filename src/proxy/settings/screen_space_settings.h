// The settings of ambient occlusion and screen-space reflections.
#pragma once

#include "base/fields.h"

namespace oriel {

enum class SearchResolution { automatic, full, half };

template <auto member>
auto search_resolution_field() {
    return field<member>("resolution",
                         "The resolution at which rays are traced. auto is half for a picture with one sample and at "
                         "least as many pixels as 1280x720")
        .one_of({"auto", "full", "half"});
}

struct GtaoSettings {
    bool enabled = true;
    float radius = 0;
    SearchResolution resolution = SearchResolution::automatic;

    bool operator==(const GtaoSettings&) const = default;

    static Fields fields() {
        using Self = GtaoSettings;
        return {field<&Self::enabled>("enabled", "Dim ambient light where nearby surfaces block it"),
                field<&Self::radius>(
                    "radius", "How far a surface blocks ambient light; 0 scales this with the distance from the camera")
                    .range(0, 1e9)
                    .in("metres"),
                search_resolution_field<&Self::resolution>()};
    }
};

struct SsrSettings {
    bool enabled = true;
    float max_roughness = 0.6f;
    SearchResolution resolution = SearchResolution::automatic;

    bool operator==(const SsrSettings&) const = default;

    static Fields fields() {
        using Self = SsrSettings;
        return {field<&Self::enabled>("enabled", "Trace reflections of what is visible in the picture"),
                field<&Self::max_roughness>("max_roughness",
                                            "The roughness above which a surface reflects only probes and the sky")
                    .range(0, 1),
                search_resolution_field<&Self::resolution>()};
    }
};

}  // namespace oriel
