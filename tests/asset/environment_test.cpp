// What the headers of an environment say of its light.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <gmock/gmock.h>

#include "asset/image/shared_images.h"
#include "support/surroundings.h"

namespace oriel::test {
namespace {

using testing::ElementsAre;

/// Every pixel of the data window has this colour.
ImageData read_exr(Imf::Header header, vec3 color, const std::string& layer = "") {
    const ScratchFolder folder;
    const Imath::Box2i window = header.dataWindow();
    const std::size_t width = window.size().x + 1;
    const std::vector<vec3> pixels(width * (window.size().y + 1), color);
    Imf::FrameBuffer frame;
    for (int channel = 0; channel < 3; ++channel) {
        const std::string name = layer + "RGB"[channel];
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        frame.insert(name,
                     Imf::Slice::Make(Imf::FLOAT, &pixels[0][channel], window, sizeof(vec3), width * sizeof(vec3)));
    }
    {
        Imf::OutputFile file((folder / "sky.exr").c_str(), header);
        file.setFrameBuffer(frame);
        file.writePixels(window.size().y + 1);
    }
    return *load_shared_environment(folder / "sky.exr");
}

TEST(Environment, AnExrFillsItsDisplayWindow) {
    const Imath::Box2i display({10, 5}, {13, 5});
    const vec3 lit(1, 2, 3), dark(0);
    EXPECT_THAT(read_exr({display, Imath::Box2i({11, 5}, {12, 5})}, lit).pixels<vec3>(),
                ElementsAre(dark, lit, lit, dark));
    EXPECT_THAT(read_exr({display, Imath::Box2i({0, 0}, {11, 9})}, lit).pixels<vec3>(),
                ElementsAre(lit, lit, dark, dark));
}

TEST(Environment, AnExrsColoursMayLieInALayer) {
    EXPECT_THAT(read_exr({1, 1}, {1, 2, 3}, "ViewLayer.Combined.").pixels<vec3>(), ElementsAre(vec3(1, 2, 3)));
}

TEST(Environment, ChromaticitiesAreConvertedToRec709) {
    Imf::Header rec2020(1, 1);
    Imf::addChromaticities(rec2020, {{0.708f, 0.292f}, {0.170f, 0.797f}, {0.131f, 0.046f}, {0.3127f, 0.3290f}});
    // By ITU-R BT.2087, this is (1, 0.5, 0.25) of Rec. 709.
    const vec3 stored(0.6274 + 0.3293 / 2 + 0.0433 / 4, 0.0691 + 0.9195 / 2 + 0.0114 / 4,
                      0.0164 + 0.0880 / 2 + 0.8956 / 4);
    EXPECT_LT(glm::distance(read_exr(rec2020, stored).pixels<vec3>()[0], vec3(1, 0.5, 0.25)), 1e-3);

    // ACES has another white, which stays white.
    Imf::Header aces(1, 1);
    Imf::addChromaticities(aces, {{0.713f, 0.293f}, {0.165f, 0.830f}, {0.128f, 0.044f}, {0.32168f, 0.33767f}});
    EXPECT_LT(glm::distance(read_exr(aces, vec3(2)).pixels<vec3>()[0], vec3(2)), 1e-3);
}

TEST(Environment, RadianceIsDividedByEveryExposure) {
    const ScratchFolder folder;
    const auto file = folder.write("sky.hdr", "#?RADIANCE\nEXPOSURE=2\nEXPOSURE= 4.0e0\n\n-Y 1 +X 1\n\x80\x40\x20\x81");
    EXPECT_THAT(load_shared_environment(file)->pixels<vec3>(), ElementsAre(vec3(1, 0.5, 0.25) / 8.0f));
}

TEST(Environment, EqualFilesShareOneImageWhileItIsHeld) {
    const ScratchFolder folder;
    const std::string header = "#?RADIANCE\n\n-Y 1 +X 1\n";
    auto first = load_shared_environment(folder.write("a.hdr", header + "abc\x80"));
    EXPECT_EQ(load_shared_environment(folder.write("b.hdr", header + "abc\x80")), first);
    EXPECT_NE(load_shared_environment(folder.write("a.hdr", header + "abd\x80")), first);
    const std::weak_ptr<const ImageData> watched = first;
    first.reset();
    EXPECT_TRUE(watched.expired());
}

}  // namespace
}  // namespace oriel::test
