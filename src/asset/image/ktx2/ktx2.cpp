#include "asset/image/ktx2/ktx2.h"

#include <zstd.h>

#include <memory>

#include "asset/image/blocks/bc7_encoder.h"
#include "asset/image/blocks/block_image.h"
#include "asset/image/ktx2/container.h"
#include "asset/image/ktx2/etc1s.h"
#include "asset/image/ktx2/uastc.h"

namespace oriel {
namespace {

using ktx2::Encoding;
using ktx2::reading;

/// Returns at most a little more than `expected` bytes. Memory is taken only as data arrives, so a header that
/// promises much costs nothing.
Bytes inflate_zstandard(ByteSpan packed, std::size_t expected) {
    const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_inBuffer input{packed.data(), packed.size(), 0};
    Bytes bytes;
    for (std::size_t wanted = 1; (wanted > 0 || input.pos < input.size) && bytes.size() <= expected;) {
        const std::size_t before = bytes.size();
        bytes.resize(before + ZSTD_DStreamOutSize());
        ZSTD_outBuffer output{bytes.data(), bytes.size(), before};
        wanted = ZSTD_decompressStream(context.get(), &output, &input);
        if (ZSTD_isError(wanted)) fail("Zstandard reports: {}", ZSTD_getErrorName(wanted));
        if (wanted > 0 && input.pos == input.size && output.pos < output.size) fail("its data ends too early");
        bytes.resize(output.pos);
    }
    return bytes;
}

/// The blocks of one level of a file at a time.
class LevelDecoder {
public:
    explicit LevelDecoder(const ktx2::Container& file) : file_(file) {
        if (file.encoding != Encoding::etc1s) return;
        const ktx2::BasisLz& data = file.basis_lz;
        codebooks_ = {
            reading("its endpoints", [&] { return etc1s::read_endpoints(data.endpoints, data.endpoint_count); }),
            reading("its selectors", [&] { return etc1s::read_selectors(data.selectors, data.selector_count); })};
        slice_codes_ = reading("its Huffman tables", [&] { return etc1s::read_slice_codes(data.tables); });
    }

    /// Undoes the supercompression of a level. The calls below then give its blocks, and cannot fail.
    void open(uint level) {
        reading(fmt::format("level {}", level), [&] { slice_codes_ ? open_etc1s(level) : open_uastc(level); });
    }

    TexelBlock texels(std::size_t index) const {
        TexelBlock texels = slice_codes_ ? etc1s_texels(index) : uastc::decode(packed_block_at(uastc_, index));
        if (!file_.has_green_in_alpha) return texels;
        for (Rgba8& texel : texels) texel = {texel.r, texel.a, 0, 255};
        return texels;
    }

    PackedBlock bc7_block(std::size_t index) const {
        if (slice_codes_ || file_.has_green_in_alpha) return bc7::encode(texels(index));
        return uastc::transcode(packed_block_at(uastc_, index));
    }

private:
    void open_etc1s(uint level) {
        const auto read = [&](ByteSpan slice) {
            return etc1s::read_slice(slice, size_in_blocks(mip_size(file_.size, level)), *slice_codes_, codebooks_);
        };
        const ktx2::Slices& slices = file_.basis_lz.slices[level];
        colors_ = read(slices.color);
        alphas_ = slices.alpha.empty() ? std::vector<etc1s::Block>() : read(slices.alpha);
    }

    void open_uastc(uint level) {
        const uvec2 size = mip_size(file_.size, level);
        const std::size_t expected = block_count(size) * sizeof(PackedBlock);
        const ByteSpan stored = file_.levels[level];
        uastc_ = file_.encoding == Encoding::uastc ? Bytes(stored.begin(), stored.end())
                                                   : inflate_zstandard(stored, expected);
        if (uastc_.size() != expected) {
            fail("{}x{} pixels need {} bytes, but it has {}", size.x, size.y, expected,
                 uastc_.size() < expected ? std::to_string(uastc_.size()) : "more");
        }
    }

    /// The slice of alpha is a grey image.
    TexelBlock etc1s_texels(std::size_t index) const {
        TexelBlock texels = codebooks_.texels_of(colors_[index]);
        if (alphas_.empty()) return texels;
        const TexelBlock greys = codebooks_.texels_of(alphas_[index]);
        for (uint texel = 0; texel < block_texels; ++texel) texels[texel].a = greys[texel].g;
        return texels;
    }

    const ktx2::Container& file_;
    etc1s::Codebooks codebooks_;
    std::optional<etc1s::SliceCodes> slice_codes_;  // set if the file is ETC1S
    std::vector<etc1s::Block> colors_;
    std::vector<etc1s::Block> alphas_;
    Bytes uastc_;
};

}  // namespace

uvec2 ktx2_size(ByteSpan bytes) {
    return ktx2::read_container(bytes).size;
}

ImageData decode_ktx2(ByteSpan bytes) {
    const ktx2::Container file = ktx2::read_container(bytes);
    LevelDecoder decoder(file);
    decoder.open(0);
    return make_image(file.size, PixelFormat::rgba8,
                      assemble_rgba8(file.size, [&](std::size_t index) { return decoder.texels(index); }));
}

TextureData make_ktx2_texture(ByteSpan bytes, bool srgb, AlphaUse alpha) {
    const ktx2::Container file = ktx2::read_container(bytes);
    if (file.levels.size() < mip_count(file.size) || alpha != AlphaUse{}) {
        return {compress(make_texture(decode_ktx2(bytes), srgb, alpha), alpha.cutoff)};
    }
    LevelDecoder decoder(file);
    TextureData texture{{file.size, bc7_format(srgb)}};
    for (uint level = 0; level < file.levels.size(); ++level) {
        decoder.open(level);
        texture.levels.push_back(
            assemble_bc7(mip_size(file.size, level), [&](std::size_t index) { return decoder.bc7_block(index); }));
    }
    return texture;
}

}  // namespace oriel
