#include "asset/image/ktx2/uastc.h"

#include <algorithm>
#include <bit>

#include "asset/image/blocks/bc7_encoder.h"
#include "asset/image/blocks/bc7_fit.h"
#include "asset/image/blocks/bit_reader.h"

namespace oriel::uastc {
namespace {

/// How a block's texels are divided into subsets.
struct Pattern {
    std::string_view digits;  // the subset of each texel
    uint bc7_partition;       // which divides them in the same way, or more finely

    uint subset_of(uint texel) const { return uint(digits[texel] - '0'); }
    /// The first texel of each subset is an anchor. Its weights are stored without their top bit, which is 0.
    bool is_anchor(uint texel) const { return digits.find(digits[texel]) == texel; }
};

constexpr Pattern undivided[] = {{"0000000000000000", 0}};

constexpr Pattern halves[] = {
    {"0011001100110011", 0},  {"0001000100010001", 1},  {"1000100010001000", 2},  {"0001001100110111", 3},
    {"1111111011101100", 4},  {"0011011101111111", 5},  {"1110110010000000", 6},  {"1111111011001000", 7},
    {"0000000000010011", 8},  {"1100100000000000", 9},  {"0000000101111111", 10}, {"1111111111101000", 11},
    {"1110100000000000", 12}, {"1111111100000000", 13}, {"0000111111111111", 14}, {"1111111111110000", 15},
    {"1000111011111111", 17}, {"1111111101110001", 18}, {"0111001100010000", 19}, {"0011000100000000", 20},
    {"0000100011001110", 21}, {"1111111101110011", 22}, {"1000110011001110", 23}, {"0011000100010000", 24},
    {"1111011101110011", 25}, {"0110011001100110", 26}, {"1111000000001111", 29}, {"1010101010101010", 32},
    {"1111000011110000", 33}, {"1001001101101100", 52},
};

constexpr Pattern thirds[] = {
    {"0000000011221122", 4},  {"1111111100002222", 8},  {"1111000000002222", 9},  {"1111222200000000", 10},
    {"1120112011201120", 11}, {"0112011201120112", 12}, {"0211021102110211", 13}, {"2000200021112111", 20},
    {"2012201220122012", 35}, {"1111000022221111", 36}, {"0022001100110022", 57},
};

/// Two subsets, of which one takes two of BC7's three.
constexpr Pattern merged_thirds[] = {
    {"0000111100000000", 10}, {"0010001000100010", 11}, {"1100110010000000", 0},  {"0000000100110011", 2},
    {"1111111100001111", 8},  {"0100010001000100", 13}, {"0001001111111111", 1},  {"0111001100110011", 33},
    {"1100000000111100", 40}, {"0111011100000000", 20}, {"0000000011101110", 21}, {"1100000000001100", 58},
    {"0111001100000000", 3},  {"0000000111111111", 32}, {"1111111111110110", 59}, {"1100110011001000", 34},
    {"1111111110001000", 20}, {"0011011011001000", 14}, {"1111011100000000", 31},
};

struct Mode {
    uint code;  // a prefix code, from its lowest bit
    uint code_bits;
    uint hint_bits;  // which only help to transcode to ETC and BC1
    uint channels;   // 2 for grey and alpha
    uint planes;
    uint radix;  // an endpoint's value has a digit of this base, above its bits; 1 if it has none
    uint endpoint_bits;
    uint weight_bits;
    uint bc7_mode;
    uint subsets = 1;
    std::span<const Pattern> patterns = undivided;
};

/// A block of this mode has one colour, and none of the other fields.
constexpr uint solid_mode = 8;

constexpr auto modes = std::to_array<Mode>({
    {0x01, 4, 15, 3, 1, 3, 6, 4, 6},
    {0x35, 6, 15, 3, 1, 1, 8, 2, 3},
    {0x1d, 5, 15, 3, 1, 1, 4, 3, 1, 2, halves},
    {0x03, 5, 15, 3, 1, 3, 2, 2, 2, 3, thirds},
    {0x13, 5, 15, 3, 1, 5, 3, 2, 3, 2, halves},
    {0x0b, 5, 15, 3, 1, 1, 8, 3, 6},
    {0x1b, 5, 15, 3, 2, 5, 5, 2, 5},
    {0x07, 5, 15, 3, 1, 5, 3, 2, 2, 2, merged_thirds},
    {0x17, 5},
    {0x0f, 5, 23, 4, 1, 1, 4, 2, 7, 2, halves},
    {0x02, 3, 17, 4, 1, 3, 4, 4, 6},
    {0x00, 2, 17, 4, 2, 3, 4, 2, 5},
    {0x06, 3, 17, 4, 1, 3, 6, 3, 6},
    {0x1f, 5, 23, 4, 2, 1, 8, 1, 5},
    {0x0d, 5, 23, 4, 1, 1, 8, 2, 6},
    {0x05, 7, 23, 2, 1, 1, 8, 4, 6},
    {0x15, 6, 23, 2, 1, 1, 8, 2, 7, 2, halves},
    {0x25, 6, 23, 2, 2, 1, 8, 2, 5},
    {0x09, 4, 15, 3, 1, 1, 5, 5, 6},
});

constexpr uint most_endpoint_values = 18;
constexpr uvec4 error_color(255, 0, 255, 255);

/// A block with its fields unpacked to their full range.
struct Block {
    const Mode* mode = nullptr;  // null if it has one colour, which is that of the first endpoint
    const Pattern* pattern = nullptr;
    uint second_plane_channel = 3;
    std::array<bc7::Endpoints, 3> endpoints{};  // by subset
    std::array<uvec4, block_texels> weights{};  // for each channel, from 0 to 64
};

Block block_of_one_color(const uvec4& color) {
    Block block;
    block.endpoints[0][0] = color;
    return block;
}

/// Repeats the `bits` of a value until they fill `width` bits.
uint replicate(uint value, uint bits, uint width) {
    uint repeated = 0, filled = 0;
    for (; filled < width; filled += bits) repeated = repeated << bits | value;
    return repeated >> (filled - width);
}

/// ASTC's unquantization of endpoints. Where there is a digit, the lowest bit mirrors the value, the other bits choose
/// an interval, and the digit steps through that interval.
uint unquantize(const Mode& mode, uint digit, uint bits) {
    if (mode.radix == 1) return replicate(bits, mode.endpoint_bits, 8);
    // By the number of bits. Each number occurs with only one radix.
    constexpr std::array<uint, 7> steps = {0, 0, 93, 26, 22, 6, 5};
    const uint upper = bits >> 1;
    const std::array<uint, 7> starts = {0,
                                        0,
                                        upper * 0x116,
                                        upper << 7 | upper << 1 | upper >> 1,
                                        upper << 6 | upper,
                                        upper << 5 | upper >> 3,
                                        upper << 4 | upper >> 4};
    const uint mirror = (bits & 1) != 0 ? 0x1ff : 0;
    return (mirror & 0x80) | ((digit * steps[mode.endpoint_bits] + starts[mode.endpoint_bits]) ^ mirror) >> 2;
}

/// Trits come five to a number and quints three, in as few bits as can hold it.
std::array<uint, most_endpoint_values> read_digits(BitReader& reader, uint radix, uint count) {
    std::array<uint, most_endpoint_values> digits{};
    const uint per_group = radix == 3 ? 5 : 3;
    for (uint first = 0; radix > 1 && first < count; first += per_group) {
        const uint end = std::min(first + per_group, count);
        uint combinations = 1;
        for (uint i = first; i < end; ++i) combinations *= radix;
        uint packed = reader.read(std::bit_width(combinations - 1));
        for (uint i = first; i < end; ++i, packed /= radix) digits[i] = packed % radix;
    }
    return digits;
}

void read_endpoints(BitReader& reader, Block& block) {
    const Mode& mode = *block.mode;
    const auto digits = read_digits(reader, mode.radix, mode.subsets * mode.channels * 2);
    auto digit = digits.begin();
    for (bc7::Endpoints& ends : std::span(block.endpoints).first(mode.subsets)) {
        ends.fill(uvec4(255));
        for (int channel = 0; channel < int(mode.channels); ++channel) {
            for (uvec4& end : ends) end[channel] = unquantize(mode, *digit++, reader.read(mode.endpoint_bits));
        }
        if (mode.channels != 2) continue;
        for (uvec4& end : ends) end = {uvec3(end[0]), end[1]};
    }
}

void read_weights(BitReader& reader, Block& block) {
    const Mode& mode = *block.mode;
    for (uint texel = 0; texel < block_texels; ++texel) {
        const uint stored_bits = block.pattern->is_anchor(texel) ? mode.weight_bits - 1 : mode.weight_bits;
        const auto read_weight = [&] {
            const uint weight = replicate(reader.read(stored_bits), mode.weight_bits, 6);
            return weight > 32 ? weight + 1 : weight;
        };
        block.weights[texel] = uvec4(read_weight());
        if (mode.planes == 2) block.weights[texel][int(block.second_plane_channel)] = read_weight();
    }
}

Block unpack(const PackedBlock& packed) {
    const auto* mode =
        std::ranges::find_if(modes, [&](const Mode& each) { return packed[0] % (1u << each.code_bits) == each.code; });
    if (mode == modes.end()) return block_of_one_color(error_color);
    BitReader reader(packed);
    reader.read(mode->code_bits + mode->hint_bits);
    if (mode == &modes[solid_mode]) {
        return block_of_one_color({reader.read(8), reader.read(8), reader.read(8), reader.read(8)});
    }
    const uint pattern = reader.read(std::bit_width(mode->patterns.size() - 1));
    if (pattern >= mode->patterns.size()) return block_of_one_color(error_color);
    Block block{mode, &mode->patterns[pattern]};
    if (mode->planes == 2 && mode->channels > 2) block.second_plane_channel = reader.read(2);
    read_endpoints(reader, block);
    read_weights(reader, block);
    return block;
}

TexelBlock texels_of(const Block& block) {
    TexelBlock texels;
    texels.fill(block.endpoints[0][0]);
    if (block.mode == nullptr) return texels;
    for (uint texel = 0; texel < block_texels; ++texel) {
        const auto& [low, high] = block.endpoints[block.pattern->subset_of(texel)];
        const uvec4& weight = block.weights[texel];
        // ASTC interpolates in 16 bits, which 257 widens the endpoints to.
        texels[texel] = ((low * (64u - weight) + high * weight) * 257u + 32u) >> 14u;
    }
    return texels;
}

}  // namespace

TexelBlock decode(const PackedBlock& block) {
    return texels_of(unpack(block));
}

PackedBlock transcode(const PackedBlock& packed) {
    const Block block = unpack(packed);
    const TexelBlock texels = texels_of(block);
    if (block.mode == nullptr) return bc7::encode(texels);
    const bc7::Layout layout{.mode = block.mode->bc7_mode,
                             .partition = block.pattern->bc7_partition,
                             .rotation = (block.second_plane_channel + 1) % 4};
    const uint subsets = bc7::modes[layout.mode].subsets;
    const bc7::Partition& partition = bc7::partition_of(subsets, layout.partition);
    std::array<bc7::Endpoints, 3> start{};
    for (uint subset = 0; subset < subsets; ++subset) {
        start[subset] = block.endpoints[block.pattern->subset_of(partition.anchors[subset])];
    }
    return bc7::pack(bc7::fit(texels, layout, {.start = start}).fields);
}

}  // namespace oriel::uastc
