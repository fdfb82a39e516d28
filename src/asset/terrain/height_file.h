// The tiles of a large grid of heights, in a file that is mapped into memory.
#pragma once

#include <filesystem>

#include "asset/terrain/grid.h"

namespace oriel {

/// The system reads the pages that are touched, and drops them when it needs the memory. Beside the tiles, the file
/// holds sparse copies of them, so that reading every nth sample touches few pages. The file has no name, so it is gone
/// with this object or with the process.
class HeightFile {
public:
    using Tile = Grid<float>::Tile;

    /// Throws if the folder cannot take the file.
    HeightFile(const std::filesystem::path& folder, std::size_t tile_count);
    ~HeightFile();
    HeightFile(const HeightFile&) = delete;
    HeightFile& operator=(const HeightFile&) = delete;

    /// Threads may write different tiles at once.
    void write(std::size_t index, const Tile& tile);

    const Tile* tile(std::size_t index) const;
    /// Reads a sample of a tile from the sparsest copy that has it.
    float sparse_at(std::size_t index, uvec2 place) const;

    /// Takes all the pages out of the process's memory. Other threads may go on reading.
    void release_pages() const;

private:
    std::size_t start_of(std::size_t lattice, std::size_t index) const;
    [[noreturn]] void refuse(int error) const;

    std::filesystem::path folder_;
    std::size_t tile_count_;
    std::size_t bytes_;
    int descriptor_ = -1;
    float* samples_ = nullptr;
};

}  // namespace oriel
