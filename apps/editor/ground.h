// Finding the terrain under the pointer, and under a point.
#pragma once

#include <oriel/terrain.h>

#include "editor/document.h"
#include "editor/lens.h"

namespace oriel::editor {

/// The first terrain under the pointer, through whatever stands on it.
std::optional<RayHit> hit_terrain(const Scene& scene, const Lens& lens, const dvec2& pointer);

/// A scene that holds only the document's visible terrains, which no spline shapes there.
Scene bare_terrains(Document& document);

/// A document's visible terrains, for laying guides and handles on them.
class Terrains {
public:
    explicit Terrains(Document& document);
    /// Those of `bare_terrains`, which must outlive this.
    explicit Terrains(const Scene& bare);

    /// Moves a point up or down onto the highest terrain there. Where there is none, the point stays.
    dvec3 drape(dvec3 point) const;

private:
    std::vector<Terrain> terrains_;
};

}  // namespace oriel::editor
