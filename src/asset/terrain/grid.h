#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "base/math.h"

namespace oriel {

/// The samples from `first` to `last`, both included.
struct GridRange {
    ivec2 first{0};
    ivec2 last{-1};

    bool empty() const { return last.x < first.x || last.y < first.y; }
};

/// A 2D grid of samples in copy-on-write tiles, so that a copy is a cheap snapshot for another thread.
template <class Sample>
class Grid {
public:
    static constexpr int tile_side = 128;
    using Tile = std::array<Sample, std::size_t{tile_side} * tile_side>;

    Grid() = default;
    /// Makes a grid of zeros, which share one tile.
    explicit Grid(ivec2 size)
        : size_(size),
          tile_count_(divide_up(size, ivec2(tile_side))),
          tiles_(std::size_t(tile_count_.x) * tile_count_.y, zeros()) {}

    ivec2 size() const { return size_; }
    ivec2 tile_count() const { return tile_count_; }
    GridRange clip(GridRange range) const { return {glm::max(range.first, 0), glm::min(range.last, size_ - 1)}; }

    /// Returns a sample. A position outside the grid is clamped to its edge.
    Sample at(ivec2 place) const {
        const uvec2 inside = glm::clamp(place, ivec2(0), size_ - 1);
        return (*tile(inside / uint(tile_side)))[inside.y % tile_side * tile_side + inside.x % tile_side];
    }

    const std::shared_ptr<const Tile>& tile(ivec2 index) const { return tiles_[index.y * tile_count_.x + index.x]; }
    void set_tile(ivec2 index, std::shared_ptr<const Tile> tile) {
        tiles_[index.y * tile_count_.x + index.x] = std::move(tile);
    }

    /// Returns the tiles that a range within the grid touches.
    static GridRange tiles_of(GridRange range) { return {range.first / tile_side, range.last / tile_side}; }

    /// Replaces each sample of a range by `change(place, sample)`. Threads may change different tiles at once.
    template <class Change>
    void change(GridRange range, const Change& change) {
        range = clip(range);
        if (range.empty()) return;
        const GridRange tiles = tiles_of(range);
        for (int row = tiles.first.y; row <= tiles.last.y; ++row) {
            for (int column = tiles.first.x; column <= tiles.last.x; ++column) {
                const ivec2 corner = ivec2(column, row) * tile_side;
                const ivec2 first = glm::max(range.first - corner, 0);
                const ivec2 last = glm::min(range.last - corner, tile_side - 1);
                auto copy = std::make_shared<Tile>(*tile({column, row}));
                for (int y = first.y; y <= last.y; ++y) {
                    for (int x = first.x; x <= last.x; ++x) {
                        Sample& sample = (*copy)[y * tile_side + x];
                        sample = change(corner + ivec2(x, y), sample);
                    }
                }
                set_tile({column, row}, std::move(copy));
            }
        }
    }

    /// Compares two grids of one size. Returns the bounds of the differing samples in each tile that has any.
    std::vector<GridRange> differences(const Grid& other) const {
        std::vector<GridRange> ranges;
        for (int index = 0; index < int(tiles_.size()); ++index) {
            if (tiles_[index] == other.tiles_[index]) continue;
            const ivec2 corner = ivec2(index % tile_count_.x, index / tile_count_.x) * tile_side;
            GridRange range{ivec2(corner + tile_side), ivec2(-1)};
            for (int place = 0; place < tile_side * tile_side; ++place) {
                if ((*tiles_[index])[place] == (*other.tiles_[index])[place]) continue;
                const ivec2 sample = corner + ivec2(place % tile_side, place / tile_side);
                range = {glm::min(range.first, sample), glm::max(range.last, sample)};
            }
            if (!range.empty()) ranges.push_back(range);
        }
        return ranges;
    }

private:
    static const std::shared_ptr<const Tile>& zeros() {
        static const auto tile = std::make_shared<const Tile>();
        return tile;
    }

    ivec2 size_{0};
    ivec2 tile_count_{0};
    std::vector<std::shared_ptr<const Tile>> tiles_;
};

}  // namespace oriel
