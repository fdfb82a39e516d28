#include "asset/image/ktx2/huffman.h"

namespace oriel {
namespace {

/// The symbols from 17 up, in the code of the lengths, stand for runs.
struct LengthRun {
    uint count_bits;
    uint least_count;
    bool repeats_last;  // else the lengths are 0
};
constexpr std::array<LengthRun, 4> length_runs = {{{3, 3, false}, {7, 11, false}, {2, 3, true}, {7, 7, true}}};

Bytes read_lengths_of_length_code(BitReader& reader) {
    constexpr std::array order = {17, 18, 19, 20, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15, 16};
    const uint count = reader.read(5);
    if (count > order.size()) fail("a Huffman table has {} kinds of length, but only {} exist", count, order.size());
    Bytes lengths(order.size());
    for (uint i = 0; i < count; ++i) lengths[order[i]] = std::uint8_t(reader.read(3));
    return lengths;
}

}  // namespace

HuffmanCode::HuffmanCode(ByteSpan lengths) {
    uint unused_codes = 1;
    for (uint length = 1; length <= max_length; ++length) {
        for (std::size_t symbol = 0; symbol < lengths.size(); ++symbol) {
            if (lengths[symbol] != length) continue;
            symbols_.push_back(std::uint16_t(symbol));
            ++counts_[length];
        }
        if (counts_[length] > unused_codes * 2) fail("a Huffman table has too many codes of {} bits", length);
        unused_codes = unused_codes * 2 - counts_[length];
    }
}

HuffmanCode HuffmanCode::read(BitReader& reader) {
    const uint symbol_count = reader.read(14);
    Bytes lengths;
    if (symbol_count == 0) return HuffmanCode(lengths);
    const HuffmanCode length_code(read_lengths_of_length_code(reader));
    while (lengths.size() < symbol_count) {
        const uint symbol = length_code.decode(reader);
        if (symbol <= max_length) {
            lengths.push_back(std::uint8_t(symbol));
            continue;
        }
        const LengthRun& run = length_runs[symbol - max_length - 1];
        if (run.repeats_last && lengths.empty()) fail("a Huffman table starts with a repeat");
        const std::uint8_t length = run.repeats_last ? lengths.back() : 0;
        lengths.insert(lengths.end(), reader.read(run.count_bits) + run.least_count, length);
    }
    if (lengths.size() > symbol_count) fail("a Huffman table has more lengths than symbols");
    return HuffmanCode(lengths);
}

uint HuffmanCode::decode(BitReader& reader) const {
    // The codes of one length are consecutive numbers. `rank` is how far the bits so far lie past the first of them.
    uint rank = 0, shorter_codes = 0;
    for (uint length = 1; length <= max_length; ++length) {
        rank = rank * 2 + reader.read(1);
        if (rank < counts_[length]) return symbols_[shorter_codes + rank];
        rank -= counts_[length];
        shorter_codes += counts_[length];
    }
    fail("it has a code that its Huffman table lacks");
}

}  // namespace oriel
