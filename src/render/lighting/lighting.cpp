#include "render/lighting/lighting.h"

#include <algorithm>
#include <glm/packing.hpp>
#include <utility>

#include "base/error.h"
#include "render/lighting/brdf_table.h"
#include "shaders/light_surfaces.h"
#include "shaders/meter.h"

namespace oriel {
namespace {

constexpr float full_turn = 2 * std::numbers::pi_v<float>;

PunctualLight make_row(const LightData& light, const dmat4& world_from_light) {
    const SplitPosition position{dvec3(world_from_light[3])};
    const dvec3 backward(world_from_light[2]);
    PunctualLight row{.position_high = position.high,
                      .inverse_range = light.range > 0 ? 1 / light.range : 0,
                      .position_low = position.low,
                      .cone_scale = 0,
                      .backward = glm::length(backward) > 0 ? glm::normalize(backward) : dvec3(0, 0, 1),
                      .cone_offset = 1,
                      .intensity = light.color * light.intensity,
                      .directional = light.type == LightType::directional};
    if (light.type == LightType::spot) {
        const float outer = std::cos(light.outer_cone_radians);
        row.cone_scale = 1 / std::max(std::cos(light.inner_cone_radians) - outer, 1e-6f);
        row.cone_offset = -outer * row.cone_scale;
    }
    return row;
}

gpu::SharedImage upload_brdf_table(gpu::Device& device, gpu::Uploader& uploader) {
    std::vector<uint> texels;
    for (const vec2& shares : make_brdf_table()) texels.push_back(glm::packHalf2x16(shares));
    auto image = std::make_shared<gpu::ImageResource>(
        device,
        gpu::ImageDescription{.format = VK_FORMAT_R16G16_SFLOAT, .size = uvec2(brdf_table_side), .storage = false});
    uploader.upload(image, 0, std::as_bytes(std::span(texels)));
    return image;
}

}  // namespace

void Lighting::apply(const Command& command) {
    if (const auto* set = std::get_if<command::SetWorld>(&command)) {
        set_world(*set);
    } else if (const auto* removal = std::get_if<command::RemoveWorld>(&command)) {
        worlds_.erase(removal->world);
    } else if (const auto* light = std::get_if<command::SetLight>(&command)) {
        LitWorld& lit = world(light->world);
        lit.lights[light->id] = make_row(light->light, light->world_from_light);
        lit.first_light.reset();
    } else if (const auto* gone = std::get_if<command::RemoveLight>(&command)) {
        LitWorld& lit = world(gone->world);
        if (lit.lights.erase(gone->id) == 0) fail("world {} has no light {}", uint(gone->world), uint(gone->id));
        lit.first_light.reset();
    } else {
        return;
    }
    changed_ = true;
}

Lighting::LitWorld& Lighting::world(WorldId id) {
    const auto found = worlds_.find(id);
    if (found == worlds_.end()) fail("there is no world {}", uint(id));
    return found->second;
}

void Lighting::set_world(const command::SetWorld& set) {
    const std::shared_ptr<const HdrImage>& image = set.environment.image;
    if (image && (image->pixels.empty() || image->pixels.size() != std::size_t{image->size.x} * image->size.y)) {
        fail("an environment of {}x{} cannot have {} pixels", image->size.x, image->size.y, image->pixels.size());
    }
    std::shared_ptr<const EnvironmentMaps> maps = image ? nullptr : studio_;
    for (auto other = worlds_.begin(); !maps && other != worlds_.end(); ++other) {
        if (other->second.environment.image == image) maps = other->second.maps;
    }
    if (!maps && image) maps = std::make_shared<EnvironmentMaps>(upload_environment(*image, device_, uploader_));
    if (!maps) maps = studio_ = std::make_shared<EnvironmentMaps>(upload_studio(device_, uploader_));

    LitWorld& lit = worlds_[set.world];
    lit.environment = set.environment;
    lit.maps = std::move(maps);
}

// Their order is that of a sum of floats, so it follows from the lights alone, not from their ids or their history.
void Lighting::place_lights(LitWorld& lit, uint first) {
    const auto bytes_of = [](const PunctualLight& row) {
        return std::string_view(reinterpret_cast<const char*>(&row), sizeof(row));
    };
    std::vector<std::pair<std::size_t, const PunctualLight*>> order;
    order.reserve(lit.lights.size());
    for (const auto& [id, row] : lit.lights) order.emplace_back(std::hash<std::string_view>{}(bytes_of(row)), &row);
    std::ranges::sort(order, [&](const auto& a, const auto& b) {
        return a.first != b.first ? a.first < b.first : bytes_of(*a.second) < bytes_of(*b.second);
    });
    lit.first_light = first;
    for (const auto& [hash, row] : order) light_table_.set(first++, *row);
}

void Lighting::fill_tables() {
    uint next_light = 0;
    for (auto& [id, lit] : worlds_) {
        const EnvironmentMaps& maps = *lit.maps;
        world_table_.set(uint(id), {.panorama = maps.panorama->sampled_index(),
                                    .background = maps.background->sampled_index(),
                                    .prefiltered = maps.prefiltered->sampled_index(),
                                    .scale = maps.scale * lit.environment.intensity,
                                    .turn = glm::fract(lit.environment.rotation_radians / full_turn),
                                    .first_light = next_light,
                                    .light_count = uint(lit.lights.size())});
        if (lit.first_light != next_light) place_lights(lit, next_light);
        next_light += uint(lit.lights.size());
    }
}

Lighting::Handles Lighting::prepare(gpu::Graph& graph) {
    if (!brdf_table_) brdf_table_ = upload_brdf_table(device_, uploader_);
    if (std::exchange(changed_, false)) fill_tables();
    Handles handles{.worlds = graph.import(world_table_.send(device_, uploader_)),
                    .lights = graph.import(light_table_.send(device_, uploader_)),
                    .brdf_table = graph.import(brdf_table_)};
    uploader_.flush();
    return handles;
}

gpu::Image light_surfaces(gpu::Graph& graph, Lighting& lighting, const ViewSet& views, const Visibility& visible,
                          const GBuffer& surface, const RenderSettings& settings, const FrameOutputs& outputs) {
    // Full floats stop short of their limit, so that the samples of a still can be summed.
    const VkFormat format = outputs.linear ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R16G16B16A16_SFLOAT;
    const float largest_value = outputs.linear ? 1e30f : 65504;
    const gpu::Image hdr = graph.create_image("hdr", {format, views.atlas});
    const Lighting::Handles light = lighting.prepare(graph);
    const bool show_background = settings.environment.background;
    const auto parameters = [=](gpu::Pass& pass, DeviceAddress view_table, uint target) {
        return LightingParameters{.views = view_table,
                                  .visibility = pass.read(visible.pixels),
                                  .worlds = pass.read(light.worlds),
                                  .lights = pass.read(light.lights),
                                  .gbuffer = surface.sample(pass),
                                  .brdf_table = pass.sample(light.brdf_table),
                                  .target = target,
                                  .largest_value = largest_value,
                                  .show_background = show_background};
    };
    const gpu::Buffer table = views.table;
    if (settings.exposure.automatic && outputs.display) {
        graph.compute("meter", shaders::meter, gpu::Groups{{views.count(), 1, 1}},
                      [=](gpu::Pass& pass) { return parameters(pass, pass.modify(table), 0); });
    }
    graph.compute("lighting", shaders::light_surfaces, views.pixels(),
                  [=](gpu::Pass& pass) { return parameters(pass, pass.read(table), pass.write(hdr)); });
    return hdr;
}

}  // namespace oriel
