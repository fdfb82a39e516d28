#include "asset/terrain/edits.h"

#include <cstring>

#include "asset/cook/baked/archive.h"
#include "asset/image/image_io.h"
#include "asset/terrain/heightmap.h"
#include "base/parallel.h"

namespace oriel {
namespace {

constexpr std::string_view signature = "ORIELTER";
constexpr int tile_side = Grid<uint>::tile_side;
constexpr int max_map_side = 8192;

/// A tile of edits in a file. Its samples' four bytes are the channels of PNG images, which also have the checksums.
struct StoredTile {
    ivec2 index{0};
    Bytes edited;
    Bytes original;  // so that the edit can be carried over to ground that has changed since
};

struct StoredGrid {
    std::vector<std::string> names;  // of the layers in its channels, or of a mask
    ivec2 size{0};
    std::vector<StoredTile> tiles;
};

struct StoredEdits {
    StoredGrid heights;
    std::vector<StoredGrid> weights;
    std::vector<StoredGrid> masks;
};

template <class Archive>
void transfer(Archive& archive, StoredTile& tile) {
    archive(tile.index, tile.edited, tile.original);
}

template <class Archive>
void transfer(Archive& archive, StoredGrid& grid) {
    archive(grid.names, grid.size, grid.tiles);
}

template <class Tile>
Bytes encode_tile(const Tile& tile) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(tile.data());
    return encode_png(make_image(uvec2(tile_side), PixelFormat::rgba8, Bytes(first, first + sizeof(Tile))));
}

template <class Tile>
std::shared_ptr<Tile> decode_tile(ByteSpan png) {
    const ImageData image = decode_image(png, "a tile");
    if (image.size != uvec2(tile_side)) fail("a tile has a wrong size");
    auto tile = std::make_shared<Tile>();
    std::memcpy(tile->data(), image.bytes().data(), image.bytes().size());
    return tile;
}

template <class Sample>
StoredGrid store(const Grid<Sample>& grid, const Grid<Sample>& original, std::vector<std::string> names) {
    StoredGrid stored{std::move(names), grid.size()};
    for (const GridRange& range : grid.differences(original)) stored.tiles.push_back({range.first / tile_side});
    parallel_for(stored.tiles.size(), [&](std::size_t index) {
        StoredTile& tile = stored.tiles[index];
        tile.edited = encode_tile(*grid.tile(tile.index));
        tile.original = encode_tile(*original.tile(tile.index));
    });
    return stored;
}

float carried_over(float edited, float original, float now) {
    return now == original ? edited : now + (edited - original);
}

uint carried_over(uint edited, uint original, uint now) {
    return edited == original ? now : edited;
}

template <class Sample>
void restore(Grid<Sample>& grid, const StoredGrid& stored) {
    using Tile = typename Grid<Sample>::Tile;
    if (!stored.tiles.empty() && stored.size != grid.size()) {
        fail("they were made on {}x{} samples, but the terrain now has {}x{}", stored.size.x, stored.size.y,
             grid.size().x, grid.size().y);
    }
    for (const StoredTile& stored_tile : stored.tiles) {
        const ivec2 index = stored_tile.index;
        if (glm::clamp(index, ivec2(0), grid.tile_count() - 1) != index) fail("a tile lies outside the terrain");
        std::shared_ptr<Tile> tile = decode_tile<Tile>(stored_tile.edited);
        const std::shared_ptr<Tile> original = decode_tile<Tile>(stored_tile.original);
        for (std::size_t place = 0; place < tile->size(); ++place) {
            (*tile)[place] = carried_over((*tile)[place], (*original)[place], (*grid.tile(index))[place]);
        }
        grid.set_tile(index, std::move(tile));
    }
}

void restore_heights(TerrainData& terrain, const StoredGrid& stored) {
    restore(terrain.heights, stored);
    for (const StoredTile& tile : stored.tiles) {
        for (const float height : *terrain.heights.tile(tile.index)) {
            if (!(std::abs(height) <= 2 * max_terrain_height)) fail("a height is {:g}", height);
        }
    }
    if (!stored.tiles.empty()) terrain.height_range = terrain.heights.range();
}

void restore_weights(TerrainData& terrain, const StoredGrid& stored) {
    if (glm::clamp(stored.size, 2, max_map_side) != stored.size || stored.names.size() > layers_per_map) {
        fail("a map of layers has a wrong size");
    }
    Grid<uint> source(stored.size);
    restore(source, stored);
    for (uint channel = 0; channel < stored.names.size(); ++channel) {
        const auto found = std::ranges::find(*terrain.layers, stored.names[channel], &TerrainLayer::name);
        const auto layer = uint(found - terrain.layers->begin());
        const auto weight = [&](uint texel) { return texel >> channel * 8 & 0xff; };
        for (const StoredTile& tile : stored.tiles) {
            if (std::ranges::none_of(*source.tile(tile.index), weight)) continue;
            if (found == terrain.layers->end())
                fail("they paint the layer \"{:.100}\", which is gone", stored.names[channel]);
            std::shared_ptr<const PaintMap>& map = terrain.weights[layer / layers_per_map];
            Grid<uint> texels = map ? map->texels : Grid<uint>(stored.size);
            if (texels.size() != stored.size) fail("the maps of its layers differ in size");
            const ivec2 corner = tile.index * tile_side;
            texels.change({corner, corner + tile_side - 1}, [&](ivec2 place, uint texel) {
                return texel | weight(source.at(place)) << layer % layers_per_map * 8;
            });
            map = std::make_shared<PaintMap>(std::move(texels));
        }
    }
}

void restore_mask(TerrainData& terrain, const StoredGrid& stored) {
    const std::string name = stored.names.empty() ? "" : stored.names.front();
    const auto found = terrain.masks.find(name);
    if (found == terrain.masks.end()) fail("they paint the mask \"{:.100}\", which is gone", name);
    Grid<uint> texels = found->second->texels;
    restore(texels, stored);
    found->second = std::make_shared<PaintMap>(std::move(texels));
}

}  // namespace

