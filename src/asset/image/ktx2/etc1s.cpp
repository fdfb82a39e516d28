#include "asset/image/ktx2/etc1s.h"

namespace oriel::etc1s {
namespace {

constexpr uint shortest_run = 3;

Palette make_palette(const uvec3& base, uint intensity) {
    constexpr std::array<std::pair<int, int>, 8> modifiers = {
        {{2, 8}, {5, 17}, {9, 29}, {13, 42}, {18, 60}, {24, 80}, {33, 106}, {47, 183}}};
    const auto shifted = [&](int modifier) {
        return Rgba8(glm::clamp(ivec3(widen_to_byte(base, uvec3(5))) + modifier, 0, 255), 255);
    };
    const auto [small, large] = modifiers[intensity];
    return {shifted(-large), shifted(-small), shifted(small), shifted(large)};
}

/// Reads a number in chunks from the lowest up. After each chunk, one bit says whether another follows.
std::uint64_t read_chunked(BitReader& reader, uint chunk_bits) {
    std::uint64_t value = 0;
    for (uint shift = 0; shift < 32; shift += chunk_bits) {
        value |= std::uint64_t{reader.read(chunk_bits)} << shift;
        if (reader.read(1) == 0) return value;
    }
    fail("the length of a run has more than 32 bits");
}

/// Recently used selectors. New ones enter the back half in turn, and each use moves one halfway to the front.
class SelectorHistory {
public:
    explicit SelectorHistory(uint size) : entries_(size), next_(size / 2) {}

    void add(uint selector) {
        if (entries_.empty()) return;
        entries_[next_++] = selector;
        if (next_ == entries_.size()) next_ /= 2;
    }

    uint use(uint place) {
        if (place >= entries_.size()) fail("it uses entry {} of a history of {} selectors", place, entries_.size());
        std::swap(entries_[place], entries_[place / 2]);
        return entries_[place / 2];
    }

private:
    std::vector<uint> entries_;
    std::size_t next_;
};

class SliceReader {
public:
    SliceReader(ByteSpan bytes, uvec2 size, const SliceCodes& codes, const Codebooks& codebooks)
        : reader_(bytes),
          size_(size),
          codes_(codes),
          endpoint_count_(uint(codebooks.endpoints.size())),
          selector_count_(uint(codebooks.selectors.size())),
          history_(codes.history_size),
          row_predictions_(divide_up(size.x, 2u)) {}

    std::vector<Block> read() && {
        for (uint y = 0; y < size_.y; ++y) {
            for (uint x = 0; x < size_.x; ++x) {
                const uint endpoint = read_endpoint(x, y), selector = read_selector();
                if (endpoint >= endpoint_count_) fail("it uses endpoint {} of {}", endpoint, endpoint_count_);
                if (selector >= selector_count_) fail("it uses selector {} of {}", selector, selector_count_);
                blocks_.push_back({std::uint16_t(endpoint), std::uint16_t(selector)});
            }
        }
        return std::move(blocks_);
    }

private:
    /// Where a block's endpoint comes from.
    enum class Prediction { left, above, above_left, delta };

    /// One symbol holds the predictions of a square of four blocks.
    uint read_predictions() {
        constexpr uint repeat_symbol = 256;
        if (prediction_repeats_ == 0) {
            const uint symbol = codes_.predictions.decode(reader_);
            if (symbol != repeat_symbol) return last_predictions_ = symbol;
            prediction_repeats_ = read_chunked(reader_, 4) + shortest_run;
        }
        --prediction_repeats_;
        return last_predictions_;
    }

    uint read_endpoint(uint x, uint y) {
        uint& predictions = row_predictions_[x / 2];
        if (x % 2 == 0 && y % 2 == 0) predictions = read_predictions();
        const auto prediction = Prediction(predictions >> (y % 2 * 4 + x % 2 * 2) & 3);
        if (prediction == Prediction::delta) {
            const uint sum = (blocks_.empty() ? 0 : blocks_.back().endpoint) + codes_.endpoint_deltas.decode(reader_);
            return sum < endpoint_count_ ? sum : sum - endpoint_count_;
        }
        const uvec2 back(prediction != Prediction::above, prediction != Prediction::left);
        if (back.x > x || back.y > y) fail("a block at the edge copies one outside the image");
        return blocks_[std::size_t{y - back.y} * size_.x + x - back.x].endpoint;
    }

