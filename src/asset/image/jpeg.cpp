// Each of libjpeg's headers needs those before it: jerror.h numbers its messages by the version in jpeglib.h.
// clang-format off
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>
#include <memory>

#include "asset/image/codecs.h"
#include "asset/input_limits.h"
#include "base/error.h"

namespace oriel {
namespace {

[[noreturn]] void on_jpeg_error(j_common_ptr decoder) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    decoder->err->format_message(decoder, message.data());
    fail("is a damaged or unsupported JPEG image: {}", message.data());
}

/// Left alone, libjpeg fills the rest of a truncated image with grey. Its other warnings are common and harmless.
void on_message(j_common_ptr decoder, int level) {
    const int code = decoder->err->msg_code;
    if (level < 0 && (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER)) on_jpeg_error(decoder);
}

void on_progress(j_common_ptr decoder) {
    if (reinterpret_cast<j_decompress_ptr>(decoder)->input_scan_number > limits::jpeg_scans) {
        fail("has more than the limit of {} JPEG scans", limits::jpeg_scans);
    }
}

/// Finds a file that breaks off, without the memory of its pixels. Leaves `decoder` as it was: just past the header.
void check_whole(jpeg_decompress_struct& decoder, ByteSpan bytes) {
    // The marker that ends an image cannot occur in coded data.
    if (text_of({decoder.src->next_input_byte, decoder.src->bytes_in_buffer}).rfind("\xff\xd9") ==
        std::string_view::npos) {
        fail("is a truncated JPEG image");
    }
    // Several scans need all their coefficients in memory at any scale, so a trial would save nothing.
    if (jpeg_has_multiple_scans(&decoder)) return;
    decoder.scale_denom = DCTSIZE * decoder.scale_num;
    jpeg_start_decompress(&decoder);
    Bytes row(std::size_t{decoder.output_width} * decoder.output_components);
    for (JSAMPROW destination = row.data(); decoder.output_scanline < decoder.output_height;) {
        jpeg_read_scanlines(&decoder, &destination, 1);
    }
    jpeg_abort_decompress(&decoder);
    jpeg_mem_src(&decoder, bytes.data(), bytes.size());
    jpeg_read_header(&decoder, TRUE);
}

/// Calls `read` with a decoder that has read the header, and with the image's size.
template <class Read>
auto after_header(ByteSpan bytes, const Read& read) {
    jpeg_error_mgr errors{};
    jpeg_progress_mgr progress{.progress_monitor = on_progress};
    jpeg_decompress_struct decoder{.err = jpeg_std_error(&errors)};
    errors.error_exit = on_jpeg_error;
    errors.emit_message = on_message;
    jpeg_create_decompress(&decoder);
    const std::unique_ptr<jpeg_decompress_struct, void (*)(j_decompress_ptr)> owner(&decoder, jpeg_destroy_decompress);
    decoder.progress = &progress;

    jpeg_mem_src(&decoder, bytes.data(), bytes.size());
    jpeg_read_header(&decoder, TRUE);
    return read(decoder, checked_image_size(decoder.image_width, decoder.image_height, limits::image_side));
}

ImageData read_rows(jpeg_decompress_struct& decoder, uvec2 size, ByteSpan bytes) {
    ImageData image = make_image(size, PixelFormat::rgba8, {});
    if (decoder.num_components == 4) fail("is a CMYK JPEG image; save it as RGB");
    const std::size_t row_bytes = std::size_t{image.size.x} * 4;
    if (row_bytes * image.size.y > limits::unproven_image_bytes) check_whole(decoder, bytes);
    decoder.out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(&decoder);

    // Memory is touched only as rows arrive.
    image.bytes().reserve(row_bytes * image.size.y);
    for (std::size_t row = 0; row < image.size.y; ++row) {
        image.bytes().resize((row + 1) * row_bytes);
        JSAMPROW destination = &image.bytes()[row * row_bytes];
        jpeg_read_scanlines(&decoder, &destination, 1);
    }
    return image;
}

}  // namespace

uvec2 jpeg_size(ByteSpan bytes) {
    return after_header(bytes, [](jpeg_decompress_struct&, uvec2 size) { return size; });
}

ImageData decode_jpeg(ByteSpan bytes) {
    return after_header(bytes,
                        [&](jpeg_decompress_struct& decoder, uvec2 size) { return read_rows(decoder, size, bytes); });
}

}  // namespace oriel
