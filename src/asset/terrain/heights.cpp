#include "asset/terrain/heights.h"

#include <numeric>

#include "asset/terrain/height_file.h"
#include "base/error.h"
#include "base/parallel.h"

namespace oriel {
namespace {

/// Returns null if the heights are to be kept in memory.
std::shared_ptr<HeightFile> open_file(const Heights& heights, const HeightStorage& storage) {
    if (storage.folder.empty() || std::int64_t{heights.size().x} * heights.size().y <= storage.most_samples_in_memory)
        return nullptr;
    try {
        return std::make_shared<HeightFile>(storage.folder, heights.tile_count().x * heights.tile_count().y);
    } catch (const Error& error) {
        if (storage.warn) storage.warn(error.what());
        return nullptr;
    }
}

}  // namespace

Heights::Heights(ivec2 size, const std::function<void(const GridRange&, Tile&)>& fill, const HeightStorage& storage,
                 const Heights* source)
    : Grid(size) {
    const std::shared_ptr<HeightFile> file = open_file(*this, storage);
    file_ = file;
    for_each_tile(source, [&](std::size_t index, const GridRange& samples) {
        const auto made = std::make_shared<Tile>();
        fill(samples, *made);
        if (file) file->write(index, *made);
        set_tile(samples.first / tile_side, file ? std::shared_ptr<const Tile>(file, file->tile(index)) : made);
    });
}

/// Now and then, it releases the pages of `source` that the visits have read.
void Heights::for_each_tile(const Heights* source,
                            const std::function<void(std::size_t, const GridRange&)>& visit) const {
    constexpr std::size_t tiles_per_release = 256;
    const HeightFile* read = source != nullptr ? source->file_.get() : nullptr;
    const auto columns = std::size_t(tile_count().x);
    parallel_for(columns * tile_count().y, [&](std::size_t index) {
        const ivec2 corner = ivec2(index % columns, index / columns) * tile_side;
        visit(index, clip({corner, corner + tile_side - 1}));
        if (read != nullptr && index % tiles_per_release == 0) read->release_pages();
    });
    if (read != nullptr) read->release_pages();
}

float Heights::stored_at(ivec2 place) const {
    // A chunk reads its heights once. Unless their pages were released, a journey would gather the whole file.
    constexpr uint reads_per_release = 1 << 19;
    if (thread_local uint reads = 0; ++reads % reads_per_release == 0) file_->release_pages();
    const uvec2 inside = glm::clamp(place, ivec2(0), size() - 1);
    const uvec2 holder = inside / uint(tile_side);
    const std::size_t index = holder.y * tile_count().x + holder.x;
    const bool is_changed = tile(holder).get() != file_->tile(index);
    return is_changed ? at(place) : file_->sparse_at(index, inside % uint(tile_side));
}

vec2 Heights::range() const {
    const auto join = [](vec2 one, vec2 other) { return vec2(std::min(one.x, other.x), std::max(one.y, other.y)); };
    std::vector<vec2> by_tile(std::size_t(tile_count().x) * tile_count().y);
    for_each_tile(this, [&](std::size_t index, const GridRange& samples) {
        const Tile& own = *tile(samples.first / tile_side);
        const ivec2 last = samples.last - samples.first;
        vec2 found(own[0]);
        for (int y = 0; y <= last.y; ++y) {
            for (int x = 0; x <= last.x; ++x) found = join(found, vec2(own[y * tile_side + x]));
        }
        by_tile[index] = found;
    });
    return std::accumulate(by_tile.begin(), by_tile.end(), by_tile.front(), join);
}

}  // namespace oriel
