#include "asset/image/tiff.h"

#include <tiffio.h>
#include <unistd.h>

#include <charconv>
#include <cmath>
#include <cstring>

#include "asset/image/codecs.h"
#include "base/error.h"

namespace oriel {
namespace {

using Tiff = std::unique_ptr<TIFF, void (*)(TIFF*)>;
using SampleReader = float (*)(const std::uint8_t*);

// GeoTIFF's and GDAL's tags.
constexpr uint pixel_scale_tag = 33550, geo_keys_tag = 34735, no_data_tag = 42113;

Tiff open_tiff(const InputFile& file) {
    constexpr tmsize_t largest_allocation = tmsize_t{3} << 30;
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(TIFFOpenOptionsAlloc(),
                                                                               TIFFOpenOptionsFree);
    const auto stay_quiet = [](TIFF*, void*, const char*, const char*, va_list) { return 1; };
    TIFFOpenOptionsSetErrorHandlerExtR(options.get(), stay_quiet, nullptr);
    TIFFOpenOptionsSetWarningHandlerExtR(options.get(), stay_quiet, nullptr);
    TIFFOpenOptionsSetMaxSingleMemAlloc(options.get(), largest_allocation);
    lseek(file.descriptor(), 0, SEEK_SET);
    Tiff tiff(TIFFFdOpenExt(file.descriptor(), "", "rm", options.get()), TIFFCleanup);  // which leaves the file open
    if (!tiff) fail("is not a TIFF image, or a damaged one");
    return tiff;
}

template <class Number>
Number tag_of(const Tiff& tiff, uint tag) {
    Number value = 0;
    TIFFGetFieldDefaulted(tiff.get(), tag, &value);
    return value;
}

template <class Stored>
float read_sample(const std::uint8_t* bytes) {
    Stored value{};
    std::memcpy(&value, bytes, sizeof value);
    return float(value);
}

SampleReader reader_for(uint format, uint bits) {
    const bool is_signed = format == SAMPLEFORMAT_INT;
    if (format == SAMPLEFORMAT_IEEEFP && bits == 32) return read_sample<float>;
    if (format == SAMPLEFORMAT_IEEEFP && bits == 64) return read_sample<double>;
    if (is_signed || format == SAMPLEFORMAT_UINT) {
        if (bits == 8) return is_signed ? read_sample<std::int8_t> : read_sample<std::uint8_t>;
        if (bits == 16) return is_signed ? read_sample<std::int16_t> : read_sample<std::uint16_t>;
        if (bits == 32) return is_signed ? read_sample<std::int32_t> : read_sample<std::uint32_t>;
    }
    fail("has samples of {} bits; save it with integers of 8, 16 or 32, or floats of 32 or 64", bits);
}

std::optional<double> read_no_data(const Tiff& tiff) {
    const char* text = nullptr;
    uint length = 0;
    if (TIFFFieldPassCount(TIFFFieldWithTag(tiff.get(), no_data_tag))) {
        TIFFGetField(tiff.get(), no_data_tag, &length, &text);
    } else if (TIFFFieldDataType(TIFFFieldWithTag(tiff.get(), no_data_tag)) == TIFF_ASCII &&
               TIFFGetField(tiff.get(), no_data_tag, &text)) {
        length = uint(std::strlen(text));
    }
    double value = 0;
    const char* first = std::find_if(text, text + length, [](char letter) { return letter != ' ' && letter != '+'; });
    if (std::from_chars(first, text + length, value).ec != std::errc()) return {};
    return value;
}

/// Reads the strips or the tiles. Memory is touched only as they arrive.
void read_blocks(const Tiff& tiff, uint bits, SampleReader read, TiffContents& contents) {
    ImageData& image = contents.image;
    const bool is_tiled = TIFFIsTiled(tiff.get()) != 0;
    const uvec2 block = is_tiled
                            ? uvec2(tag_of<uint>(tiff, TIFFTAG_TILEWIDTH), tag_of<uint>(tiff, TIFFTAG_TILELENGTH))
                            : uvec2(image.size.x, std::min(tag_of<uint>(tiff, TIFFTAG_ROWSPERSTRIP), image.size.y));
    const bool is_planar = tag_of<std::uint16_t>(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
    const std::size_t stride = bits / 8 * (is_planar ? 1 : tag_of<std::uint16_t>(tiff, TIFFTAG_SAMPLESPERPIXEL));
    const double block_bytes = double(block.x) * block.y * double(stride);
    if (block_bytes == 0 || block_bytes > 0x1p32) fail("has blocks of {}x{} samples", block.x, block.y);
    const auto bytes = std::make_unique_for_overwrite<std::uint8_t[]>(std::size_t(block_bytes));
    image.bytes().reserve(image_byte_count(image.size, image.format));
    for (uvec2 corner(0); corner.y < image.size.y; corner.y += block.y) {
        for (corner.x = 0; corner.x < image.size.x; corner.x += block.x) {
            const uvec2 part = glm::min(block, image.size - corner);
            const uint index = is_tiled ? TIFFComputeTile(tiff.get(), corner.x, corner.y, 0, 0) : corner.y / block.y;
            const auto wanted = tmsize_t(std::size_t{block.x} * part.y * stride);
            const auto decode = is_tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip;
            // A sparse file leaves out the blocks that have no data.
            const bool is_absent = contents.is_georeferenced && TIFFGetStrileByteCount(tiff.get(), index) == 0;
            if (!is_absent && decode(tiff.get(), index, bytes.get(), wanted) != wanted) {
                fail("is a truncated or damaged TIFF image, at row {}", corner.y);
            }
            image.bytes().resize(image_byte_count({image.size.x, corner.y + part.y}, image.format));
            const std::span<float> values = image.pixels<float>();
            for (std::size_t y = 0; y < part.y; ++y) {
                for (std::size_t x = 0; x < part.x; ++x) {
                    values[(corner.y + y) * image.size.x + corner.x + x] =
                        is_absent ? std::nanf("") : read(&bytes[(y * block.x + x) * stride]);
                }
            }
        }
    }
}

}  // namespace

TiffContents read_tiff(const InputFile& file, uint max_side) {
    const Tiff tiff = open_tiff(file);
    const uint format = tag_of<std::uint16_t>(tiff, TIFFTAG_SAMPLEFORMAT);
    const uint bits = tag_of<std::uint16_t>(tiff, TIFFTAG_BITSPERSAMPLE);
    const uint colors = tag_of<std::uint16_t>(tiff, TIFFTAG_PHOTOMETRIC);
    if (colors > PHOTOMETRIC_RGB) fail("is a TIFF image of indexed or converted colours; save it as grey");
    if (!TIFFIsCODECConfigured(tag_of<std::uint16_t>(tiff, TIFFTAG_COMPRESSION))) {
        fail("has a compression that this build of libtiff lacks; save it with LZW or Deflate");
    }
    const uvec2 size =
        checked_image_size(tag_of<uint>(tiff, TIFFTAG_IMAGEWIDTH), tag_of<uint>(tiff, TIFFTAG_IMAGELENGTH), max_side);
    TiffContents contents{.image = make_image(size, PixelFormat::r32_float, {}),
                          .is_float = format == SAMPLEFORMAT_IEEEFP};
    const SampleReader read = reader_for(format, bits);
    if (format == SAMPLEFORMAT_UINT) contents.white = float(std::exp2(bits) - 1);
    for (int i = 0; i < TIFFGetTagListCount(tiff.get()); ++i) {
        const uint tag = TIFFGetTagListEntry(tiff.get(), i);
        contents.is_georeferenced |= tag == pixel_scale_tag || tag == geo_keys_tag;
        if (tag == no_data_tag) contents.no_data = read_no_data(tiff);
    }
    read_blocks(tiff, bits, read, contents);
    return contents;
}

}  // namespace oriel
