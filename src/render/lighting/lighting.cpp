#include "render/lighting/lighting.h"

#include <glm/packing.hpp>
#include <utility>

#include "render/lighting/meter.h"
#include "render/material/brdf_table.h"
#include "shaders/light_surfaces.h"
#include "shaders/meter_points.h"

namespace oriel {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

gpu::SharedImage upload_brdf_table(gpu::Device& device, gpu::Uploader& uploader) {
    std::vector<uvec2> texels;
    for (const vec3& shares : make_brdf_table()) {
        texels.emplace_back(glm::packHalf2x16(vec2(shares)), glm::packHalf2x16({shares.z, 0}));
    }
    auto image = std::make_shared<gpu::ImageResource>(
        device, gpu::ImageDescription{
                    .format = VK_FORMAT_R16G16B16A16_SFLOAT, .size = uvec2(brdf_table_side), .storage = false});
    uploader.upload(image, 0, std::as_bytes(std::span(texels)));
    return image;
}

}  // namespace

void Lighting::apply(const Command& command) {
    lights_.apply(command);
    probes_.apply(command);
    if (const auto* set = std::get_if<command::SetWorld>(&command)) {
        set_world(*set);
    } else if (const auto* removal = std::get_if<command::RemoveWorld>(&command)) {
        if (auto gone = worlds_.extract(removal->world)) unused_.push_back(std::move(gone.mapped()));
    } else if (!std::holds_alternative<command::SetLight>(command) &&
               !std::holds_alternative<command::RemoveLight>(command)) {
        return;
    }
    changed_ = true;
}

std::shared_ptr<const EnvironmentMaps> Lighting::maps_for(const std::shared_ptr<const ImageData>& image) {
    if (!image) {
        if (!studio_) studio_ = std::make_shared<EnvironmentMaps>(upload_studio(device_, uploader_));
        return studio_;
    }
    if (auto known = known_maps_[image].lock()) return known;
    auto maps = std::make_shared<const EnvironmentMaps>(upload_environment(*image, device_, uploader_));
    add_maps(image, maps);
    return maps;
}

void Lighting::add_maps(const std::shared_ptr<const ImageData>& image,
                        const std::shared_ptr<const EnvironmentMaps>& maps) {
    std::erase_if(known_maps_, [](const auto& entry) { return entry.second.expired(); });
    known_maps_[image] = maps;
}

bool Lighting::can_wait_for(const command::SetWorld& set) const {
    const auto known = known_maps_.find(set.environment.image);
    const auto world = worlds_.find(set.world);
    return set.environment.image && (known == known_maps_.end() || known->second.expired()) && world != worlds_.end() &&
           world->second.environment.is_z_up == set.environment.is_z_up;
}

WorldId Lighting::first_free_id() const {
    uint end = 0;
    for (const auto& [id, lit] : worlds_) end = std::max(end, uint(id) + 1);
    return WorldId(end);
}

void Lighting::set_world(const command::SetWorld& set) {
    std::shared_ptr<const EnvironmentMaps> maps = maps_for(set.environment.image);
    LitWorld& lit = worlds_[set.world];
    if (lit.maps && lit.maps != maps) unused_.push_back(lit);
    lit.environment = set.environment;
    lit.maps = std::move(maps);
    lights_.set_environment_sun(set.world, lit.maps->sun, set.environment);
}

void Lighting::fill_tables() {
    uint next_light = 0;
    for (auto& [id, lit] : worlds_) {
        const WorldLights& lights = lights_.of(id);
        WorldLighting row = lit.maps->row();
        row.scale *= lit.environment.intensity;
        row.turn = glm::fract(lit.environment.rotation_radians / full_turn);
        row.is_z_up = lit.environment.is_z_up;
        row.first_light = next_light;
        row.light_count = uint(lights.ordered.size());
        world_table_.set(uint(id), row);
        if (lit.first_light != next_light || lit.revision != lights.revision) {
            for (const HeldLight* light : lights.ordered) light_table_.set(next_light + light->index, light->row);
        }
        lit.first_light = next_light;
        lit.revision = lights.revision;
        next_light += uint(lights.ordered.size());
    }
}

Lighting::Handles Lighting::prepare(gpu::Graph& graph) {
    if (!brdf_table_) brdf_table_ = upload_brdf_table(device_, uploader_);
    if (std::exchange(changed_, false)) fill_tables();
    Handles handles{.worlds = graph.import(world_table_.send(device_, uploader_)),
                    .lights = graph.import(light_table_.send(device_, uploader_)),
                    .brdf_table = graph.import(brdf_table_),
                    .has_masks = lights_.has_masks()};
    uploader_.flush();
    if (replicas != nullptr)
        return {graph.import(replicas->worlds), graph.import(replicas->lights), handles.brdf_table, handles.has_masks};
    return handles;
}

