#pragma once

#include <array>

#include "asset/image/blocks/bit_reader.h"

namespace oriel {

/// A canonical Huffman code, as in Deflate: the lengths of the symbols' codes decide the codes.
class HuffmanCode {
public:
    /// Reads a code in the form that BasisLZ stores: its lengths, in runs that another Huffman code compresses.
    static HuffmanCode read(BitReader& reader);

    /// Reads one symbol. Throws if the bits are not the code of any.
    uint decode(BitReader& reader) const;

private:
    static constexpr uint max_length = 16;

    /// A length of 0 marks a symbol that is not used.
    explicit HuffmanCode(ByteSpan lengths);

    std::array<uint, max_length + 1> counts_{};  // of the codes of each length
    std::vector<std::uint16_t> symbols_;         // in the order of their codes
};

}  // namespace oriel
