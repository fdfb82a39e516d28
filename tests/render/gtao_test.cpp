// Ambient occlusion against rays cast on the CPU.
#include <gmock/gmock.h>

#include "support/pixels.h"
#include "support/shade.h"

namespace oriel::test {
namespace {

using std::numbers::pi;

struct Block {
    dvec3 low;
    dvec3 high;

    bool stops(const dvec3& from, const dvec3& direction, double reach) const {
        const dvec3 enter = glm::min((low - from) / direction, (high - from) / direction);
        const dvec3 leave = glm::max((low - from) / direction, (high - from) / direction);
        return std::max({enter.x, enter.y, enter.z, 0.0}) < std::min({leave.x, leave.y, leave.z, reach});
    }
};

const Block floor_block{{-20, -1, -20}, {20, 0, 20}};
const std::vector<Block> corner = {floor_block, {{-1, 0, -20}, {0, 20, 20}}, {{-20, 0, -1}, {20, 20, 0}}};

/// The share of cosine-weighted rays that get as far as `reach`.
double cast_rays(std::span<const Block> blocks, const dvec3& point, const dvec3& normal, double reach) {
    constexpr int count = 512;
    int open = 0;
    for (int ray = 0; ray < count; ++ray) {
        // A point of a unit sphere that rests on the surface.
        const double height = 1 - (2.0 * ray + 1) / count;
        const double angle = 2 * pi * std::numbers::phi * ray;
        const double radius = std::sqrt(1 - height * height);
        const dvec3 direction =
            glm::normalize(normal + dvec3(radius * std::cos(angle), height, radius * std::sin(angle)));
        open += std::ranges::none_of(
            blocks, [&](const Block& block) { return block.stops(point + normal * 1e-3, direction, reach); });
    }
    return double(open) / count;
}

class Gtao : public testing::TestWithParam<SearchResolution> {
protected:
    Gtao() { stage.settings.gtao = {.resolution = GetParam()}; }

    void build(std::span<const Block> blocks, WorldId world = {}, double scale = 1, const dvec3& origin = dvec3(0)) {
        for (const auto& [low, high] : blocks) {
            stage.place(box, stage.matte, placed(origin + (low + high) / 2.0 * scale, (high - low) * scale), world);
        }
    }

    /// As the debug view shows it, in the first channel of `linear`.
    ViewPictures openness(const ViewProxy& view) {
        stage.settings.debug.view = DebugView::occlusion;
        ViewPictures pictures = stage.draw(view, {Output::linear, Output::depth, Output::normal, Output::ids});
        for (float& value : pictures.linear) {
            value = value < 0.0031308f ? value * 12.92f : 1.055f * std::pow(value, 1 / 2.4f) - 0.055f;
        }
        return pictures;
    }

    /// Over the middle of the view, where the picture holds all that is within reach.
    Errors against_rays(std::span<const Block> blocks, const ViewProxy& view, uint only_id = 0) {
        const ViewPictures pictures = openness(view);
        Errors errors;
        double bias = 0;
        for (uint y = view.size.y / 4; y < view.size.y * 3 / 4; ++y) {
            for (uint x = view.size.x / 4; x < view.size.x * 3 / 4; x += 3) {
                const size_t pixel = y * view.size.x + x;
                if (only_id != 0 && pictures.ids[pixel] != only_id) continue;
                const dvec3 normal(pictures.normal[pixel * 3], pictures.normal[pixel * 3 + 1],
                                   pictures.normal[pixel * 3 + 2]);
                const double truth =
                    cast_rays(blocks, point_of(view, pixel, pictures.depth[pixel]), normal, stage.settings.gtao.radius);
                errors.add(pictures.linear[pixel * 4] - truth);
                bias += pictures.linear[pixel * 4] - truth;
                darkest_truth = std::min(darkest_truth, truth);
            }
        }
        std::printf("against rays: mean %.3f, worst %.3f, bias %.3f\n", errors.mean(), errors.worst,
                    bias / double(errors.count));
        return errors;
    }

