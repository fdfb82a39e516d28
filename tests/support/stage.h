// Worlds built from proxy commands, for testing the renderer with nothing in between.
#pragma once

#include <algorithm>
#include <glm/ext/matrix_transform.hpp>
#include <random>
#include <set>
#include <utility>

#include "asset/cook/cluster/build.h"
#include "asset/generate/shapes.h"
#include "render/frame/renderer.h"
#include "support/device.h"
#include "support/same_pictures.h"

namespace oriel::test {

/// But for those of the previous picture, which real-time frames lack.
inline constexpr OutputSet every_output = [] {
    OutputSet all;
    for (const OutputInfo& info : output_table) {
        if (!OutputSet{info.output}.looks_forward()) all.add(info.output);
    }
    return all;
}();
inline constexpr RasterMode raster_modes[] = {RasterMode::compute, RasterMode::hybrid, RasterMode::hardware};

inline dmat4 placed(dvec3 position, dvec3 scale = dvec3(1), double turn = 0, dvec3 axis = {0, 1, 0}) {
    return glm::scale(glm::rotate(glm::translate(dmat4(1), position), turn, axis), scale);
}

inline ViewProxy looking(dvec3 eye, dvec3 target, uvec2 size, WorldId world = {}, Lens lens = {}) {
    const dvec3 back = glm::normalize(eye - target);
    const dvec3 right = glm::normalize(glm::cross(dvec3(0, 1, 0), back));
    return {world, size, eye, dmat3(right, glm::cross(back, right), back), lens};
}

/// A view in which the point (x, -y, z) lies at (x, y) in pixels, for z from -8 to 8.
inline ViewProxy pixel_view(uvec2 size, WorldId world = {}) {
    return {.world = world,
            .size = size,
            .eye = {size.x / 2.0, size.y / -2.0, 8},
            .lens = {.orthographic = true, .height = double(size.y), .near = 0, .far = 16}};
}

inline MaterialData unlit(vec4 color = vec4(1)) {
    return {.master = MasterMaterial::unlit, .base_color = color};
}

inline MaterialData two_sided(MaterialData material = {}) {
    material.double_sided = true;
    return material;
}

/// Seeded numbers.
class Dice {
public:
    explicit Dice(uint seed) : engine_(seed) {}
    double between(double low, double high) { return std::uniform_real_distribution(low, high)(engine_); }
    int whole(int low, int high) { return std::uniform_int_distribution(low, high)(engine_); }
    dvec3 point(double reach) { return {between(-reach, reach), between(-reach, reach), between(-reach, reach)}; }

private:
    std::mt19937 engine_;
};

/// A renderer with one empty world. An instance's object id is its InstanceId plus one.
class Stage {
public:
    explicit Stage(const RendererOptions& options = {}) : renderer(shared_device(), options) {
        settings.antialiasing.samples = 1;
        settings.antialiasing.mode = AntialiasingMode::none;
        settings.lighting.mode = LightingMode::direct;
        settings.shadows.method = ShadowMethod::maps;
        settings.raster.mode = RasterMode::compute;
        settings.gtao.enabled = settings.ssr.enabled = false;
        add_world();
    }
    ~Stage() { expect_clean_validation(); }
    Stage(const Stage&) = delete;
    Stage& operator=(const Stage&) = delete;

    void apply(const Command& command) { renderer.apply({&command, 1}); }

    WorldId add_world() {
        apply(command::SetWorld{WorldId(worlds_)});
        return WorldId(worlds_++);
    }
    MeshId add(const MeshData& mesh, Detail detail = Detail::source_only, float grid_step = 0) {
        apply(
            command::AddMesh{MeshId(meshes_), std::make_shared<ClusterMesh>(build_clusters(mesh, grid_step, detail))});
        return MeshId(meshes_++);
    }
    MaterialId add(const MaterialData& material) {
        apply(command::AddMaterial{MaterialId(materials_), std::make_shared<MaterialData>(material)});
        return MaterialId(materials_++);
    }
    InstanceProxy proxy(MeshId mesh, MaterialId material, const dmat4& transform) {
        const uint id = instances_++;
        return {InstanceId(id), mesh, material, id + 1, 0, transform};
    }
    InstanceId place(MeshId mesh, MaterialId material, const dmat4& transform = dmat4(1), WorldId world = {}) {
        const InstanceProxy instance = proxy(mesh, material, transform);
        apply(command::AddInstances{world, {instance}});
        return instance.id;
    }

    void move(InstanceId id, const dmat4& transform) {
        apply(command::MoveInstances{
            std::make_shared<MoveBatch>(MoveBatch{{id}, {make_instance_transform(transform).value()}})});
    }

    RenderedFrame draw_all(std::span<const ViewProxy> views, OutputSet outputs, bool still = true) {
        // A view with a pick is never fused.
        const std::vector<ViewExtras> extras(defers ? views.size() : 0, {.picks = {uvec2(0)}});
        RenderedFrame frame = renderer.render({views, settings, outputs, still, {}, extras});
        report = frame.report;
        return frame;
    }
    ViewPictures draw(const ViewProxy& view, OutputSet outputs = {Output::depth, Output::ids}, bool still = true) {
        return std::move(draw_all({&view, 1}, outputs, still).views.front());
    }

    Renderer renderer;
    RenderSettings settings;
    FrameReport report;   // of the last frame
    bool defers = false;  // even a still goes through the GBuffer, and is rounded as a real-time frame is

private:
    uint worlds_ = 0;
    uint meshes_ = 0;
    uint materials_ = 0;
    uint instances_ = 0;
};

/// A floor with solids strewn over it, within 10 m of the origin: of all triangle sizes, mirrored, stretched, unlit
/// and cut out.
inline void add_clutter(Stage& stage, uint seed, uint count, WorldId world = {}) {
    Dice dice(seed);
    const MeshId meshes[] = {stage.add(make_box()), stage.add(make_sphere(0.5f, 48), Detail::all_levels),
                             stage.add(make_cylinder(0.3f, 1, 12))};
    MaterialData lattice{.metallic = 0, .alpha_masked = true, .double_sided = true};
    lattice.base_color_texture.texture = std::make_shared<TextureData>(
        TextureData{{{2, 1}, PixelFormat::rgba8, {{255, 0, 0, 255, 0, 255, 0, 0}, {128, 128, 0, 160}}}});
    lattice.base_color_texture.transform = mat3x2(3);
    const MaterialId materials[] = {stage.add(MaterialData{.metallic = 0}), stage.add(unlit({0, 0.5f, 1, 1})),
                                    stage.add(lattice), stage.add(two_sided({.roughness = 0.3f}))};
    std::vector<InstanceProxy> instances{stage.proxy(stage.add(make_plane(vec2(200))), materials[0], dmat4(1))};
    for (uint i = 0; i < count; ++i) {
        const dvec3 position = dice.point(10) * dvec3(1, 0.1, 1) + dvec3(0, 0.8, 0);
        const dvec3 scale = (dice.point(0.5) + 1.0) * dice.between(0.05, 2) * (i % 5 == 0 ? -1.0 : 1.0);
        const double turn = dice.between(0, 6);
        instances.push_back(stage.proxy(meshes[i % 3], materials[i % 4], placed(position, scale, turn, dice.point(1))));
    }
    stage.apply(command::AddInstances{world, instances});
}

}  // namespace oriel::test
