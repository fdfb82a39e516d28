// The settings that show the renderer's inner state.
#pragma once

#include "base/fields.h"

namespace oriel {

enum class DebugView {
    none,
    clusters,
    triangles,
    instances,
    materials,
    lod_level,
    triangle_size,
    overdraw,
    base_color,
    normal,
    roughness,
    metallic,
    occlusion,
    emissive,
    depth
};

struct DebugSettings {
    DebugView view = DebugView::none;
    bool time_passes = false;

    bool operator==(const DebugSettings&) const = default;

    static Fields fields() {
        return {field<&DebugSettings::view>("view", "What to show in place of the lit picture")
                    .one_of({"none", "clusters", "triangles", "instances", "materials", "lod_level", "triangle_size",
                             "overdraw", "base_color", "normal", "roughness", "metallic", "occlusion", "emissive",
                             "depth"}),
                field<&DebugSettings::time_passes>("time_passes",
                                                   "Time each pass for the statistics; passes then cannot overlap")};
    }
};

}  // namespace oriel
