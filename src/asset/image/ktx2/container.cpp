#include "asset/image/ktx2/container.h"

#include <bit>
#include <cstring>

#include "asset/image/codecs.h"
#include "asset/input_limits.h"

namespace oriel::ktx2 {
namespace {

// These structs are the file's own bytes, with the specification's names.
static_assert(std::endian::native == std::endian::little);

struct Header {
    std::array<char, 12> identifier;
    uint vk_format, type_size, pixel_width, pixel_height, pixel_depth, layer_count, face_count, level_count;
    uint supercompression_scheme;
    uint dfd_byte_offset, dfd_byte_length, kvd_byte_offset, kvd_byte_length;
    std::uint64_t sgd_byte_offset, sgd_byte_length;
};
static_assert(sizeof(Header) == 80);

struct LevelIndex {
    std::uint64_t byte_offset, byte_length, uncompressed_byte_length;
};

/// The start of the data format descriptor. Its samples follow it, one for each slice.
struct FormatDescriptor {
    uint total_size, vendor_and_type;
    std::uint16_t version, block_size;
    std::uint8_t color_model, color_primaries, transfer_function, flags;
    std::array<std::uint8_t, 12> block_dimensions_and_planes;
};

struct FormatSample {
    std::uint16_t bit_offset;
    std::uint8_t bit_length, channel_type;
    std::array<uint, 3> position_and_range;
};

struct GlobalHeader {
    std::uint16_t endpoint_count, selector_count;
    uint endpoints_byte_length, selectors_byte_length, tables_byte_length, extended_byte_length;
};

struct ImageDescriptor {
    uint flags, rgb_slice_byte_offset, rgb_slice_byte_length, alpha_slice_byte_offset, alpha_slice_byte_length;
};

constexpr std::string_view identifier = "\xabKTX 20\xbb\r\n\x1a\n";
constexpr uint no_supercompression = 0, basis_lz_scheme = 1, zstandard_scheme = 2;
constexpr uint etc1s_model = 163, uastc_model = 166;
constexpr uint etc1s_ggg_channel = 4, uastc_rrrg_channel = 5;

ByteSpan range_of(ByteSpan bytes, std::uint64_t offset, std::uint64_t length, std::string_view part) {
    return reading(part, [&] {
        if (offset > bytes.size() || length > bytes.size() - offset) {
            fail("it needs {} bytes from offset {}, but there are only {}", length, offset, bytes.size());
        }
        return bytes.subspan(offset, length);
    });
}

/// Takes consecutive pieces from one part of a file.
class Cursor {
public:
    Cursor(ByteSpan bytes, std::string_view part) : bytes_(bytes), part_(part) {}

    bool at_end() const { return offset_ == bytes_.size(); }

    ByteSpan take(std::uint64_t length) {
        const ByteSpan piece = range_of(bytes_, offset_, length, part_);
        offset_ += length;
        return piece;
    }

    template <class Struct>
    Struct take() {
        Struct value;
        std::memcpy(&value, take(sizeof value).data(), sizeof value);
        return value;
    }

private:
    ByteSpan bytes_;
    std::string_view part_;
    std::uint64_t offset_ = 0;
};

void check_kind(const Header& header) {
    if (std::string_view(header.identifier.data(), header.identifier.size()) != identifier) {
        fail("is a KTX image, but not of version 2; convert it with `ktx2ktx2`, or to PNG");
    }
    if (header.vk_format != 0) {
        fail("is a KTX2 image of vkFormat {}; encode it as ETC1S or UASTC, or convert it to PNG", header.vk_format);
    }
    if (header.pixel_depth > 1 || header.layer_count > 1 || header.face_count > 1) {
        fail("is a KTX2 volume, array or cube map, but a texture must be one 2D image");
    }
}

Encoding encoding_of(uint color_model, uint scheme) {
    if (color_model == etc1s_model && scheme == basis_lz_scheme) return Encoding::etc1s;
    if (color_model == uastc_model && scheme == no_supercompression) return Encoding::uastc;
    if (color_model == uastc_model && scheme == zstandard_scheme) return Encoding::uastc_zstandard;
    fail(
        "is a KTX2 image of colorModel {} with supercompressionScheme {}; encode it as ETC1S with BasisLZ, or as UASTC "
        "with Zstandard or nothing",
        color_model, scheme);
}

void read_format(ByteSpan file, const Header& header, Container& container) {
    constexpr std::string_view part = "its data format descriptor";
    Cursor cursor(range_of(file, header.dfd_byte_offset, header.dfd_byte_length, part), part);
    const auto format = cursor.take<FormatDescriptor>();
    container.encoding = encoding_of(format.color_model, header.supercompression_scheme);
    const auto next_channel = [&] { return cursor.take<FormatSample>().channel_type & 15u; };
    const uint first = next_channel();
    container.has_green_in_alpha = container.encoding == Encoding::etc1s
                                       ? !cursor.at_end() && next_channel() == etc1s_ggg_channel
                                       : first == uastc_rrrg_channel;
}

BasisLz read_basis_lz(ByteSpan file, const Header& header, std::span<const ByteSpan> levels) {
    constexpr std::string_view part = "its supercompression global data";
    Cursor cursor(range_of(file, header.sgd_byte_offset, header.sgd_byte_length, part), part);
    const auto global = cursor.take<GlobalHeader>();
    BasisLz data{global.endpoint_count, global.selector_count};
    for (const ByteSpan level : levels) {
        const auto image = cursor.take<ImageDescriptor>();
        const std::string name = fmt::format("a slice of level {}", data.slices.size());
        data.slices.push_back({range_of(level, image.rgb_slice_byte_offset, image.rgb_slice_byte_length, name),
                               range_of(level, image.alpha_slice_byte_offset, image.alpha_slice_byte_length, name)});
    }
    data.endpoints = cursor.take(global.endpoints_byte_length);
    data.selectors = cursor.take(global.selectors_byte_length);
    data.tables = cursor.take(global.tables_byte_length);
    return data;
}

}  // namespace

Container read_container(ByteSpan file) {
    Cursor cursor(file, "its header");
    const auto header = cursor.take<Header>();
    check_kind(header);
    Container container{checked_image_size(header.pixel_width, header.pixel_height, limits::image_side)};
    if (header.level_count > mip_count(container.size)) {
        fail("is a damaged KTX2 image: its levelCount is {}, but {}x{} pixels have at most {}", header.level_count,
             container.size.x, container.size.y, mip_count(container.size));
    }
    read_format(file, header, container);
    for (uint level = 0; level < std::max(header.level_count, 1u); ++level) {
        const auto index = cursor.take<LevelIndex>();
        container.levels.push_back(
            range_of(file, index.byte_offset, index.byte_length, fmt::format("level {}", level)));
    }
    if (container.encoding == Encoding::etc1s) container.basis_lz = read_basis_lz(file, header, container.levels);
    return container;
}

}  // namespace oriel::ktx2