    /// The symbols are the selectors, then the places in the history, and last a run of the history's front.
    uint read_selector() {
        constexpr uint long_run_symbol = 63;
        if (selector_repeats_ == 0) {
            const uint symbol = codes_.selectors.decode(reader_);
            if (symbol < selector_count_) {
                history_.add(symbol);
                return symbol;
            }
            if (symbol != selector_count_ + codes_.history_size) return history_.use(symbol - selector_count_);
            const uint run = codes_.selector_runs.decode(reader_);
            selector_repeats_ = (run == long_run_symbol ? read_chunked(reader_, 7) : run) + shortest_run;
        }
        --selector_repeats_;
        return history_.use(0);
    }

    BitReader reader_;
    uvec2 size_;
    const SliceCodes& codes_;
    uint endpoint_count_;
    uint selector_count_;
    SelectorHistory history_;
    std::vector<uint> row_predictions_;  // for each square of the current two rows
    uint last_predictions_ = 0;
    std::uint64_t prediction_repeats_ = 0;
    std::uint64_t selector_repeats_ = 0;
    std::vector<Block> blocks_;
};

}  // namespace

TexelBlock Codebooks::texels_of(Block block) const {
    TexelBlock texels;
    for (uint texel = 0; texel < block_texels; ++texel) {
        texels[texel] = endpoints[block.endpoint][selectors[block.selector] >> texel * 2 & 3];
    }
    return texels;
}

std::vector<Palette> read_endpoints(ByteSpan bytes, uint count) {
    BitReader reader(bytes);
    // Each entry is a difference from the one before. A channel's code depends on whether it was low, middling or high.
    const std::array color_codes = {HuffmanCode::read(reader), HuffmanCode::read(reader), HuffmanCode::read(reader)};
    const HuffmanCode intensity_code = HuffmanCode::read(reader);
    const bool is_grey = reader.read(1) != 0;
    std::vector<Palette> endpoints(count);
    uvec3 base(16);
    uint intensity = 0;
    for (Palette& palette : endpoints) {
        intensity = (intensity + intensity_code.decode(reader)) % 8;
        for (int channel = 0; channel < (is_grey ? 1 : 3); ++channel) {
            uint& value = base[channel];
            value = (value + color_codes[value <= 9 ? 0 : value <= 21 ? 1 : 2].decode(reader)) % 32;
        }
        palette = make_palette(is_grey ? uvec3(base.r) : base, intensity);
    }
    return endpoints;
}

std::vector<uint> read_selectors(ByteSpan bytes, uint count) {
    BitReader reader(bytes);
    if (reader.read(2) != 0) fail("its reserved bits are set");
    std::vector<uint> selectors(count);
    const bool is_raw = reader.read(1) != 0;
    if (is_raw || count == 0) {
        for (uint& selector : selectors) selector = reader.read(32);
        return selectors;
    }
    const HuffmanCode row_changes = HuffmanCode::read(reader);
    selectors[0] = reader.read(32);
    for (uint i = 1; i < count; ++i) {
        selectors[i] = selectors[i - 1];
        for (uint row = 0; row < block_side; ++row) selectors[i] ^= (row_changes.decode(reader) & 0xff) << row * 8;
    }
    return selectors;
}

SliceCodes read_slice_codes(ByteSpan bytes) {
    BitReader reader(bytes);
    return {HuffmanCode::read(reader), HuffmanCode::read(reader), HuffmanCode::read(reader), HuffmanCode::read(reader),
            reader.read(13)};
}

std::vector<Block> read_slice(ByteSpan bytes, uvec2 size, const SliceCodes& codes, const Codebooks& codebooks) {
    return SliceReader(bytes, size, codes, codebooks).read();
}

}  // namespace oriel::etc1s
