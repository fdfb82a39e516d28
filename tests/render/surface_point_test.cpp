// Materials and lights at points that rays meet, behind the only view.
#include <gmock/gmock.h>

#include "render/lighting/lighting.h"
#include "shaders/shade_rays.h"
#include "support/pixels.h"
#include "support/shade.h"

namespace oriel::test {
namespace {

/// As in shade_rays.comp.
struct ShadedRay {
    vec3 origin;
    float width = 0;
    vec3 direction;
    vec3 base_color{-1};
    vec3 radiance{-1};
};

struct ShadeRaysParameters {
    SceneTables scene;
    LightTables light;
    DeviceAddress views;
    DeviceAddress rays;
};

/// A floor 4 m wide under a lamp and a sky. Its texture is red to the left, green to the right, and blue in its mip.
class SurfacePoints : public testing::Test {
protected:
    SurfacePoints() {
        MaterialData material{.metallic = 0, .roughness = 0.5f};
        material.base_color_texture.texture = std::make_shared<TextureData>(
            TextureData{{{2, 1}, PixelFormat::rgba8, {{255, 0, 0, 255, 0, 255, 0, 255}, {0, 0, 255, 255}}}});
        commands = {command::SetWorld{{}, even_sky(0.3f)},
                    command::AddMesh{{}, std::make_shared<ClusterMesh>(build_clusters(make_plane(vec2(4)), 0))},
                    command::AddMaterial{{}, std::make_shared<MaterialData>(material)},
                    command::AddInstances{{}, {{{}, {}, {}, 1, 0, dmat4(1)}}},
                    command::SetLight{{}, {}, {.type = LightType::point, .intensity = 9}, placed({0.5, 2, -1})}};
    }
    void TearDown() override { expect_clean_validation(); }

    ShadedRay shade(const dvec3& from, const dvec3& to, float width) const {
        gpu::Device& device = *shared_device();
        gpu::FramePool pool(device);
        GpuScene geometry(device);
        Lighting lighting(device);
        for (const Command& command : commands) {
            geometry.apply(command);
            lighting.apply(command);
        }
        gpu::Graph graph(pool, gpu::Schedule::paranoid);
        const SceneHandles scene = geometry.prepare(graph);
        const ViewProxy away = looking({7, 1, 9}, {7, 1, 20}, {1, 1});
        const ViewSet views = upload_views(graph, {&away, 1}, {&away, 1}, {}, [](WorldId) { return 0.0f; });
        const Lights lights = gather_lights(graph, lighting, views, {}, {}, {}, false);
        const gpu::Buffer rays =
            graph.upload("rays", std::vector<ShadedRay>{{from - away.eye, width, glm::normalize(to - from)}});
        graph.compute("rays", shaders::shade_rays, gpu::Groups{}, [=, table = views.table](gpu::Pass& pass) {
            return ShadeRaysParameters{scene.read(pass), lights.read(pass), pass.read(table), pass.modify(rays)};
        });
        const gpu::Download download = graph.download("read", rays);
        graph.execute();
        return download.read<ShadedRay>()[0];
    }

    std::vector<Command> commands;
};

TEST_F(SurfacePoints, ARayReadsTheTexelThatItMeetsAndAWideOneTheMip) {
    const auto color_at = [&](double x, float width) { return shade({2, 3, 1}, {x, 0, 0.3}, width).base_color; };
    EXPECT_LT(glm::distance(color_at(-1, 0.01f), vec3(1, 0, 0)), 0.01);
    EXPECT_LT(glm::distance(color_at(1, 0.01f), vec3(0, 1, 0)), 0.01);
    EXPECT_LT(glm::distance(color_at(1, 8), vec3(0, 0, 1)), 0.01);
    EXPECT_EQ(color_at(2.1, 0.01f), vec3(-1));
}

TEST_F(SurfacePoints, ARayIsLitAsThePixelThatLooksAlongIt) {
    Stage stage;
    stage.renderer.apply(commands);
    stage.settings.shadows.enabled = false;
    Dice dice(3);
    for (int trial = 0; trial < 4; ++trial) {
        const dvec3 from = dice.point(2) + dvec3(0, 3, 0);
        const dvec3 to = dice.point(1.5) * dvec3(1, 0, 1);
        const dvec3 pixel = color_of(stage.draw(looking(from, to, {33, 33}), {Output::linear}), 33 * 33 / 2);
        // The pixel's base colour and roughness went through the GBuffer's eight and sixteen bits.
        EXPECT_LT(glm::distance(dvec3(shade(from, to, 0.01f).radiance), pixel), 0.01 * glm::length(pixel)) << trial;
        EXPECT_GT(glm::length(pixel), 0.3);
    }
}

}  // namespace
}  // namespace oriel::test
