#include "scene/components/capture.h"

#include "asset/cook/cook.h"
#include "scene/assets/shape_model.h"
#include "scene/components/define_component.h"

namespace oriel::scene::component {
namespace {

/// Each is a view of its own, for each view that shows it.
constexpr double max_captures = 64;

constexpr ComponentPreset capture_presets[] = {
    {"Effect", "mirror", R"({"position": [0, 1, 0], "capture": {"size": [1.2, 1.8]}})"},
    {"Effect", "monitor",
     R"({"position": [0, 1, 0], "capture": {"type": "monitor", "size": [0.8, 0.45], "resolution": 512}})"}};

/// A square of side 1 that faces +Z, whose texture is upright.
const std::shared_ptr<const ClusterMesh>& upright_square() {
    static const auto mesh = std::make_shared<const ClusterMesh>(
        cook_mesh({.indices = {0, 2, 1, 1, 2, 3},
                   .positions = {{-0.5f, 0.5f, 0}, {0.5f, 0.5f, 0}, {-0.5f, -0.5f, 0}, {0.5f, -0.5f, 0}},
                   .uv0 = {{0, 0}, {1, 0}, {0, 1}, {1, 1}}},
                  Detail::source_only));
    return mesh;
}

}  // namespace

constinit const ComponentType Capture::component_type =
    define_component<Capture>({.key = "capture",
                               .help = "A flat mirror or a monitor that faces +Z, in place of a model",
                               .limit = {.things = "captures", .most = max_captures},
                               .editor = {.icon = "camera", .presets = capture_presets}});

Fields Capture::fields() {
    return {field<&Capture::type>("type", "Whether it shows a reflection or the picture of a camera")
                .one_of({"mirror", "monitor"}),
            field<&Capture::camera>(
                "camera", "The name of the entity whose camera a monitor shows. Without one, no picture is drawn"),
            field<&Capture::size>("size", "The width and the height of the rectangle").range(1e-6, 1e6).in("metres"),
            field<&Capture::resolution>("resolution", "The number of texels along the rectangle's longer side")
                .range(1, 8192),
            field<&Capture::color>("color", "Multiplies the picture").range(0, 1).in("linear RGB")};
}

MeshRenderer Capture::make_geometry() const {
    const uvec2 texels = glm::max(glm::round(size / std::max(size.x, size.y) * double(resolution)), 1.0);
    auto texture = std::make_shared<TextureData>(TextureData{{texels, PixelFormat::rgba16_float}});
    texture->captured = true;
    const MaterialData material{
        .name = "capture",
        .master = MasterMaterial::unlit,
        .base_color = vec4(color, 1),
        .base_color_texture = {.texture = std::move(texture), .sampler = {Wrap::clamp, Wrap::clamp}},
        .is_mirror = type == Type::mirror};
    return {std::make_shared<const ModelAsset>(ModelAsset{make_mesh_model(upright_square(), dvec3(size, 1))}),
            std::make_shared<const MaterialAsset>(material)};
}

}  // namespace oriel::scene::component
