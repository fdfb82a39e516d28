#pragma once

#include "asset/terrain/terrain.h"
#include "proxy/commands.h"

namespace oriel::scene {

/// Keeps one renderer's copies of a terrain's painted weights up to date, by sending it the strokes.
class SurfaceExtractor {
public:
    /// Sends the strokes that the renderer has missed. Returns true if `surface` has been replaced.
    bool follow(const TerrainData& terrain, std::vector<Command>& commands);

    const std::shared_ptr<const TerrainSurface>& surface() const { return surface_; }

private:
    std::shared_ptr<const TerrainSurface> surface_;
    std::vector<std::uint64_t> stroke_counts_;  // how many strokes each texture has been sent
};

}  // namespace oriel::scene