Bytes encode_edits(const TerrainData& edited, const TerrainData& original) {
    StoredEdits edits{store(edited.heights, original.heights, {})};
    for (std::size_t index = 0; index < edited.weights.size(); ++index) {
        if (!edited.weights[index]) continue;
        std::vector<std::string> names;
        for (std::size_t layer = index * layers_per_map; layer < edited.layers->size() && names.size() < layers_per_map;
             ++layer) {
            names.push_back((*edited.layers)[layer].name);
        }
        const Grid<uint>& texels = edited.weights[index]->texels;
        edits.weights.push_back(store(texels, Grid<uint>(texels.size()), std::move(names)));
    }
    for (const auto& [name, mask] : edited.masks) {
        StoredGrid stored = store(mask->texels, original.masks.at(name)->texels, {name});
        if (!stored.tiles.empty()) edits.masks.push_back(std::move(stored));
    }
    if (edits.heights.tiles.empty() && edits.weights.empty() && edits.masks.empty()) return {};
    Bytes bytes(signature.begin(), signature.end());
    baked::Writer write(bytes);
    write(terrain_edits_format, edits.heights, edits.weights, edits.masks);
    return bytes;
}

Bytes read_edits_file(const std::filesystem::path& path, const std::filesystem::path& confine_to) {
    const InputFile file(path, confine_to);
    if (text_of(file.head(signature.size())) != signature) fail("{}: they are not edits of a terrain", path.string());
    return file.read();
}

void apply_edits(TerrainData& terrain, ByteSpan bytes) {
    if (!text_of(bytes).starts_with(signature)) fail("they are not edits of a terrain");
    baked::Reader read(bytes.subspan(signature.size()));
    uint format = 0;
    read(format);
    if (format != terrain_edits_format)
        fail("they have format {}, but this version reads {}", format, terrain_edits_format);
    StoredEdits edits;
    read(edits.heights, edits.weights, edits.masks);
    if (!read.at_end()) fail("there are bytes after them");
    restore_heights(terrain, edits.heights);
    for (const StoredGrid& stored : edits.weights) restore_weights(terrain, stored);
    for (const StoredGrid& stored : edits.masks) restore_mask(terrain, stored);
}

}  // namespace oriel
