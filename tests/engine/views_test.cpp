// What each view can have of its own: settings, history, projection, a capture and picks.
#include <gmock/gmock.h>

#include "support/engine.h"
#include "support/kept_pictures.h"

namespace oriel::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

const Camera front{.position = {0, 0, 4}};
const Quaternion stand_up{std::sqrt(0.5), 0, 0, std::sqrt(0.5)};  // turns a plane to face +Z

Material flat(Color color) {
    return Material::create({.base_color = color, .unlit = true});
}

Entity add_card(Scene& scene, const Material& material, Vec3 center, double width, double height) {
    return scene.create().set_mesh(Mesh::plane(width, height), material).set_transform({center, stand_up});
}

Material showing(const TextureUse& texture) {
    return Material::create({.base_color = {}, .unlit = true, .base_color_texture = texture});
}

Scene toys() {
    Scene scene;
    scene.create("ball").set_mesh(Mesh::sphere(), Material::create({.base_color = {1, 0.1f, 0.1f}}));
    scene.create("box").set_mesh(Mesh::box()).set_position({1, 0.5, -1});
    return scene;
}

Frame submit(const std::vector<View>& views, const std::vector<Output>& outputs) {
    Frame frame = shared_engine().submit(views, one_sample(), outputs).get();
    expect_no_validation_messages();
    return frame;
}

const float* color_at(const Pictures& pictures, std::size_t x, std::size_t y) {
    return &pictures.linear.at((y * pictures.size.width + x) * 4);
}

/// The mean place of the pixels that show something.
Vec3 centroid(const Pictures& pictures) {
    Vec3 sum;
    for (std::size_t y = 0; y < pictures.size.height; ++y) {
        for (std::size_t x = 0; x < pictures.size.width; ++x) {
            if (pictures.ids[y * pictures.size.width + x] == 0) continue;
            sum = {sum.x + double(x) + 0.5, sum.y + double(y) + 0.5, sum.z + 1};
        }
    }
    return {sum.x / sum.z, sum.y / sum.z};
}

TEST(ViewSettings, EachViewOfAFrameEqualsItselfAlone) {
    const Scene scene = toys();
    const Settings bright = one_sample().set("exposure.scale", 3).set("tonemap.operator", "agx");
    const std::vector<View> views{{scene, front, {40, 30}},
                                  {scene, front, {40, 30}, bright},
                                  {scene, front, {21, 33}, Settings().set("antialiasing.samples", 3)},
                                  {scene, front, {17, 19}, one_sample().set("debug.view", "normal")}};
    const Frame still = draw(views);
    const Frame live = submit(views, all_outputs);
    EXPECT_NE(still.views[0].display, still.views[1].display);
    for (std::size_t i = 0; i < views.size(); ++i) {
        const View alone{scene, front, views[i].size};
        const Settings settings = views[i].settings.value_or(one_sample());
        EXPECT_TRUE(same_pictures(still.views[i], draw(alone, settings))) << i;
        EXPECT_TRUE(same_pictures(live.views[i], shared_engine().render_frame(alone, settings, all_outputs).views[0]))
            << i;
    }
    const View equal{scene, front, {19, 19}, one_sample().set("exposure.scale", 3).set("tonemap.operator", "agx")};
    EXPECT_EQ(submit({views[1], equal}, {}).statistics.dispatches, submit({equal}, {}).statistics.dispatches);
}