    DarkStage stage;
    const MeshId box = stage.add(make_box());
    double darkest_truth = 1;
};

INSTANTIATE_TEST_SUITE_P(FullAndHalf, Gtao, testing::Values(SearchResolution::full, SearchResolution::half));

TEST_P(Gtao, ACornerMatchesCastRaysInEveryKindOfView) {
    build(corner);
    stage.settings.gtao.radius = 1;
    const ViewProxy plain = looking({3, 2.5, 3.5}, {0, 0.2, 0}, {160, 160});
    ViewProxy flat = plain;
    flat.lens = {.orthographic = true, .height = 4, .near = 0, .far = 20};
    ViewProxy off_axis = looking({3, 2.5, 3.5}, {-1.5, 0.2, 1.5}, {160, 128});
    off_axis.edges = dvec4(0, 0.8, -0.45, 0.35);
    for (const ViewProxy& view : {plain, flat, off_axis}) {
        const Errors errors = against_rays(corner, view);
        EXPECT_LT(errors.mean(), 0.03);
        EXPECT_LT(errors.worst, 0.2);
    }
    EXPECT_LT(darkest_truth, 0.35);
    stage.settings.antialiasing.samples = 8;
    EXPECT_LT(against_rays(corner, plain).mean(), 0.03);
}

TEST_P(Gtao, AnOpenPlaneIsExactlyOpenAtAnySlantWhateverItsNormals) {
    MeshData bent = make_plane(vec2(100), 16);
    Dice dice(1);
    for (vec3& normal : bent.normals) normal = glm::normalize(normal + vec3(dice.point(0.7)));
    MaterialData bumpy{.metallic = 0};
    bumpy.normal_texture.texture = std::make_shared<TextureData>(
        TextureData{{{2, 1}, PixelFormat::rgba8, {{230, 128, 200, 255, 40, 60, 200, 255}, {128, 100, 255, 255}}}});
    bumpy.normal_texture.transform = mat3x2(80);
    const WorldId other = stage.add_world();
    stage.place(stage.add(make_plane(vec2(100))), stage.matte);
    stage.place(stage.add(bent), stage.add(bumpy), dmat4(1), other);
    for (const double height : {0.02, 0.3, 3.0, 40.0}) {
        for (const WorldId world : {WorldId{}, other}) {
            for (const Lens& lens : {Lens{.vertical_fov_radians = 2}, Lens{.orthographic = true, .far = 100}}) {
                const ViewPictures pictures = openness(looking({1, height, 3}, dvec3(0), {67, 45}, world, lens));
                Errors errors;
                for (size_t pixel = 0; pixel < pictures.ids.size(); ++pixel) {
                    if (pictures.ids[pixel] != 0) errors.add(pictures.linear[pixel * 4] - 1.0);
                }
                EXPECT_LT(errors.mean(), 1e-3) << height;
                EXPECT_LT(errors.worst, 1e-3) << height;
            }
        }
    }
}

TEST_P(Gtao, ThinAndFloatingThingsHaveNoHalo) {
    const std::vector<Block> blocks = {
        {{-20, -20, -1}, {20, 20, 0}}, {{-0.45, -20, 0.6}, {-0.4, 20, 0.65}}, {{0.1, -0.3, 1.5}, {0.6, 0.3, 1.6}}};
    build(blocks);
    stage.settings.gtao.radius = 1;
    const Errors errors = against_rays(blocks, looking({0, 0, 5}, dvec3(0), {160, 160}), 1);
    EXPECT_LT(errors.mean(), 0.02);
    EXPECT_LT(errors.worst, 0.06);
}

TEST_P(Gtao, OneSampleIsSmoothAlongACrease) {
    build(std::vector{floor_block, corner[2]});
    const ViewPictures pictures = openness(looking({0, 2, 3}, dvec3(0), {160, 128}));
    Errors steps;
    for (size_t y = 0; y < 128; ++y) {
        for (size_t pixel = y * 160 + 50; pixel < y * 160 + 110; ++pixel) {
            steps.add(pictures.linear[pixel * 4] - pictures.linear[pixel * 4 + 4]);
        }
    }
    EXPECT_LT(pictures.linear[size_t{65 * 160 + 80} * 4], 0.75);
    EXPECT_LT(steps.mean(), 0.001);
    EXPECT_LT(steps.worst, 0.01);
}

TEST_P(Gtao, ScaleAndDistanceFromTheOriginChangeNothing) {
    const auto draw = [&](double scale, const dvec3& origin) {
        const WorldId world = stage.add_world();
        build(corner, world, scale, origin);
        return openness(looking(origin + dvec3(3, 2.5, 3.5) * scale, origin, {64, 64}, world, {.near = scale / 100}));
    };
    const ViewPictures plain = draw(1, dvec3(0));
    EXPECT_LT(plain.linear[size_t{33 * 64 + 32} * 4], 0.7);
    EXPECT_LT(color_errors(plain, draw(1e-4, dvec3(0))).mean(), 1e-3);
    EXPECT_LT(color_errors(plain, draw(1e5, dvec3(0))).mean(), 1e-3);
    EXPECT_LT(color_errors(plain, draw(1, dvec3(6378137.123))).mean(), 1e-3);
}

TEST_P(Gtao, ItDimsTheSkyButNotALampAndBrightWallsGiveSomeBack) {
    stage.defers = true;
    const auto dimming = [&](WorldId world) {
        const ViewProxy view = looking({3, 2.5, 3.5}, dvec3(0), {64, 64}, world);
        stage.settings.gtao.enabled = false;
        const ViewPictures without = stage.draw(view, {Output::linear});
        stage.settings.gtao.enabled = true;
        return color_of(stage.draw(view, {Output::linear}), 34 * 64 + 32) / color_of(without, 34 * 64 + 32);
    };
    const MaterialId red = stage.add(MaterialData{.base_color = {0.9f, 0.1f, 0.1f, 1}, .metallic = 0});
    for (const auto& [low, high] : corner) stage.place(box, red, placed((low + high) / 2.0, high - low));
    stage.light(0, {.type = LightType::point}, placed(dvec3(2)));
    EXPECT_EQ(dimming({}), dvec3(1));
    stage.apply(command::RemoveLight{{}, LightId(0)});
    stage.apply(command::SetWorld{{}, even_sky(1)});
    const dvec3 kept = dimming({});
    EXPECT_LT(kept.g, 0.65);
    EXPECT_GT(kept.r, kept.g + 0.2);
}

TEST_P(Gtao, AMirrorLosesTheSkyOnlyTowardAWall) {
    stage.apply(command::SetWorld{{}, even_sky(1)});
    stage.place(stage.add(make_plane(vec2(40))), stage.add(MaterialData{.base_color = vec4(0.3f), .roughness = 0}));
    build(std::vector{corner[2]});
    stage.settings.gtao.radius = 1;
    const auto floor_from = [&](const dvec3& eye) {
        return color_of(stage.draw(looking(eye, {0, 0, 0.15}, {96, 96}), {Output::linear}), 48 * 96 + 48).g;
    };
    EXPECT_LT(floor_from({0, 2, 3}), 0.1);
    EXPECT_GT(floor_from({0, 4, 0.2}), 0.2);
}

}  // namespace
}  // namespace oriel::test
