// Each of libjpeg's headers needs those before it: jerror.h numbers its messages by the version in jpeglib.h.
// clang-format off
#include <cstdio>
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include <array>
#include <memory>

#include "asset/image/codecs.h"
#include "asset/image/transfer_table.h"
#include "asset/input_limits.h"
#include "base/error.h"

namespace oriel {
namespace {

/// At this quality, with colour at full resolution, the loss is hard to see even at sharp edges.
constexpr int jpeg_quality = 95;

[[noreturn]] void on_jpeg_error(j_common_ptr codec) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    codec->err->format_message(codec, message.data());
    if (!codec->is_decompressor) fail("cannot be encoded as JPEG: {}", message.data());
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

/// Appends what an encoder writes to `bytes`. libjpeg's own destination in memory leaks if an error interrupts it.
struct GrowingDestination : jpeg_destination_mgr {
    Bytes bytes;

    static boolean grow(j_compress_ptr encoder) {
        auto& self = static_cast<GrowingDestination&>(*encoder->dest);
        const std::size_t full = self.bytes.size();
        self.bytes.resize(std::max<std::size_t>(full * 2, 4096));
        self.next_output_byte = &self.bytes[full];
        self.free_in_buffer = self.bytes.size() - full;
        return TRUE;
    }

    GrowingDestination()
        : jpeg_destination_mgr{.init_destination = [](j_compress_ptr encoder) { grow(encoder); },
                               .empty_output_buffer = grow,
                               .term_destination = [](j_compress_ptr) {}} {}
};

void lay_over_black(std::span<std::uint8_t> rgba) {
    const TransferTable& srgb = transfer_table(true);
    for (std::size_t i = 0; i < rgba.size(); i += 4) {
        if (rgba[i + 3] == 255) continue;
        for (std::uint8_t& value : rgba.subspan(i, 3))
            value = srgb.encode(srgb.decoded[value] * float(rgba[i + 3]) / 255);
    }
}

}  // namespace

Bytes encode_jpeg(uvec2 size, ByteSpan rgba) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct encoder{.err = jpeg_std_error(&errors)};
    errors.error_exit = on_jpeg_error;
    jpeg_create_compress(&encoder);
    const std::unique_ptr<jpeg_compress_struct, void (*)(j_compress_ptr)> owner(&encoder, jpeg_destroy_compress);
    GrowingDestination destination;
    encoder.dest = &destination;
    encoder.image_width = size.x;
    encoder.image_height = size.y;
    encoder.input_components = 4;
    encoder.in_color_space = JCS_EXT_RGBA;
    jpeg_set_defaults(&encoder);
    jpeg_set_quality(&encoder, jpeg_quality, TRUE);
    encoder.comp_info[0].h_samp_factor = encoder.comp_info[0].v_samp_factor = 1;

    jpeg_start_compress(&encoder, TRUE);
    Bytes row(std::size_t{size.x} * 4);
    for (JSAMPROW source = row.data(); encoder.next_scanline < size.y;) {
        std::ranges::copy(rgba.subspan(encoder.next_scanline * row.size(), row.size()), source);
        lay_over_black(row);
        jpeg_write_scanlines(&encoder, &source, 1);
    }
    jpeg_finish_compress(&encoder);
    destination.bytes.resize(destination.bytes.size() - destination.free_in_buffer);
    return std::move(destination.bytes);
}

uvec2 jpeg_size(ByteSpan bytes) {
    return after_header(bytes, [](jpeg_decompress_struct&, uvec2 size) { return size; });
}

ImageData decode_jpeg(ByteSpan bytes) {
    return after_header(bytes,
                        [&](jpeg_decompress_struct& decoder, uvec2 size) { return read_rows(decoder, size, bytes); });
}

}  // namespace oriel
