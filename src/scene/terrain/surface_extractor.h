#pragma once

#include "asset/terrain/terrain.h"
#include "proxy/commands.h"

namespace oriel::scene {

/// Keeps one renderer's copies of a terrain's painted weights up to date, by sending it the strokes.
class SurfaceExtractor {
public:
    /// Returns whether `surface` has become another.
    bool follow(const TerrainData& terrain, std::vector<Command>& commands);

    const std::shared_ptr<const TerrainSurface>& surface() const { return surface_; }

private:
    std::shared_ptr<const TerrainSurface> surface_;
    std::vector<std::uint64_t> stroke_counts_;  // that its textures have had
};

}  // namespace oriel::scene
