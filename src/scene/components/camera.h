#pragma once

#include "asset/model/model.h"
#include "proxy/settings/post_settings.h"
#include "scene/components/component_type.h"

namespace oriel::scene::component {

/// An entity's own camera. A near plane of 0 is left for `fit_clip_planes` to choose.
struct Camera : Lens {
    struct Entry {
        enum class Projection { perspective, orthographic };

        Projection type = Projection::perspective;
        double fov = 45;
        double height = 2;
        std::optional<double> near;
        std::optional<double> far;
        std::optional<double> aspect_ratio;
        uint visibility_mask = all_layers;
        std::vector<PostMaterialEntry> post_materials;

        static Fields fields();
    };

    uint visibility_mask = all_layers;
    std::vector<PostMaterialEntry> post_materials;  // with absolute paths
    static const ComponentType component_type;

    static Camera load(const Entry& entry, const ComponentSource& source, const Camera* earlier);
    Entry describe(const std::string& label, SavedFiles& files) const;
};

}  // namespace oriel::scene::component