TEST(ViewHistory, AViewKeepsItsCameraThroughResizesAndOtherViewsComingAndGoing) {
    Scene scene;
    add_card(scene, flat({}), {}, 100, 100);
    View eye{.scene = scene, .camera = {.position = {0, 0, 4}, .vertical_fov_radians = std::numbers::pi / 2}, .id = 5};
    const View other{scene, {.position = {9, 9, 9}}, {8, 8}};
    const auto step = [&](Size size, bool second) {
        eye.size = size;
        eye.camera.position.x += 0.5;
        const Frame frame =
            submit(second ? std::vector{other, eye} : std::vector{eye}, {Output::motion, Output::depth});
        const Pictures& pictures = frame.views.back();
        EXPECT_THAT(pictures.depth, testing::Each(testing::FloatNear(4, 1e-4f)));
        EXPECT_EQ(pictures.motion.size(), size.width * size.height * 2);
        return pictures.motion.at(0);
    };
    // Half a metre at four metres is a sixteenth of the height.
    EXPECT_NEAR(step({32, 32}, false), 0, 1e-3);
    EXPECT_NEAR(step({32, 32}, true), -2, 1e-3);
    EXPECT_NEAR(step({23, 48}, false), -3, 1e-3);

    EXPECT_NEAR(shared_engine().render_still(eye, {}, {Output::motion}).views[0].motion[0], 0, 1e-3);
    eye.previous_camera = eye.camera;
    eye.previous_camera->position.y += 1;
    EXPECT_NEAR(shared_engine().render_still(eye, {}, {Output::motion}).views[0].motion[1], -6, 1e-3);
    EXPECT_THAT([&] { submit({eye, eye}, {}); },
                ThrowsMessage<Error>(HasSubstr("view 1: an earlier view has the id 5")));
}

TEST(Stereo, EachEyeSeesAPointWhereItsAsymmetricFrustumPutsIt) {
    const Vec3 point{0.1, -0.15, 2};
    Scene scene;
    add_card(scene, flat({}), point, 0.2, 0.2);
    const FieldOfView fields[] = {{-0.5, 0.3, 0.2, -0.4}, {-0.3, 0.5, 0.2, -0.4}};
    const auto eyes = stereo_cameras(front, 0.4, fields[0], fields[1]);
    const Size size{400, 150};  // so pixels are far from square
    const Frame frame = draw(std::vector<View>{{scene, eyes[0], size}, {scene, eyes[1], size}});
    for (const int eye : {0, 1}) {
        const auto [left, right, up, down] = fields[eye];
        const double x = ((point.x + 0.2 - 0.4 * eye) / 2 - std::tan(left)) / (std::tan(right) - std::tan(left));
        const double y = (std::tan(up) - point.y / 2) / (std::tan(up) - std::tan(down));
        const Vec3 seen = centroid(frame.views[eye]);
        EXPECT_NEAR(seen.x, x * size.width, 0.5);
        EXPECT_NEAR(seen.y, y * size.height, 0.5);
        EXPECT_NEAR(std::ranges::max(frame.views[eye].depth), 2, 1e-4);

        Camera camera = eyes[eye];
        camera.near_plane = 0.1;
        const Matrix clip = clip_from_view(camera, size);
        EXPECT_NEAR((clip[0] * (point.x - camera.position.x) - 2 * clip[8]) / 2, x * 2 - 1, 1e-12);
        EXPECT_NEAR((clip[5] * point.y - 2 * clip[9]) / 2, y * 2 - 1, 1e-12);
    }
}

TEST(Stereo, AnOffAxisViewIsACropOfAWideOne) {
    const Scene scene = toys();
    // These two see only what their picture holds.
    const Settings plain = one_sample().set("gtao.enabled", false).set("ssr.enabled", false);
    const Pictures wide =
        draw({scene, {.position = {0, 0, 2}, .vertical_fov_radians = std::numbers::pi / 2}, {64, 64}}, plain);
    // Its pixels 36 to 63 across and 16 to 39 down, which leave out the axis.
    const FieldOfView field{std::atan(4 / 32.0), std::atan(1.0), std::atan(0.5), std::atan(-0.25)};
    const Pictures crop = draw({scene, {.position = {0, 0, 2}, .field_of_view = field}, {28, 24}}, plain);
    std::vector<float> linear;
    for (std::size_t y = 16; y < 40; ++y) linear.insert(linear.end(), color_at(wide, 36, y), color_at(wide, 63, y) + 4);
    EXPECT_GT(covered_pixels(crop), 100);
    EXPECT_LT(difference(crop.linear, linear).mean, 1e-3);
    EXPECT_THAT([&] { draw({scene, {.field_of_view = FieldOfView{0.2, 0.1, 1, -1}}, {4, 4}}); },
                ThrowsMessage<Error>(HasSubstr("each pair must rise")));
}

