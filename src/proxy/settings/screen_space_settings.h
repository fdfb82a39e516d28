// The settings of ambient occlusion and screen-space reflections.
#pragma once

#include "base/fields.h"

namespace oriel {

enum class SearchResolution { automatic, full, half };

template <auto member>
auto search_resolution_field() {
    return field<member>("resolution",
                         "Whether every pixel searches, or every other one each way; auto is half with one sample and "
                         "as many pixels as 1280x720")
        .one_of({"auto", "full", "half"});
}

struct GtaoSettings {
    bool enabled = true;
    float radius = 0;
    SearchResolution resolution = SearchResolution::automatic;

    bool operator==(const GtaoSettings&) const = default;

    static Fields fields() {
        using Self = GtaoSettings;
        return {field<&Self::enabled>("enabled", "Dim the light from all around where nearby surfaces block it"),
                field<&Self::radius>("radius", "How far a surface blocks it; 0 follows the distance from the camera")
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
        return {field<&Self::enabled>("enabled", "Reflect what the picture itself shows"),
                field<&Self::max_roughness>("max_roughness", "Rougher surfaces reflect only probes and the sky")
                    .range(0, 1),
                search_resolution_field<&Self::resolution>()};
    }
};

}  // namespace oriel
