#include "support/gltf/ktx2_files.h"

#include <zstd.h>

#include <random>

#include "asset/image/blocks/block.h"

namespace oriel::test {
namespace {

struct BitWriter {
    Bytes bytes;
    std::size_t position = 0;

    void put(std::uint64_t value, uint count) {
        for (uint bit = 0; bit < count; ++bit, ++position) {
            if (position % 8 == 0) bytes.push_back(0);
            bytes.back() |= (value >> bit & 1) << position % 8;
        }
    }
    void put_words(std::initializer_list<std::uint64_t> values, uint count = 32) {
        for (const std::uint64_t value : values) put(value, count);
    }
    void append(const Bytes& more) {
        for (const std::uint8_t byte : more) put(byte, 8);
    }

    /// A Huffman table in which each of up to 256 symbols has 8 bits, so that its code is its number.
    void put_table(uint symbols) {
        constexpr uint place_of_length_8 = 5;
        put(symbols, 14);
        put(place_of_length_8 + 1, 5);
        for (uint place = 0; place <= place_of_length_8; ++place) put(place == place_of_length_8, 3);
        for (uint symbol = 0; symbol < symbols; ++symbol) put(0, 1);
    }
    void put_symbol(uint symbol) {
        for (int bit = 7; bit >= 0; --bit) put(symbol >> bit, 1);
    }
};

Bytes container(uvec2 size, uint scheme, const std::vector<uint>& channels, const Bytes& global,
                const std::vector<Bytes>& levels) {
    const std::size_t format_offset = 80 + 24 * levels.size(), format_length = 28 + 16 * channels.size();
    BitWriter file;
    file.append({0xab, 'K', 'T', 'X', ' ', '2', '0', 0xbb, '\r', '\n', 0x1a, '\n'});
    file.put_words({0, 1, size.x, size.y, 0, 0, 1, levels.size(), scheme, format_offset, format_length, 0, 0});
    file.put_words({format_offset + format_length, global.size()}, 64);
    std::size_t offset = format_offset + format_length + global.size();
    for (const Bytes& level : levels) {
        file.put_words({offset, level.size(), 0}, 64);
        offset += level.size();
    }
    file.put_words({format_length, 0, 2 | (format_length - 4) << 16, scheme == 1 ? 163u : 166u, 0x0303, 0, 0});
    for (const uint channel : channels) file.put_words({channel << 24, 0, 0, ~0u});
    file.append(global);
    for (const Bytes& level : levels) file.append(level);
    return file.bytes;
}

Bytes endpoint_codebook(const Etc1sSlice& blocks) {
    BitWriter bits;
    for (const uint symbols : {32, 32, 32, 8}) bits.put_table(symbols);
    bits.put(0, 1);
    Etc1sBlock last{uvec3(16)};
    for (const Etc1sBlock& block : blocks) {
        bits.put_symbol((block.intensity - last.intensity) % 8);
        for (int channel = 0; channel < 3; ++channel) bits.put_symbol((block.base[channel] - last.base[channel]) % 32);
        last = block;
    }
    return bits.bytes;
}

/// Each block uses the next entry of both codebooks, starting with `first`.
Bytes slice_bits(uvec2 blocks, uint first) {
    constexpr uint four_deltas = 255;
    BitWriter bits;
    for (uint i = 0; i < blocks.x * blocks.y; ++i) {
        if (i % blocks.x % 2 == 0 && i / blocks.x % 2 == 0) bits.put_symbol(four_deltas);
        bits.put_symbol(i == 0 ? first : 1);
        bits.put_symbol(first + i);
    }
    return bits.bytes;
}

uvec3 etc1s_texel(const Etc1sBlock& block, uint texel) {
    constexpr int modifiers[8][4] = {{-8, -2, 2, 8},       {-17, -5, 5, 17},    {-29, -9, 9, 29},
                                     {-42, -13, 13, 42},   {-60, -18, 18, 60},  {-80, -24, 24, 80},
                                     {-106, -33, 33, 106}, {-183, -47, 47, 183}};
    return glm::clamp(ivec3(block.base * 33u / 4u) + modifiers[block.intensity][block.selectors >> texel * 2 & 3], 0,
                      255);
}

}  // namespace

Etc1sSlice random_etc1s_slice(uvec2 size, uint seed) {
    std::mt19937 random(seed);
    Etc1sSlice slice(block_count(size));
    for (Etc1sBlock& block : slice)
        block = {uvec3{random(), random(), random()} % 32u, uint(random() % 8), uint(random())};
    return slice;
}

Bytes etc1s_file(uvec2 size, const std::vector<Etc1sSlice>& slices, bool is_two_channels) {
    Etc1sSlice all;
    for (const Etc1sSlice& slice : slices) all.insert(all.end(), slice.begin(), slice.end());
    const Bytes endpoints = endpoint_codebook(all);
    BitWriter selectors, tables;
    selectors.put(0b100, 3);
    for (const Etc1sBlock& block : all) selectors.put(block.selectors, 32);
    for (const uint symbols : {256, 256, 256, 64}) tables.put_table(symbols);
    tables.put(8, 13);

    Bytes level = slice_bits(size_in_blocks(size), 0);
    const std::size_t color_length = level.size();
    if (slices.size() > 1)
        std::ranges::copy(slice_bits(size_in_blocks(size), slices[0].size()), std::back_inserter(level));
    BitWriter global;
    global.put_words({all.size(), all.size()}, 16);
    global.put_words({endpoints.size(), selectors.bytes.size(), tables.bytes.size(), 0});
    global.put_words({0, 0, color_length, color_length, level.size() - color_length});
    for (const Bytes& part : {endpoints, selectors.bytes, tables.bytes}) global.append(part);
    std::vector<uint> channels = is_two_channels ? std::vector<uint>{3, 4} : std::vector<uint>{0, 15};
    channels.resize(slices.size());
    return container(size, 1, channels, global.bytes, {level});
}

ImageData etc1s_image(uvec2 size, const std::vector<Etc1sSlice>& slices) {
    ImageData image = make_blank_image(size, PixelFormat::rgba8);
    for (uint y = 0; y < size.y; ++y) {
        for (uint x = 0; x < size.x; ++x) {
            const uint block = y / 4 * size_in_blocks(size).x + x / 4, texel = y % 4 * 4 + x % 4;
            image.pixels<Rgba8>()[y * size.x + x] = {etc1s_texel(slices[0][block], texel),
                                                     slices.size() > 1 ? etc1s_texel(slices[1][block], texel).g : 255};
        }
    }
    return image;
}

std::vector<Bytes> random_uastc_levels(uvec2 size, uint seed) {
    std::mt19937 random(seed);
    std::vector<Bytes> levels;
    for (uint level = 0; level < mip_count(size); ++level) {
        for (std::uint8_t& byte : levels.emplace_back(block_count(mip_size(size, level)) * sizeof(PackedBlock)))
            byte = std::uint8_t(random());
    }
    return levels;
}

Bytes uastc_file(uvec2 size, std::vector<Bytes> levels, bool with_zstandard) {
    for (Bytes& level : std::span(levels).first(with_zstandard ? levels.size() : 0)) {
        Bytes packed(ZSTD_compressBound(level.size()));
        packed.resize(ZSTD_compress(packed.data(), packed.size(), level.data(), level.size(), 1));
        level = std::move(packed);
    }
    return container(size, with_zstandard ? 2 : 0, {3}, {}, levels);
}

}  // namespace oriel::test
