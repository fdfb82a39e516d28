#include <oriel/oriel.h>

#include <algorithm>

#include "asset/image/image_io.h"
#include "base/file.h"
#include "support/example.h"

namespace oriel::test {
namespace {

/// Runs an example, and returns the picture that it saved.
ImageData picture_of(const std::string& name, const char* file) {
    const ScratchFolder folder;
    Process example({validated_example(name)}, folder.path());
    EXPECT_EQ(example.wait(), 0) << example.output();
    expect_validated_and_clean(example.output());
    return load_image(folder / file);
}

/// Red less blue, in levels.
int redness(const ImageData& picture, uint x, uint y) {
    const std::uint8_t* pixel = &picture.bytes().at((y * picture.size.x + x) * 4);
    return pixel[0] - pixel[2];
}

TEST(Examples, TheFirstPictureTakesUnderThirtyLinesAndShowsARedBallOnAGreyFloor) {
    EXPECT_THAT(std::ranges::count(read_text("examples/first_picture/main.cpp"), '\n'),
                testing::AllOf(testing::Gt(0), testing::Lt(30)));
    const ImageData picture = picture_of("first_picture", "first-picture.png");
    EXPECT_GT(redness(picture, 240, 135), 80);
    EXPECT_NEAR(redness(picture, 240, 250), 0, 20);
}

TEST(Examples, TheCustomPassHidesFarColumnsInBlueFog) {
    const ImageData picture = picture_of("custom_pass", "fog.png");
    // A column z metres ahead stands 2 * 326 / z pixels from the middle.
    const int near = redness(picture, 240 + 130, 120);
    const int far = redness(picture, 240 + 38, 120);
    const int sky = redness(picture, 240, 10);
    EXPECT_GT(near, far + 20);
    EXPECT_GT(far, sky + 10);
    EXPECT_LT(sky, -50);
}

TEST(Examples, TheScenesOfEffectsLoadWithoutWarnings) {
    for (const std::string name : {"sky", "fog", "sea", "particles", "post", "interior"}) {
        EXPECT_THAT(Scene::load("examples/" + name + ".json").warnings(), testing::IsEmpty()) << name;
    }
}

}  // namespace
}  // namespace oriel::test
