#include "asset/image/blocks/bc7.h"

#include <bit>

#include "asset/image/blocks/bit_reader.h"

namespace oriel::bc7 {
namespace {

constexpr Partition whole_block = {"0000000000000000", {0}};

constexpr std::array<Partition, partition_count> two_subsets = {{
    {"0011001100110011", {0, 15}}, {"0001000100010001", {0, 15}}, {"0111011101110111", {0, 15}},
    {"0001001100110111", {0, 15}}, {"0000000100010011", {0, 15}}, {"0011011101111111", {0, 15}},
    {"0001001101111111", {0, 15}}, {"0000000100110111", {0, 15}}, {"0000000000010011", {0, 15}},
    {"0011011111111111", {0, 15}}, {"0000000101111111", {0, 15}}, {"0000000000010111", {0, 15}},
    {"0001011111111111", {0, 15}}, {"0000000011111111", {0, 15}}, {"0000111111111111", {0, 15}},
    {"0000000000001111", {0, 15}}, {"0000100011101111", {0, 15}}, {"0111000100000000", {0, 2}},
    {"0000000010001110", {0, 8}},  {"0111001100010000", {0, 2}},  {"0011000100000000", {0, 2}},
    {"0000100011001110", {0, 8}},  {"0000000010001100", {0, 8}},  {"0111001100110001", {0, 15}},
    {"0011000100010000", {0, 2}},  {"0000100010001100", {0, 8}},  {"0110011001100110", {0, 2}},
    {"0011011001101100", {0, 2}},  {"0001011111101000", {0, 8}},  {"0000111111110000", {0, 8}},
    {"0111000110001110", {0, 2}},  {"0011100110011100", {0, 2}},  {"0101010101010101", {0, 15}},
    {"0000111100001111", {0, 15}}, {"0101101001011010", {0, 6}},  {"0011001111001100", {0, 8}},
    {"0011110000111100", {0, 2}},  {"0101010110101010", {0, 8}},  {"0110100101101001", {0, 15}},
    {"0101101010100101", {0, 15}}, {"0111001111001110", {0, 2}},  {"0001001111001000", {0, 8}},
    {"0011001001001100", {0, 2}},  {"0011101111011100", {0, 2}},  {"0110100110010110", {0, 2}},
    {"0011110011000011", {0, 15}}, {"0110011010011001", {0, 15}}, {"0000011001100000", {0, 6}},
    {"0100111001000000", {0, 6}},  {"0010011100100000", {0, 2}},  {"0000001001110010", {0, 6}},
    {"0000010011100100", {0, 8}},  {"0110110010010011", {0, 15}}, {"0011011011001001", {0, 15}},
    {"0110001110011100", {0, 2}},  {"0011100111000110", {0, 2}},  {"0110110011001001", {0, 15}},
    {"0110001100111001", {0, 15}}, {"0111111010000001", {0, 15}}, {"0001100011100111", {0, 15}},
    {"0000111100110011", {0, 15}}, {"0011001111110000", {0, 2}},  {"0010001011101110", {0, 2}},
    {"0100010001110111", {0, 15}},
}};

constexpr std::array<Partition, partition_count> three_subsets = {{
    {"0011001102212222", {0, 3, 15}},  {"0001001122112221", {0, 3, 8}},   {"0000200122112211", {0, 15, 8}},
    {"0222002200110111", {0, 15, 3}},  {"0000000011221122", {0, 8, 15}},  {"0011001100220022", {0, 3, 15}},
    {"0022002211111111", {0, 15, 3}},  {"0011001122112211", {0, 15, 8}},  {"0000000011112222", {0, 8, 15}},
    {"0000111111112222", {0, 8, 15}},  {"0000111122222222", {0, 6, 15}},  {"0012001200120012", {0, 6, 15}},
    {"0112011201120112", {0, 6, 15}},  {"0122012201220122", {0, 5, 15}},  {"0011011211221222", {0, 3, 15}},
    {"0011200122002220", {0, 3, 8}},   {"0001001101121122", {0, 3, 15}},  {"0111001120012200", {0, 3, 8}},
    {"0000112211221122", {0, 8, 15}},  {"0022002200221111", {0, 15, 3}},  {"0111011102220222", {0, 3, 15}},
    {"0001000122212221", {0, 3, 8}},   {"0000001101220122", {0, 6, 15}},  {"0000110022102210", {0, 10, 8}},
    {"0122012200110000", {0, 5, 3}},   {"0012001211222222", {0, 8, 15}},  {"0110122112210110", {0, 8, 6}},
    {"0000011012211221", {0, 6, 10}},  {"0022110211020022", {0, 8, 15}},  {"0110011020022222", {0, 5, 15}},
    {"0011012201220011", {0, 15, 10}}, {"0000200022112221", {0, 15, 8}},  {"0000000211221222", {0, 8, 15}},
    {"0222002200120011", {0, 15, 3}},  {"0011001200220222", {0, 3, 15}},  {"0120012001200120", {0, 5, 10}},
    {"0000111122220000", {0, 6, 10}},  {"0120120120120120", {0, 10, 8}},  {"0120201212010120", {0, 8, 9}},
    {"0011220011220011", {0, 15, 10}}, {"0011112222000011", {0, 15, 6}},  {"0101010122222222", {0, 3, 15}},
    {"0000000021212121", {0, 15, 8}},  {"0022112200221122", {0, 5, 15}},  {"0022001100220011", {0, 15, 3}},
    {"0220122102201221", {0, 15, 6}},  {"0101222222220101", {0, 15, 6}},  {"0000212121212121", {0, 15, 8}},
    {"0101010101012222", {0, 3, 15}},  {"0222011102220111", {0, 15, 3}},  {"0002111200021112", {0, 5, 15}},
    {"0000211221122112", {0, 5, 15}},  {"0222011101110222", {0, 5, 15}},  {"0002111211120002", {0, 8, 15}},
    {"0110011001102222", {0, 5, 15}},  {"0000000021122112", {0, 10, 15}}, {"0110011022222222", {0, 5, 15}},
    {"0022001100110022", {0, 10, 15}}, {"0022112211220022", {0, 8, 15}},  {"0000000000002112", {0, 13, 15}},
    {"0002000100020001", {0, 15, 3}},  {"0222122202221222", {0, 12, 15}}, {"0101222222222222", {0, 3, 15}},
    {"0111201122012220", {0, 3, 8}},
}};

// A reader and a writer with the same call, so that one function describes the order of the fields to both. The call
// moves `count` bits of `field`, from bit `first` up.

struct FieldReader {
    BitReader bits;

