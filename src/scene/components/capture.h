#pragma once

#include <optional>
#include <string>

#include "base/fields.h"
#include "scene/components/component_type.h"
#include "scene/world/mesh_renderer.h"

namespace oriel::scene::component {

/// A rectangle that faces +Z and shows the picture of another view. The engine adds that view to each frame.
struct Capture {
    enum class Type { mirror, monitor };

    using Entry = Capture;
    static const ComponentType component_type;

    Type type = Type::mirror;
    std::string camera;
    dvec2 size{1};
    uint resolution = 1024;
    vec3 color{1};

    static Fields fields();

    /// The rectangle, with a capture texture of its own as its material's base colour.
    MeshRenderer make_geometry() const;
};

}  // namespace oriel::scene::component
