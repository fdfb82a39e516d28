#include <libdeflate.h>
#include <png.h>

#include <algorithm>
#include <cstring>
#include <memory>

#include "asset/image/codecs.h"
#include "asset/image/image_io.h"
#include "asset/input_limits.h"
#include "base/error.h"

namespace oriel {
namespace {

constexpr std::size_t deflate_expansion = 1032;
/// A file that asks for no more than this many times its size need not show that it holds all its rows.
constexpr std::size_t unproven_expansion = 16;

// libpng's handler must not return. It holds nothing that unwinding would leak, so this one throws.
[[noreturn]] void on_png_error(png_structp, png_const_charp message) {
    fail("is a damaged PNG image: {}", message);
}

void on_warning(png_structp, png_const_charp) {}

void on_read(png_structp png, png_bytep destination, std::size_t count) {
    ByteSpan& rest = *static_cast<ByteSpan*>(png_get_io_ptr(png));
    if (count > rest.size()) png_error(png, "the data is truncated");
    std::memcpy(destination, rest.data(), count);
    rest = rest.subspan(count);
}

void on_write(png_structp png, png_bytep source, std::size_t count) {
    Bytes& bytes = *static_cast<Bytes*>(png_get_io_ptr(png));
    bytes.insert(bytes.end(), source, source + count);
}

/// Finds a truncated file by its chunks' lengths, without inflating anything.
void check_chunks(ByteSpan bytes) {
    constexpr std::size_t signature_bytes = 8, framing_bytes = 12;
    for (std::size_t offset = signature_bytes; offset + framing_bytes <= bytes.size();) {
        if (text_of(bytes.subspan(offset + 4, 4)) == "IEND") return;
        offset += framing_bytes + png_get_uint_32(&bytes[offset]);
    }
    fail("is a truncated PNG image");
}

class Decoder {
public:
    explicit Decoder(ByteSpan bytes) : rest_(bytes) {
        png_set_read_fn(png_, &rest_, on_read);
        png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // skips profiles, gamma and text
    }
    ~Decoder() { png_destroy_read_struct(&png_, &info_, nullptr); }
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;

    uvec2 read_header(uint max_side) {
        const std::size_t file_bytes = rest_.size();
        png_read_info(png_, info_);
        size_ = checked_image_size(png_get_image_width(png_, info_), png_get_image_height(png_, info_), max_side);
        if (png_get_rowbytes(png_, info_) * size_.y > file_bytes * deflate_expansion) {
            fail("promises {}x{} pixels, more than its {} bytes can hold", size_.x, size_.y, file_bytes);
        }
        return size_;
    }

    void convert_to_rgba() {
        png_set_expand(png_);
        png_set_scale_16(png_);
        png_set_gray_to_rgb(png_);
        png_set_add_alpha(png_, 0xffff, PNG_FILLER_AFTER);
    }

    void convert_to_grey() {
        png_set_expand_16(png_);
        png_set_strip_alpha(png_);
        png_set_rgb_to_gray(png_, PNG_ERROR_ACTION_NONE, -1, -1);
        png_set_swap(png_);
    }

    /// Into `pixels`, or nowhere if that is null.
    void read_rows(std::uint8_t* pixels) {
        const int passes = png_set_interlace_handling(png_);
        png_read_update_info(png_, info_);
        for (std::size_t row = 0; row < std::size_t{size_.y} * passes; ++row) {
            png_read_row(png_, pixels ? pixels + row % size_.y * png_get_rowbytes(png_, info_) : nullptr, nullptr);
        }
    }

private:
    ByteSpan rest_;
    png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, nullptr, on_png_error, on_warning);
    png_infop info_ = png_create_info_struct(png_);
    uvec2 size_{0};
};

ImageData decode(ByteSpan bytes, uint max_side, PixelFormat format, void (Decoder::*convert)()) {
    check_chunks(bytes);
    Decoder decoder(bytes);
    const uvec2 size = decoder.read_header(max_side);
    const std::size_t image_bytes = image_byte_count(size, format);
    if (image_bytes > limits::unproven_image_bytes && image_bytes > bytes.size() * unproven_expansion) {
        Decoder trial(bytes);
        trial.read_header(max_side);
        trial.read_rows(nullptr);
    }
    ImageData image = make_blank_image(size, format);
    (decoder.*convert)();
    decoder.read_rows(image.bytes().data());
    return image;
}

}  // namespace