    void operator()(uint& field, uint count, uint first = 0) { field |= bits.read(count) << first; }
};

struct FieldWriter {
    PackedBlock block{};
    uint position = 0;

    void operator()(uint field, uint count, uint first = 0) {
        const uint shifted = (field >> first & ((1u << count) - 1)) << position % 8;
        if (count > 0) block[position / 8] |= std::uint8_t(shifted);
        if (shifted > 0xff) block[position / 8 + 1] |= std::uint8_t(shifted >> 8);
        position += count;
    }
};

template <class Stream>
void transfer_endpoints(Stream& stream, const Mode& mode, std::span<Endpoints> subsets) {
    const uint above_p_bit = mode.p_bits == PBits::none ? 0 : 1;
    for (int channel = 0; channel < 4; ++channel) {
        for (Endpoints& ends : subsets) {
            for (uvec4& end : ends) stream(end[channel], channel < 3 ? mode.color_bits : mode.alpha_bits, above_p_bit);
        }
    }
    if (mode.p_bits == PBits::none) return;
    for (auto& [low, high] : subsets) {
        stream(low.r, 1);
        if (mode.p_bits == PBits::per_endpoint) stream(high.r, 1);
        high = high | ((mode.p_bits == PBits::per_endpoint ? high.r : low.r) & 1);
        low = low | (low.r & 1);
    }
}

template <class Stream>
void transfer_fields(Stream& stream, Fields& fields) {
    Layout& layout = fields.layout;
    const Mode& mode = modes[layout.mode];
    uint marker = 1u << layout.mode;
    stream(marker, layout.mode + 1);
    stream(layout.partition, mode.partition_bits);
    if (mode.second_index_bits > 0) {
        stream(layout.rotation, 2);
        if (mode.second_index_bits != mode.index_bits) stream(layout.index_selection, 1);
    }
    transfer_endpoints(stream, mode, std::span(fields.endpoints).first(mode.subsets));

    const Partition& partition = partition_of(mode.subsets, layout.partition);
    for (uint set = 0; set < (mode.second_index_bits > 0 ? 2 : 1); ++set) {
        const uint bits = set == 0 ? mode.index_bits : mode.second_index_bits;
        for (uint texel = 0; texel < block_texels; ++texel) {
            const bool is_anchor = texel == partition.anchors[partition.subset_of(texel)];
            stream(fields.indices[set][texel], is_anchor ? bits - 1 : bits);
        }
    }
}

}  // namespace

const Partition& partition_of(uint subsets, uint number) {
    return subsets == 1 ? whole_block : subsets == 2 ? two_subsets[number] : three_subsets[number];
}

PackedBlock pack(Fields fields) {
    FieldWriter writer;
    transfer_fields(writer, fields);
    return writer.block;
}

TexelBlock decode(const PackedBlock& block) {
    TexelBlock texels{};
    if (block[0] == 0) return texels;
    Fields fields{{.mode = uint(std::countr_zero(block[0]))}};
    FieldReader reader{BitReader(block)};
    transfer_fields(reader, fields);

    const Layout& layout = fields.layout;
    const Mode& mode = modes[layout.mode];
    for (Endpoints& ends : std::span(fields.endpoints).first(mode.subsets)) {
        for (uvec4& end : ends) {
            if (mode.alpha_bits == 0) end.a = 255;
            end = widen_to_byte(end, mode.precision());
        }
    }
    const Partition& partition = partition_of(mode.subsets, layout.partition);
    for (uint texel = 0; texel < block_texels; ++texel) {
        const auto color_in = [&](uint plane) {
            return interpolate(fields.endpoints[partition.subset_of(texel)],
                               fields.indices[layout.index_set(plane)][texel], layout.index_bits(plane));
        };
        texels[texel] = layout.rotated(uvec4(uvec3(color_in(0)), color_in(1).a));
    }
    return texels;
}

}  // namespace oriel::bc7