LightTables Lights::read(gpu::Pass& pass) const {
    return {.worlds = pass.read(tables.worlds),
            .lights = pass.read(tables.lights),
            .grid_layouts = pass.read(grid.layouts),
            .grid_masks = pass.read(grid.masks),
            .shadows = shadows.read(pass),
            .probes = probes.read(pass),
            .cache = cache.read(pass),
            .media = media.read(pass),
            .brdf_table = pass.sample(tables.brdf_table)};
}

uint Lights::features(bool masked, bool lobes) const {
    const ShadowKinds& kinds = shadows.kinds;
    const uint suns = masked ? feature_masked_suns : feature_other_suns;
    return (kinds.masked_suns ? suns : 0) | (kinds.other_suns ? feature_other_suns : 0) |
           (kinds.lamps ? feature_lamps : 0) | (grid.masks ? feature_grid : 0) | (lobes ? feature_lobes : 0) |
           (probes.probes ? feature_probes : 0) | (media ? feature_media : 0) |
           (tables.has_masks ? feature_light_masks : 0) | (cache ? feature_cache : 0);
}

uint Lights::surface_features(bool masked, bool lobes) const {
    const uint maps = feature_lamps | (maps_suns ? 0 : feature_masked_suns | feature_other_suns);
    return rays ? (features(masked, lobes) & ~maps) | feature_traced_shadows : features(masked, lobes);
}

const gpu::Shader& Lights::for_rays(const gpu::Shader& shader) const {
    // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): shaders are static
    return rays ? rays.scene.with_graphs(shader, GraphCode::masks) : shader;
}

Lights gather_lights(gpu::Graph& graph, Lighting& lighting, const ViewSet& views, const Shadows& shadows,
                     const ProbeTables& probes, const MediaTables& media, bool culls) {
    const Lighting::Handles tables = lighting.prepare(graph);
    // A grid is laid out from the lights' places, which the host does not know of replicas.
    return {tables,
            culls && lighting.replicas == nullptr
                ? cull_lights(graph, views, lighting.lights(), tables.worlds, tables.lights)
                : LightGrid{},
            shadows, probes, media};
}

LitPicture light_surfaces(gpu::Graph& graph, const Lights& lights, const ViewSet& views, const Visibility& visible,
                          const GBuffer& surface, const gpu::Image& occlusion, const LightingOptions& options) {
    const gpu::Image hdr = graph.create_image("hdr", {hdr_format(options.keeps_full_floats), views.atlas});
    const gpu::Buffer reflectors = options.max_traced_roughness
                                       ? graph.create_buffer("reflectors", views.atlas_pixels() * sizeof(uvec4))
                                       : gpu::Buffer{};
    const float max_traced_roughness = options.max_traced_roughness.value_or(0);
    const auto kernel = [&](const gpu::Shader& shader, bool lobes) {
        return gpu::Kernel(lights.for_rays(shader),
                           shaders::LightSurfacesConstants{.ray_features = lights.ray_features(),
                                                           .light_features = lights.surface_features(true, lobes),
                                                           .scene_features = lights.rays.scene.features()});
    };
    const bool show_background = options.shows_background;
    const gpu::Buffer table = views.table;
    const auto parameters = [=](gpu::Pass& pass) {
        return LightingParameters{.views = pass.read(table),
                                  .visibility = pass.read(visible.pixels),
                                  .light = lights.read(pass),
                                  .rays = lights.rays.read(pass),
                                  .geometric_normals = pass.read(surface.geometric_normals),
                                  .visibility_layers = pass.read(surface.visibility_layers),
                                  .lobes = pass.read(surface.lobes),
                                  .gbuffer = surface.sample(pass),
                                  .occlusion = occlusion ? pass.sample(occlusion) : no_occlusion,
                                  .shadow_mask = pass.sample(lights.shadows.mask),
                                  .largest_value = largest_value(hdr),
                                  .show_background = show_background,
                                  .max_traced_roughness = max_traced_roughness};
    };
    if (options.metering != nullptr) {
        meter_exposure(graph, views, kernel(shaders::meter_points, bool(surface.lobes)), parameters, *options.metering);
    }
    const auto light = [=](gpu::Pass& pass) {
        LightingParameters all = parameters(pass);
        all.reflectors = pass.write(reflectors);
        all.target = pass.write(hdr);
        return all;
    };
    graph.compute("lighting", kernel(shaders::light_surfaces, false), views.pixels(), light);
    if (surface.lobes) graph.compute("lighting.lobes", kernel(shaders::light_surfaces, true), views.pixels(), light);
    return {hdr, reflectors};
}

}  // namespace oriel