TEST(Views, AnOrthographicStillWithLabelsCountsTrianglesAtEveryDistance) {
    Scene scene;
    const Mesh ball = Mesh::sphere(0.4, 256);
    for (int index = 0; index < 12 * 12; ++index) {
        scene.create().set_mesh(ball, flat({})).set_position({index % 12 - 5.5, std::floor(index / 12.0) - 5.5, -50});
    }
    const auto error_in = [&](double height) {
        const View view{scene, {.projection = Projection::orthographic, .height = height}, {16, 16}};
        return shared_engine().render_still(view, one_sample(), {Output::depth}).statistics.views[0].mesh_error_pixels;
    };
    EXPECT_EQ(error_in(1), 0);
    EXPECT_EQ(error_in(12), 1);  // it sees over five million
    expect_no_validation_messages();
}

TEST(Captures, AMirrorShowsTheMirroredScene) {
    const auto furnish = [](Scene& scene, double side) {
        scene.create().set_mesh(Mesh::box({0.5, 0.8, 0.5}), flat({1, 0, 0})).set_position({-0.9, 0, side});
        scene.create().set_mesh(Mesh::sphere(0.3), flat({0, 0, 1})).set_position({-0.2, 0.5, side * 1.5});
    };
    const Rectangle glass{.width = 3, .height = 2};
    const Texture reflection = Texture::capture({384, 256});
    Scene room;
    room.set_environment({}, 0);
    furnish(room, 1);
    const Entity mirror =
        add_card(room, showing({reflection, Wrap::clamp, Filter::linear, 0, {-1, 1}, {1, 0}}), {}, 3, 2);
    room.create().set_mesh(Mesh::box(), flat({0, 1, 0})).set_position({0, 0, -0.6});  // behind it, and so never seen
    Scene doubled;
    doubled.set_environment({}, 0);
    furnish(doubled, 1);
    furnish(doubled, -1);

    const Camera eye = Camera{}.look_at({1.5, 0.6, 4}, {-0.4, 0.1, 0});
    const Size size{200, 150};
    const View behind{.scene = room,
                      .camera = mirror_camera(eye.position, glass).value(),
                      .size = reflection.size(),
                      .capture = reflection};
    const Pictures seen = submit({{room, eye, size}, behind}, {Output::linear, Output::display}).views[0];
    const Pictures expected = draw({doubled, eye, size}, one_sample().set("lod.error_pixels", 1));  // as in real time
    keep_picture(seen, "mirror");
    std::size_t wrong = 0;
    for (std::size_t i = 0; i < seen.linear.size(); ++i) wrong += std::abs(seen.linear[i] - expected.linear[i]) > 0.75;
    const std::size_t reflected = std::ranges::count(expected.ids, 3u) + std::ranges::count(expected.ids, 4u);
    // This only guards the twin scene: from 5.7 m, the box's front and the ball cover about 790 pixels.
    EXPECT_GT(reflected, 790);
    EXPECT_LT(wrong, 10);
    EXPECT_TRUE(mirror.alive() && !mirror_camera({0, 0, -1}, glass) && !window_camera({0, 0, -1}, glass));
}

TEST(Captures, AWindowsPictureIsJustItsRectangle) {
    const Rectangle window{.center = {1, 2, 3}, .rotation = {0, std::sqrt(0.5), 0, std::sqrt(0.5)}, .width = 2};
    Scene scene;
    scene.create().set_mesh(Mesh::box({1, 50, 50})).set_position({-1.5, 2, 3});
    // From (3, 3, 3), the centre of the top left pixel is at (1, 2.25, 3.5), and the wall twice as far.
    const View view{
        .scene = scene, .camera = window_camera({3, 3, 3}, window).value(), .size = {2, 2}, .picks = {{0, 0}}};
    const Vec3 hit = submit({view}, {}).picks.at(0).position;
    EXPECT_LT(std::hypot(hit.x + 1, hit.y - 1.5, hit.z - 4), 1e-4);
}

