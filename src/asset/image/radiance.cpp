// Radiance's RGBE pictures (Ward 1991, "Real Pixels").
#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <sstream>

#include "asset/image/codecs.h"
#include "asset/image/primaries.h"
#include "asset/input_limits.h"
#include "base/error.h"

namespace oriel {
namespace {

using Rgbe = std::array<std::uint8_t, 4>;

class Reader {
public:
    explicit Reader(ByteSpan bytes) : rest_(bytes) {}

    std::uint8_t byte() {
        if (rest_.empty()) fail("is a truncated Radiance image");
        const std::uint8_t value = rest_.front();
        rest_ = rest_.subspan(1);
        return value;
    }

    Rgbe pixel() { return {byte(), byte(), byte(), byte()}; }

    std::string line() {
        std::string text;
        for (char letter = char(byte()); letter != '\n'; letter = char(byte())) {
            if (letter != '\r') text += letter;
        }
        return text;
    }

private:
    ByteSpan rest_;
};

void read_channel_runs(Reader& reader, std::span<Rgbe> row, std::size_t channel) {
    constexpr std::size_t repeat_flag = 128;
    for (std::size_t x = 0; x < row.size();) {
        const std::size_t code = reader.byte();
        const bool repeats = code > repeat_flag;
        const std::size_t end = x + (repeats ? code - repeat_flag : code);
        if (end == x || end > row.size()) fail("is a damaged Radiance image: a run does not fit its row");
        for (row[x++][channel] = reader.byte(); x < end; ++x) {
            row[x][channel] = repeats ? row[x - 1][channel] : reader.byte();
        }
    }
}

void read_row(Reader& reader, std::span<Rgbe> row) {
    row[0] = reader.pixel();
    if (row.size() < 8 || row[0][0] != 2 || row[0][1] != 2 || row[0][2] >= 128) {
        for (Rgbe& pixel : row.subspan(1)) pixel = reader.pixel();
        return;
    }
    if (std::size_t(row[0][2] << 8 | row[0][3]) != row.size()) {
        fail("is a damaged Radiance image: a row is not {} pixels wide", row.size());
    }
    for (std::size_t channel = 0; channel < 4; ++channel) read_channel_runs(reader, row, channel);
}

struct Header {
    dvec3 exposure{1};  // what the pixels have been multiplied by
    std::optional<Primaries> primaries;
};

Header read_header(Reader& reader) {
    Header header;
    for (std::string line = reader.line(); !line.empty(); line = reader.line()) {
        if (line.starts_with("FORMAT=") && line.find("32-bit_rle_rgbe") == std::string::npos) {
            fail("has a FORMAT other than 32-bit_rle_rgbe; save it as RGB");
        }
        std::istringstream values(line.substr(line.find('=') + 1));
        values.imbue(std::locale::classic());
        dvec3 factors(0);
        if (line.starts_with("EXPOSURE=") && values >> factors.x) factors = dvec3(factors.x);
        if (line.starts_with("COLORCORR=")) values >> factors.x >> factors.y >> factors.z;
        // Each program that scales the pixels adds a line. Some write an exposure of 0 for none.
        if (glm::all(glm::greaterThan(factors, dvec3(0)))) header.exposure *= factors;
        if (!line.starts_with("PRIMARIES=")) continue;
        Primaries primaries{};
        for (dvec2& xy : primaries) values >> xy.x >> xy.y;
        if (values) header.primaries = primaries;
    }
    if (glm::clamp(header.exposure, 1e-30, 1e30) != header.exposure) fail("has an EXPOSURE beyond 1e-30 to 1e30");
    return header;
}

}  // namespace

ImageData decode_radiance(ByteSpan bytes) {
    Reader reader(bytes);
    const Header header = read_header(reader);
    std::string y_axis, x_axis;
    std::int64_t width = 0, height = 0;
    std::istringstream(reader.line()) >> y_axis >> height >> x_axis >> width;
    if (y_axis != "-Y" || x_axis != "+X") fail("has a resolution line that is not '-Y HEIGHT +X WIDTH'");

    const uvec2 size = checked_image_size(width, height, limits::hdr_image_side);
    constexpr std::size_t most_pixels_per_byte = 16;  // a run of 127 takes two bytes in each of four channels
    if (std::size_t(width * height) > bytes.size() * most_pixels_per_byte) {
        fail("promises {}x{} pixels, more than its {} bytes can hold", width, height, bytes.size());
    }
    std::array<vec3, 256> scales{};
    for (int exponent = 1; exponent < 256; ++exponent) {
        scales[exponent] = glm::min(std::ldexp(1.0, exponent - 136) / header.exposure, 0x1p119);
    }
    // Memory is touched only as rows arrive.
    ImageData image = make_image(size, PixelFormat::rgb32_float, {});
    image.bytes().reserve(image_byte_count(size, image.format));
    std::vector<Rgbe> row(width);
    const auto radiance = [&](const Rgbe& pixel) { return vec3(pixel[0], pixel[1], pixel[2]) * scales[pixel[3]]; };
    for (uint y = 0; y < size.y; ++y) {
        read_row(reader, row);
        image.bytes().resize(image_byte_count({size.x, y + 1}, image.format));
        std::ranges::transform(row, image.pixels<vec3>().last(size.x).begin(), radiance);
    }
    if (header.primaries) convert_to_rec709(image, *header.primaries);
    return image;
}

}  // namespace oriel
