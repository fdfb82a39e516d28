// The rasterizer against a reference written from the rule alone.
#include <gmock/gmock.h>

#include "asset/cook/cluster/build.h"
#include "support/stage.h"

namespace oriel::test {
namespace {

using Point = glm::vec<2, std::int64_t>;  // in 1/256 pixel
using Corners = std::array<Point, 3>;
using Mask = std::vector<uint>;

std::int64_t turn(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// The top-left rule is the same as moving each sample a hair right, and far less down.
Mask reference(const Corners& t, uvec2 size) {
    const std::int64_t area = turn(t[0], t[1], t[2]);
    Mask mask(size.x * size.y);
    for (uint index = 0; index < mask.size() && area != 0; ++index) {
        const Point sample(index % size.x * 256 + 128, index / size.x * 256 + 128);
        mask[index] = 1;
        for (int edge = 0; edge < 3; ++edge) {
            const Point a = t[edge], b = t[(edge + 1) % 3];
            std::int64_t side = turn(a, b, sample);
            if (side == 0) side = turn(a, b, sample + Point(1, 0));
            if (side == 0) side = turn(a, b, sample + Point(0, 1));
            if ((side > 0) != (area > 0)) mask[index] = 0;
        }
    }
    return mask;
}

MeshData soup(std::span<const Corners> triangles) {
    MeshData mesh;
    for (const Corners& triangle : triangles) {
        for (const Point& point : triangle) {
            mesh.indices.push_back(uint(mesh.positions.size()));
            mesh.positions.emplace_back(float(point.x) / 256, float(-point.y) / 256, 0);
        }
    }
    return mesh;
}

/// Each triangle of a mesh alone in a world, so that what each covers can be seen.
class Exploded {
public:
    Exploded(const MeshData& mesh, ViewProxy view, const MaterialData& material = two_sided()) {
        const float grid_step = choose_grid_step({&mesh, 1});
        const MaterialId shared = stage_.add(material);
        for (size_t first = 0; first < mesh.indices.size(); first += 3) {
            MeshData one{.indices = {0, 1, 2}};
            for (size_t i = first; i < first + 3; ++i) one.positions.push_back(mesh.positions[mesh.indices[i]]);
            view.world = stage_.add_world();
            stage_.place(stage_.add(one, Detail::source_only, grid_step), shared, dmat4(1), view.world);
            views_.push_back(view);
        }
    }

    std::vector<Mask> masks(RasterMode mode) {
        stage_.settings.raster.mode = mode;
        std::vector<Mask> result;
        for (ViewPictures& pictures : stage_.draw_all(views_, {Output::ids}).views) {
            for (uint& id : pictures.ids) id = id != 0;
            result.push_back(std::move(pictures.ids));
        }
        return result;
    }

    /// Adds a last view, of so many clusters that a thread takes larger triangles.
    void keep_busy(const MaterialData& material) {
        const MeshId speck =
            stage_.add(soup(std::vector<Corners>(1, {{{0, 0}, {0, 400}, {400, 0}}})), Detail::source_only);
        const MaterialId shared = stage_.add(material);
        ViewProxy& view = views_.emplace_back(views_.back());
        view.world = stage_.add_world();
        for (int copy = 0; copy < 17'000; ++copy) stage_.place(speck, shared, dmat4(1), view.world);
    }

    void expect_every_pixel_once() {
        for (const RasterMode mode : {RasterMode::compute, RasterMode::hybrid}) {
            Mask total(views_[0].size.x * views_[0].size.y);
            for (const Mask& mask : masks(mode)) std::ranges::transform(total, mask, total.begin(), std::plus());
            EXPECT_EQ(std::ranges::count(total, 1), total.size()) << "mode " << int(mode);
        }
    }

private:
    Stage stage_;
    std::vector<ViewProxy> views_;
};

constexpr uvec2 canvas(151, 110);

/// From a fraction of a pixel to thousands, some with corners on samples and edges along rows of them.
std::vector<Corners> random_triangles(uint seed, uint count) {
    Dice dice(seed);
    std::vector<Corners> triangles(count);
    for (Corners& triangle : triangles) {
        const int reach = 64 << dice.whole(0, 14);
        const Point center{dice.whole(0, canvas.x * 256), dice.whole(0, canvas.y * 256)};
        const int grid = std::array{1, 128, 1024}[dice.whole(0, 2)];
        for (Point& point : triangle) {
            point = (center + Point{dice.whole(-reach, reach), dice.whole(-reach, reach)}) / Point(grid) * Point(grid);
            if (grid == 1024) point += 128;
        }
    }
    return triangles;
}

TEST(Coverage, EqualsTheReferenceForTrianglesOfAllSizesInEveryMode) {
    const std::vector<Corners> triangles = random_triangles(1, 400);
    Exploded exploded(soup(triangles), pixel_view(canvas));
    for (const RasterMode mode : raster_modes) {
        const std::vector<Mask> masks = exploded.masks(mode);
        size_t covered = 0;
        for (size_t i = 0; i < triangles.size(); ++i) {
            EXPECT_TRUE(masks[i] == reference(triangles[i], canvas)) << "triangle " << i << ", mode " << int(mode);
            covered += std::ranges::count(masks[i], 1);
        }
        EXPECT_GT(covered, 100'000);
    }
}

TEST(Coverage, AlphaTestedTrianglesEqualTheReferenceInIdleAndBusyFrames) {
    MaterialData leaf = two_sided();
    leaf.alpha_masked = true;
    std::vector<std::uint8_t> texels(16, 255);
    texels[11] = 0;  // far from the corner that they all read
    leaf.base_color_texture.texture =
        std::make_shared<TextureData>(TextureData{{{4, 1}, PixelFormat::rgba8_srgb, {texels}}});
    const std::vector<Corners> triangles = random_triangles(4, 600);
    Exploded exploded(soup(triangles), pixel_view(canvas), leaf);
    for (const bool is_busy : {false, true}) {
        if (is_busy) exploded.keep_busy(leaf);
        const std::vector<Mask> masks = exploded.masks(RasterMode::compute);
        for (size_t i = 0; i < triangles.size(); ++i) {
            EXPECT_TRUE(masks[i] == reference(triangles[i], canvas)) << "triangle " << i << ", busy " << is_busy;
        }
    }
}

TEST(Coverage, OnlyCounterClockwiseFacesOfAOneSidedMaterialShow) {
    const std::vector<Corners> triangles = random_triangles(2, 80);
    Exploded exploded(soup(triangles), pixel_view(canvas), MaterialData{});
    for (const RasterMode mode : raster_modes) {
        const std::vector<Mask> masks = exploded.masks(mode);
        for (size_t i = 0; i < triangles.size(); ++i) {
            const auto& [a, b, c] = triangles[i];
            const Mask expected = turn(a, b, c) < 0 ? reference(triangles[i], canvas) : Mask(canvas.x * canvas.y);
            EXPECT_TRUE(masks[i] == expected) << "triangle " << i << ", mode " << int(mode);
        }
    }
}

TEST(Coverage, FullClustersEqualTheReference) {
    std::vector<Corners> triangles = random_triangles(3, 3000);
    std::erase_if(triangles, [](const Corners& t) { return std::abs(turn(t[0], t[1], t[2])) > 30 * 256 * 256; });
    Mask expected(canvas.x * canvas.y);
    for (const Corners& triangle : triangles) {
        std::ranges::transform(expected, reference(triangle, canvas), expected.begin(), std::bit_or());
    }
    ASSERT_GT(std::ranges::count(expected, 0), 5000);
    Stage stage;
    stage.place(stage.add(soup(triangles)), stage.add(two_sided()));
    for (const RasterMode mode : raster_modes) {
        stage.settings.raster.mode = mode;
        EXPECT_TRUE(stage.draw(pixel_view(canvas)).ids == expected) << "mode " << int(mode);
    }
}

/// Splits random triangles of a sheet that is larger than the guard band, so that every size class has neighbours of
/// the others. Corners are off the grid.
MeshData random_sheet(uint seed, uint splits) {
    Dice dice(seed);
    MeshData mesh{.indices = {0, 1, 2}, .positions = {{-3e4f, 2e4f, 0}, {10, -4e4f, 1}, {3e4f, 1e4f, -1}}};
    vec3 point(0);
    for (uint split = 0; split < splits; ++split) {
        const double reach = std::exp2(dice.between(-1, 7));
        point = glm::clamp(point + vec3(dice.point(reach)), vec3(0, -float(canvas.y), 0), vec3(canvas.x, 0, 0));
        point += vec3(dice.point(0.4));
        for (size_t first = 0; first < mesh.indices.size(); first += 3) {
            const uvec3 t(mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2]);
            const auto is_inside = [&](uint from, uint to) {
                const dvec2 edge = glm::normalize(dvec2(mesh.positions[to] - mesh.positions[from]));
                const dvec2 offset(point - mesh.positions[from]);
                return edge.x * offset.y - edge.y * offset.x > 0.05;
            };
            if (!is_inside(t.x, t.y) || !is_inside(t.y, t.z) || !is_inside(t.z, t.x)) continue;
            const auto added = uint(mesh.positions.size());
            mesh.positions.push_back(point);
            mesh.indices[first + 2] = added;
            mesh.indices.insert(mesh.indices.end(), {t.y, t.z, added, t.z, t.x, added});
            break;
        }
    }
    return mesh;
}

TEST(Coverage, SharedEdgeIsCoveredExactlyOnceAcrossSizeClassesAndClipping) {
    for (uint seed = 0; seed < 3; ++seed) {
        const MeshData sheet = random_sheet(seed, 120);
        ASSERT_GT(sheet.indices.size(), 3 * 100);
        Exploded(sheet, pixel_view(canvas)).expect_every_pixel_once();
    }
}

TEST(Coverage, QuadsWithCornersJustOffPixelCentresCoverEachPixelOnce) {
    for (const float offset : {0.0f, 0.001f, -0.001f, 1.0f / 512, -1.0f / 256}) {
        MeshData grid = make_plane(vec2(12), 3);
        for (vec3& p : grid.positions) p = vec3(p.x + 4.5f + offset, offset - p.z - 4.5f, 0);
        Exploded(grid, pixel_view({9, 9})).expect_every_pixel_once();
    }
}

TEST(Coverage, AFanOfSliversCoversEachPixelOnce) {
    constexpr uint blades = 500;
    MeshData fan{.positions = {{40.5f, -30.5f, 0}}};
    for (uint i = 0; i < blades; ++i) {
        const double angle = 2 * std::numbers::pi * i / blades;
        fan.positions.push_back(fan.positions[0] +
                                vec3(std::cos(angle), std::sin(angle), 0) * (i % 7 < 4 ? 55.f : 300.f));
        fan.indices.insert(fan.indices.end(), {0, i + 1, (i + 1) % blades + 1});
    }
    Exploded(fan, pixel_view({80, 60})).expect_every_pixel_once();
}

TEST(Coverage, AClosedMeshSeenFromInsideCoversEachPixelOnce) {
    Dice dice(4);
    for (const MeshData& mesh : {make_box(vec3(2)), make_sphere(1, 6), make_cylinder(1, 300, 9)}) {
        for (int pose = 0; pose < 4; ++pose) {
            const dvec3 eye = dice.point(0.4);
            const Lens lens{.vertical_fov_radians = dice.between(0.3, 2.4), .near = 0.001};
            Exploded(mesh, looking(eye, dice.point(5), canvas, {}, lens)).expect_every_pixel_once();
        }
    }
}

TEST(Coverage, HybridGivesTheBytesOfComputeAndHardwareDiffersOnlyAlongEdges) {
    Stage stage;
    add_clutter(stage, 5, 60);
    const uvec2 size(320, 200);
    const ViewProxy view = looking({6, 1.5, 9}, {0, 0.5, 0}, size);
    const ViewPictures compute = stage.draw(view, every_output);
    stage.settings.raster.mode = RasterMode::hybrid;
    EXPECT_TRUE(same_pictures(compute, stage.draw(view, every_output)));

    stage.settings.raster.mode = RasterMode::hardware;
    const ViewPictures hardware = stage.draw(view);
    size_t different = 0;
    for (uint y = 1; y + 1 < size.y; ++y) {
        for (uint x = 1; x + 1 < size.x; ++x) {
            const uint at = y * size.x + x;
            if (hardware.ids[at] == compute.ids[at]) continue;
            ++different;
            const auto differs = [&](const ViewPictures& pictures) {
                return std::ranges::any_of(std::array{at - 1, at + 1, at - size.x, at + size.x},
                                           [&](uint next) { return pictures.ids[next] != pictures.ids[at]; });
            };
            EXPECT_TRUE(differs(compute) || differs(hardware)) << x << ", " << y;
        }
    }
    EXPECT_LT(different, 100);
}

TEST(Coverage, TheOverdrawViewCountsLayers) {
    Stage stage;
    const MeshId sheet = stage.add(random_sheet(6, 200));
    const MaterialId material = stage.add(two_sided());
    stage.settings.debug.view = DebugView::overdraw;
    stage.settings.culling.occlusion = false;  // it would remove parts of the lower sheet
    std::vector<std::vector<std::uint8_t>> colors;
    for (int layers = 1; layers <= 2; ++layers) {
        stage.place(sheet, material, placed({0, 0, layers}));
        const std::vector<std::uint8_t> display = stage.draw(pixel_view(canvas), {Output::display}).display;
        EXPECT_TRUE(std::equal(display.begin() + 4, display.end(), display.begin())) << "the picture is not uniform";
        colors.emplace_back(display.begin(), display.begin() + 4);
    }
    EXPECT_NE(colors[0], colors[1]);
}

TEST(Coverage, PointsAndLinesLieWhereTheirVerticesSay) {
    Stage stage;
    const MaterialId material = stage.add(unlit());
    stage.place(stage.add({.topology = Topology::points, .indices = {0}, .positions = {{3.5f, -3.5f, 0}}}), material);
    stage.place(
        stage.add({.topology = Topology::lines, .indices = {0, 1}, .positions = {{2, -8.5f, 0}, {14, -8.5f, 0}}}),
        material);
    Mask expected(16 * 12);
    for (uint y = 2; y < 5; ++y) std::fill_n(expected.begin() + y * 16 + 2, 3, 1);
    std::fill_n(expected.begin() + 8 * 16 + 2, 12, 2);
    for (const RasterMode mode : raster_modes) {
        stage.settings.raster.mode = mode;
        EXPECT_EQ(stage.draw(pixel_view({16, 12})).ids, expected) << "mode " << int(mode);
    }
}

TEST(Coverage, ALineThatPassesBehindTheEyeIsDrawnToTheBorder) {
    Stage stage;
    stage.place(stage.add({.topology = Topology::lines, .indices = {0, 1}, .positions = {{0, -1, 50}, {0, -1, -50}}}),
                stage.add(unlit()));
    const Mask ids = stage.draw(looking({0, 0, 0}, {0, 0, -1}, {33, 64})).ids;
    for (uint y = 35; y < 64; ++y) {
        EXPECT_THAT(std::span(ids).subspan(y * 33 + 15, 3), testing::ElementsAre(0, 1, 0)) << "row " << y;
    }
}

}  // namespace
}  // namespace oriel::test
