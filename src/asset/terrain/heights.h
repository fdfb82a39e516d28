// A grid of heights, which lies on disk if it is large.
#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

#include "asset/terrain/grid.h"

namespace oriel {

class HeightFile;

/// Where new heights are kept.
struct HeightStorage {
    std::filesystem::path folder;                       // if it is empty, all are kept in memory
    std::int64_t most_samples_in_memory = 1 << 23;      // of one grid
    std::function<void(std::string_view reason)> warn;  // the folder has failed, so they are kept in memory
};

/// The tiles that are changed after its making are kept in memory.
class Heights : public Grid<float> {
public:
    using Grid::Grid;

    /// Calls `fill(samples, tile)` for each tile, on all cores. If `fill` reads another grid of heights, give that as
    /// `source`, so that it is not drawn into memory as a whole.
    Heights(ivec2 size, const std::function<void(const GridRange& samples, Tile& tile)>& fill,
            const HeightStorage& storage, const Heights* source = nullptr);

    /// Returns what `at` does. For a reader that skips samples, it leaves most of a grid on disk.
    float sparse_at(ivec2 place) const { return file_ ? stored_at(place) : at(place); }

    /// Returns the lowest and the highest sample.
    vec2 range() const;

private:
    float stored_at(ivec2 place) const;
    void for_each_tile(const Heights* source, const std::function<void(std::size_t, const GridRange&)>& visit) const;

    std::shared_ptr<const HeightFile> file_;
};

/// Sets the value at each position of a tile to `sample(position)`.
template <class Sample>
void fill_tile(const GridRange& samples, Heights::Tile& tile, const Sample& sample) {
    for (int y = samples.first.y; y <= samples.last.y; ++y) {
        for (int x = samples.first.x; x <= samples.last.x; ++x)
            tile[(y - samples.first.y) * Heights::tile_side + x - samples.first.x] = sample(ivec2(x, y));
    }
}

/// Makes heights whose value at each position is `sample(position)`.
template <class Sample>
Heights make_heights(ivec2 size, const Sample& sample, const HeightStorage& storage = {},
                     const Heights* source = nullptr) {
    const auto fill = [&](const GridRange& samples, Heights::Tile& tile) { fill_tile(samples, tile, sample); };
    return {size, fill, storage, source};
}

}  // namespace oriel