TEST(Captures, AMonitorShowsThisVeryFrameAndOneThatSeesItselfTheFrameBefore) {
    const Texture feed = Texture::capture({64, 64});
    Scene scene;
    Material paint = flat({});
    add_card(scene, paint, {0, 0, -1}, 20, 20);
    add_card(scene, showing({feed, Wrap::clamp}), {}, 2, 2);
    const Camera camera{.position = {0, 0, 2}, .vertical_fov_radians = std::numbers::pi / 2};
    const View direct{scene, camera, {128, 128}};
    const View filming{.scene = scene, .camera = camera, .size = feed.size(), .capture = feed};
    EXPECT_EQ(color_at(submit({direct}, {Output::linear}).views[0], 64, 64)[0], 0);
    Pictures seen;
    for (const float red : {0.25f, 0.5f, 1.0f}) {
        paint.update({.base_color = {red, 0.3f, 1 - red}, .unlit = true});
        shared_engine().submit(filming);
        paint.update({.base_color = {red / 2, red, 0}, .unlit = true});
        seen = submit({direct, filming}, {Output::linear, Output::display}).views[0];
        // Each screen within the screen is half as large.
        EXPECT_NEAR(color_at(seen, 64 - 48, 64)[0], red / 2, 1e-3);
        EXPECT_NEAR(color_at(seen, 64 - 24, 64)[0], red / 2, 1e-3);
        EXPECT_NEAR(color_at(seen, 64 - 12, 64)[0], red, 1e-3);
    }
    keep_picture(seen, "monitor");
    EXPECT_THAT([&] { submit({{.scene = scene, .size = {8, 8}, .capture = feed}}, {}); },
                ThrowsMessage<Error>(HasSubstr("capture texture is 64x64")));
}

TEST(Captures, HoldMoreThanWhiteAndAreAveragedFromAfar) {
    const Texture feed = Texture::capture({45, 45});
    Scene studio;
    studio.set_environment({}, 0);
    const Material glow = Material::create({.base_color = {0, 0, 0}, .emissive = {8, 8, 8}, .unlit = true});
    add_card(studio, glow, {-0.8, 0, 0}, 0.4, 2);  // a fifth of the picture, at its edge
    const Camera camera{.position = {0, 0, 1}, .projection = Projection::orthographic};
    Scene lounge;
    add_card(lounge, showing({feed, Wrap::clamp}), {}, 2, 2);
    const Frame frame = draw(std::vector<View>{{lounge, camera, {1, 1}},
                                               {.scene = studio, .camera = camera, .size = {45, 45}, .capture = feed}});
    EXPECT_NEAR(frame.views[0].linear[0], 8.0 / 5, 0.02);
}

TEST(Picks, EqualTheIdPictureAndLieOnTheSurface) {
    const Scene scene = toys();
    View view{scene, front, {24, 20}};
    for (std::uint32_t i = 0; i < 24 * 20; ++i) view.picks.push_back({i % 24, i / 24});
    const std::vector<View> views{{scene, {}, {5, 5}}, view};
    const Settings settings = Settings().set("lod.error_pixels", 1).set("antialiasing.samples", 2);  // as in real time
    const std::vector<std::uint32_t> ids = draw(view, settings).ids;
    for (const Frame& frame : {submit(views, {}), draw(views, settings)}) {
        ASSERT_EQ(frame.picks.size(), ids.size());
        std::size_t on_ball = 0;
        for (const Pick& pick : frame.picks) {
            ASSERT_TRUE(pick.view == 1 && pick.id == ids[pick.pixel.y * 24 + pick.pixel.x]);
            ASSERT_EQ(pick.entity.has_value(), pick.id != 0);
            if (pick.entity != scene.find("ball")) continue;
            ++on_ball;
            EXPECT_NEAR(std::hypot(pick.position.x, pick.position.y, pick.position.z), 0.5, 0.1);
        }
        EXPECT_GT(on_ball, 15);
    }
}

TEST(Picks, NameNoEntityThatHasSinceGone) {
    Scene scene = toys();
    const PendingFrame frame =
        shared_engine().submit({.scene = scene, .camera = front, .size = {9, 9}, .picks = {{4, 4}}});
    scene.find("ball").destroy();
    scene.create().set_mesh(Mesh::box());
    const Pick pick = frame.get().picks.at(0);
    EXPECT_TRUE(pick.id != 0 && !pick.entity);
}

}  // namespace
}  // namespace oriel::test
