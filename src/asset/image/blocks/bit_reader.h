#pragma once

#include "base/error.h"
#include "base/file.h"
#include "base/math.h"

namespace oriel {

/// Reads fields of bits, starting with the lowest bit of the first byte.
class BitReader {
public:
    explicit BitReader(ByteSpan bytes) : rest_(bytes) {}

    /// Reads a number of up to 32 bits. Throws if the bytes have run out.
    uint read(uint count) {
        for (; buffered_ < count; buffered_ += 8) {
            if (rest_.empty()) fail("its data ends too early");
            buffer_ |= std::uint64_t{rest_.front()} << buffered_;
            rest_ = rest_.subspan(1);
        }
        const auto value = uint(buffer_ & ((std::uint64_t{1} << count) - 1));
        buffer_ >>= count;
        buffered_ -= count;
        return value;
    }

private:
    ByteSpan rest_;
    std::uint64_t buffer_ = 0;
    uint buffered_ = 0;
};

}  // namespace oriel
