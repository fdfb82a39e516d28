#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>

#include <Iex.h>
#include <algorithm>
#include <array>
#include <cmath>

#include "asset/image/codecs.h"
#include "asset/input_limits.h"
#include "base/error.h"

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

HdrImage read_pixels(Imf::InputFile& file) {
    constexpr int band_rows = 256;
    const Imath::Box2i window = file.header().dataWindow();
    HdrImage image{checked_image_size(std::int64_t{window.max.x} - window.min.x + 1,
                                      std::int64_t{window.max.y} - window.min.y + 1, limits::hdr_image_side)};
    const auto has = [&](const char* name) { return file.header().channels().findChannel(name) != nullptr; };
    const bool grey = !(has("R") && has("G") && has("B"));
    if (grey && (!has("Y") || has("RY"))) fail("has neither the channels R, G and B nor Y alone; save it as RGB");
    if (!file.isComplete()) fail("is a truncated OpenEXR image");

    // Memory is touched only as rows arrive.
    for (int top = window.min.y; top <= window.max.y; top += band_rows) {
        const Imath::Box2i band({window.min.x, top}, {window.max.x, std::min(top + band_rows - 1, window.max.y)});
        const std::size_t first = image.pixels.size();
        image.pixels.resize(first + std::size_t{image.size.x} * (band.size().y + 1));
        Imf::FrameBuffer buffer;
        for (int channel = 0; channel < (grey ? 1 : 3); ++channel) {
            buffer.insert(grey ? "Y" : channel_names[channel],
                          Imf::Slice::Make(Imf::FLOAT, &image.pixels[first][channel], band, sizeof(vec3)));
        }
        file.setFrameBuffer(buffer);
        file.readPixels(band.min.y, band.max.y);
    }
    for (std::size_t index = 0; grey && index < image.pixels.size(); ++index)
        image.pixels[index] = vec3(image.pixels[index].r);
    return image;
}

}  // namespace

HdrImage decode_exr(ByteSpan bytes) {
    HdrImage image = decode_exr_values(bytes);
    const auto usable = [](float value) { return !(value > 0) ? 0 : std::isinf(value) ? largest_half : value; };
    for (vec3& pixel : image.pixels) pixel = {usable(pixel.r), usable(pixel.g), usable(pixel.b)};
    return image;
}

HdrImage decode_exr_values(ByteSpan bytes) {
    try {
        SizedStream stream(bytes);
        // The library's own handler prints what it goes on to throw.
        const auto stay_quiet = [](exr_const_context_t, exr_result_t, const char*) {};
        Imf::InputFile file(stream.fileName(),
                            Imf::ContextInitializer().setInputStream(&stream).setErrorHandler(stay_quiet));
        return read_pixels(file);
    } catch (const Iex::BaseExc& error) {
        fail("is a truncated or damaged OpenEXR image: {}", error.what());
    }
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
