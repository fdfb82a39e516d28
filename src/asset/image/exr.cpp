#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>

#include <Iex.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "asset/image/codecs.h"
#include "asset/image/primaries.h"
#include "asset/input_limits.h"
#include "base/error.h"
#include "base/spelling.h"

namespace oriel {
namespace {

constexpr std::array channel_names{"R", "G", "B", "A"};
/// What infinity becomes: in a half-float picture it stands for a sun that overflowed.
constexpr float largest_half = 65504;

/// Telling the library the size lets it refuse lengths that the file cannot hold before it allocates for them.
class SizedStream : public Imf::StdISStream {
public:
    explicit SizedStream(ByteSpan bytes) : size_(std::int64_t(bytes.size())) { str(std::string(text_of(bytes))); }

    std::int64_t size() override { return size_; }

private:
    std::int64_t size_;
};

/// The names of the red, green and blue channels, or of a grey one. Renderers put them in layers, as in
/// "ViewLayer.Combined.R".
std::vector<std::string> choose_channels(const Imf::ChannelList& channels) {
    std::map<std::string, std::map<std::string, std::string>> layers;  // by layer, then by the lower-case ending
    std::size_t count = 0;
    for (auto channel = channels.begin(); channel != channels.end(); ++channel, ++count) {
        const std::string name = channel.name();
        const std::size_t ending = name.rfind('.') + 1;
        layers[name.substr(0, ending)][lower_case(name.substr(ending))] = name;
    }
    std::vector<std::string> colored, finished;
    for (const auto& [layer, own] : layers) {
        if (!own.contains("r") || !own.contains("g") || !own.contains("b")) continue;
        colored.push_back(layer);
        const std::string name = "." + lower_case(layer);
        if (name.ends_with(".combined.") || name.ends_with(".rgba.") || name.ends_with(".beauty.")) {
            finished.push_back(layer);
        }
    }
    if (!colored.empty()) {
        const bool is_plain = colored.size() == 1 || colored.front().empty();
        if (!is_plain && finished.size() != 1) {
            fail("has several layers of colour, such as {:.60}R and {:.60}R; save one alone", colored[0], colored[1]);
        }
        auto& chosen = layers[is_plain ? colored.front() : finished.front()];
        return {chosen["r"], chosen["g"], chosen["b"]};
    }
    if (layers[""].contains("y") && !layers[""].contains("ry")) return {layers[""]["y"]};
    if (count != 1) fail("has neither the channels R, G and B nor a grey one; save it as RGB");
    return {channels.begin().name()};
}

uvec2 size_of(const Imath::Box2i& window) {
    return checked_image_size(std::int64_t{window.max.x} - window.min.x + 1,
                              std::int64_t{window.max.y} - window.min.y + 1, limits::hdr_image_side);
}

ImageData read_data_window(Imf::InputFile& file) {
    constexpr int band_rows = 256;
    const Imath::Box2i window = file.header().dataWindow();
    ImageData image = make_image(size_of(window), PixelFormat::rgb32_float, {});
    const std::vector<std::string> channels = choose_channels(file.header().channels());
    if (!file.isComplete()) fail("is a truncated OpenEXR image");

    // Memory is touched only as rows arrive.
    for (int top = window.min.y; top <= window.max.y; top += band_rows) {
        const Imath::Box2i band({window.min.x, top}, {window.max.x, std::min(top + band_rows - 1, window.max.y)});
        const std::size_t first = image.pixels<vec3>().size();
        image.bytes().resize(image_byte_count({image.size.x, band.max.y - window.min.y + 1}, image.format));
        Imf::FrameBuffer buffer;
        for (int channel = 0; channel < std::ssize(channels); ++channel) {
            buffer.insert(channels[channel],
                          Imf::Slice::Make(Imf::FLOAT, &image.pixels<vec3>()[first][channel], band, sizeof(vec3)));
        }
        file.setFrameBuffer(buffer);
        file.readPixels(band.min.y, band.max.y);
    }
    if (channels.size() == 1) {
        for (vec3& pixel : image.pixels<vec3>()) pixel = vec3(pixel.r);
    }
    return image;
}

/// The picture is the display window. The data may be cropped to less of it, or overscan it.
ImageData read_display_window(Imf::InputFile& file) {
    const Imath::Box2i shown = file.header().displayWindow(), stored = file.header().dataWindow();
    ImageData data = read_data_window(file);
    if (shown == stored) return data;
    const uvec2 size = size_of(shown);
    const std::span<const vec3> source = data.pixels<vec3>();
    constexpr std::size_t most_empty_pixels = std::size_t{8192} * 4096;
    if (std::size_t{size.x} * size.y > source.size() * 16 + most_empty_pixels) {
        fail("has a display window of {}x{}, far larger than its data", size.x, size.y);
    }
    ImageData image = make_blank_image(size, PixelFormat::rgb32_float);
    const std::span<vec3> target = image.pixels<vec3>();
    std::ranges::fill(target, vec3(std::numeric_limits<float>::quiet_NaN()));
    for (int y = std::max(shown.min.y, stored.min.y); y <= std::min(shown.max.y, stored.max.y); ++y) {
        for (int x = std::max(shown.min.x, stored.min.x); x <= std::min(shown.max.x, stored.max.x); ++x) {
            target[std::size_t(y - shown.min.y) * size.x + (x - shown.min.x)] =
                source[std::size_t(y - stored.min.y) * data.size.x + (x - stored.min.x)];
        }
    }
    return image;
}

ImageData read_light(Imf::InputFile& file) {
    ImageData image = read_display_window(file);
    const auto finite = [](float value) {
        return std::isnan(value) ? 0 : std::isinf(value) ? std::copysign(largest_half, value) : value;
    };
    for (vec3& pixel : image.pixels<vec3>()) pixel = {finite(pixel.r), finite(pixel.g), finite(pixel.b)};
    if (Imf::hasChromaticities(file.header())) {
        const Imf::Chromaticities& own = Imf::chromaticities(file.header());
        const auto xy = [](const Imath::V2f& point) { return dvec2(point.x, point.y); };
        convert_to_rec709(image, {xy(own.red), xy(own.green), xy(own.blue), xy(own.white)});
    }
    for (vec3& pixel : image.pixels<vec3>()) pixel = glm::max(pixel, 0.0f);
    return image;
}

ImageData decode(ByteSpan bytes, ImageData (*read)(Imf::InputFile&)) {
    try {
        SizedStream stream(bytes);
        // The library's own handler prints what it goes on to throw.
        const auto stay_quiet = [](exr_const_context_t, exr_result_t, const char*) {};
        Imf::InputFile file(stream.fileName(),
                            Imf::ContextInitializer().setInputStream(&stream).setErrorHandler(stay_quiet));
        return read(file);
    } catch (const Iex::BaseExc& error) {
        fail("is a truncated or damaged OpenEXR image: {}", error.what());
    }
}

}  // namespace

ImageData decode_exr(ByteSpan bytes) {
    return decode(bytes, read_light);
}

ImageData decode_exr_values(ByteSpan bytes) {
    return decode(bytes, read_display_window);
}

Bytes encode_exr(uvec2 size, uint channels, bool unsigned_values, const void* pixels) {
    const Imf::PixelType type = unsigned_values ? Imf::UINT : Imf::FLOAT;
    Imf::Header header(int(size.x), int(size.y));
    Imf::FrameBuffer buffer;
    for (uint channel = 0; channel < channels; ++channel) {
        const char* name = channels == 1 ? "Y" : channel_names.at(channel);
        header.channels().insert(name, Imf::Channel(type));
        buffer.insert(name, Imf::Slice::Make(type, static_cast<const uint*>(pixels) + channel, header.dataWindow(),
                                             channels * sizeof(uint)));
    }
    Imf::StdOSStream stream;
    {
        Imf::OutputFile file(stream, header);  // writes its table of rows when it closes
        file.setFrameBuffer(buffer);
        file.writePixels(int(size.y));
    }
    const std::string bytes = stream.str();
    return {bytes.begin(), bytes.end()};
}

}  // namespace oriel