uvec2 png_size(ByteSpan bytes) {
    return Decoder(bytes).read_header(limits::image_side);
}

ImageData decode_png(ByteSpan bytes) {
    return decode(bytes, limits::image_side, PixelFormat::rgba8, &Decoder::convert_to_rgba);
}

ImageData decode_grey_png(ByteSpan bytes, uint max_side) {
    return decode(bytes, max_side, PixelFormat::r16, &Decoder::convert_to_grey);
}

namespace {

/// Returns the rows as PNG compresses them: each begins with the number of its filter, and holds the differences from
/// the row above. Samples of 16 bits have their high byte first.
Bytes filtered_rows(const ImageData& image, std::size_t kept_bytes) {
    const std::size_t pixel_bytes = image.bytes().size() / image.size.x / image.size.y;
    const std::size_t row_bytes = kept_bytes * image.size.x;
    const std::size_t swap = image.format == PixelFormat::r16 ? 1 : 0;
    Bytes rows((row_bytes + 1) * image.size.y);
    std::vector<std::uint8_t> above(row_bytes);
    const std::uint8_t* source = image.bytes().data();
    for (auto* target = rows.data(); target != rows.data() + rows.size();) {
        *target++ = PNG_FILTER_VALUE_UP;
        for (std::uint8_t* last = above.data(); last != above.data() + row_bytes; source += pixel_bytes) {
            for (std::size_t byte = 0; byte < kept_bytes; ++byte) {
                const std::uint8_t value = source[byte ^ swap];
                *target++ = std::uint8_t(value - std::exchange(*last++, value));
            }
        }
    }
    return rows;
}

/// libdeflate is several times as fast as the zlib that libpng would use.
Bytes deflated(const Bytes& rows) {
    constexpr int quick_compression = 1;
    const std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)> compressor(
        libdeflate_alloc_compressor(quick_compression), libdeflate_free_compressor);
    if (!compressor) throw std::bad_alloc();
    Bytes packed(libdeflate_zlib_compress_bound(compressor.get(), rows.size()));
    packed.resize(libdeflate_zlib_compress(compressor.get(), rows.data(), rows.size(), packed.data(), packed.size()));
    return packed;
}

}  // namespace

Bytes encode_png(const ImageData& image, bool keeps_alpha) {
    const int sample_bytes = image.format == PixelFormat::r16 ? 2 : 1;
    const bool is_grey = image.format == PixelFormat::r8 || image.format == PixelFormat::r16;
    if (!is_grey && !image.is_rgba8())
        fail("only an image of 8-bit RGBA, or of 8-bit or 16-bit grey, can be written as PNG");
    struct Handles {
        png_structp png = nullptr;
        png_infop info = png_create_info_struct(png);
    };
    Handles handles{png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, on_png_error, on_warning)};
    const auto destroy = [](Handles* own) { png_destroy_write_struct(&own->png, &own->info); };
    const std::unique_ptr<Handles, decltype(destroy)> owner(&handles);
    const auto [png, info] = handles;

    bool opaque = !keeps_alpha && !is_grey;
    for (std::size_t i = 3; i < image.bytes().size(); i += 4) opaque &= image.bytes()[i] == 255;
    Bytes bytes;
    png_set_write_fn(png, &bytes, on_write, [](png_structp) {});
    png_set_IHDR(png, info, image.size.x, image.size.y, 8 * sample_bytes,
                 is_grey  ? PNG_COLOR_TYPE_GRAY
                 : opaque ? PNG_COLOR_TYPE_RGB
                          : PNG_COLOR_TYPE_RGB_ALPHA,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (!is_grey) png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_write_info(png, info);
    const Bytes packed = deflated(filtered_rows(image, is_grey ? sample_bytes : opaque ? 3 : 4));
    // A reader may refuse a chunk of more than some megabytes.
    constexpr std::size_t most_chunk_bytes = 1 << 20;
    for (std::size_t first = 0; first < packed.size(); first += most_chunk_bytes) {
        png_write_chunk(png, png_const_bytep("IDAT"), &packed[first],
                        std::min(most_chunk_bytes, packed.size() - first));
    }
    png_write_chunk(png, png_const_bytep("IEND"), nullptr, 0);
    return bytes;
}

}  // namespace oriel
