#include "render/worlds/replica_lighting.h"

#include "shaders/place_lights.h"

namespace oriel {
namespace {

void resize(gpu::Device& device, gpu::SharedBuffer& buffer, std::uint64_t bytes) {
    if (!buffer || buffer->size() != bytes) buffer = std::make_shared<gpu::BufferResource>(device, bytes);
}

LightRecord record_of(const ReplicaLayout::Light& own) {
    // A light that starts dark may yet cast shadows.
    LightData light = own.light;
    if (own.follows_state) light.color = vec3(light.intensity = 1);
    return {make_light_row(light, dmat4(1), own.housing), to_affine(own.node_from_light), own.node, own.follows_state};
}

dmat4 transform_of(const dvec3& right, const dvec3& backward, const dvec3& position) {
    return {dvec4(right, 0), dvec4(glm::cross(backward, right), 0), dvec4(backward, 0), dvec4(position, 1)};
}

/// `linear` is that of the light's transform, with its scale.
command::SetLight placed_light(const ReplicaLayout::Light& own, const PunctualLight& row, const dmat3& linear) {
    LightData light = own.light;
    light.intensity = std::max({row.intensity.r, row.intensity.g, row.intensity.b});
    light.color = row.intensity / light.intensity;
    light.range = row.inverse_range > 0 ? 1 / row.inverse_range : 0;
    const dvec3 across = glm::cross(linear[1], dvec3(row.backward));
    const dvec3 right = glm::length(across) > 0 ? glm::normalize(across) : dvec3(1, 0, 0);
    command::SetLight placed{
        .light = light,
        .world_from_light = transform_of(right, row.backward, dvec3(row.position_high) + dvec3(row.position_low))};
    if (own.housing) placed.housing = transformed(*own.housing, dmat4(linear));
    return placed;
}

}  // namespace

void ReplicaLighting::arrange(gpu::Device& device, Lighting& lighting, WorldId world, const ReplicaLayout& layout) {
    if (layout.lights.empty() && !layout.varies_environment) return;
    while (maps_.size() < environments_.size()) maps_.push_back(lighting.maps_for(environments_[maps_.size()]));
    is_z_up_ = lighting.is_z_up(world);
    records_.clear();
    for (const HeldLight* light : lighting.lights().of(world).ordered) {
        if (!layout.varies_environment || !(light->row.flags & light_of_environment))
            records_.push_back({.row = light->row, .node = no_parent});
    }
    shared_count_ = uint(records_.size());
    for (const ReplicaLayout::Light& own : layout.lights) {
        lighting.lights().note_mask(records_.emplace_back(record_of(own)).row);
    }

    if (layout.varies_environment && std::ranges::any_of(maps_, [](const auto& maps) { return bool(maps->sun); }))
        records_.push_back({.row = {.flags = light_of_environment}, .node = no_parent});

    const std::uint64_t light_count = records_.size() * (records_.size() > shared_count_ ? replica_count_ : 1);
    resize(device, tables_.worlds, replica_count_ * sizeof(WorldLighting));
    resize(device, tables_.lights, (light_count + 1) * sizeof(PunctualLight));  // see light_of in punctual.glsl
}

ReplicaLighting::Downloads ReplicaLighting::place(gpu::Graph& graph, const NodeTables& nodes, gpu::Buffer environments,
                                                  bool downloads) const {
    if (!tables_.worlds) return {};
    std::vector<WorldLighting> rows;
    std::vector<PunctualLight> sun_rows;
    for (const auto& maps : maps_) {
        rows.emplace_back(maps->row()).is_z_up = is_z_up_;
        sun_rows.push_back(make_light_row(maps->sun.value_or(EnvironmentSun{}), {}));
    }
    const gpu::Buffer suns = graph.upload("worlds.environments", sun_rows);
    const auto light_count = uint(records_.size());
    const std::uint64_t own_count = std::uint64_t{light_count - shared_count_} * replica_count_;
    const gpu::Buffer choices = graph.upload("worlds.environments", rows);
    const gpu::Buffer records = records_.empty() ? gpu::Buffer{} : graph.upload("worlds.lights", records_);
    const gpu::Buffer worlds = graph.import(tables_.worlds);
    const gpu::Buffer lights = graph.import(tables_.lights);
    const gpu::Buffer turns = graph.create_buffer("light turns", (own_count + 1) * sizeof(mat3));
    graph.compute("worlds.lights", shaders::place_lights, gpu::Threads{{light_count + 1, replica_count_, 1}},
                  [=, shared_count = shared_count_, choice_count = uint(rows.size())](gpu::Pass& pass) {
                      return PlaceLightsParameters{nodes.read(pass),   pass.read(records), pass.read(environments),
                                                   pass.read(choices), pass.read(suns),    pass.write(worlds),
                                                   pass.write(lights), pass.write(turns),  light_count,
                                                   shared_count,       choice_count};
                  });
    if (!downloads) return {};
    return {graph.download("worlds.read", lights), graph.download("worlds.read", turns),
            graph.download("worlds.read", environments)};
}

std::vector<Command> ReplicaLighting::describe(const Downloads& placed, const ReplicaLayout& layout,
                                               const WorldLights& shared, uint replica, WorldId own) const {
    const auto [choice, intensity, rotation_radians] = placed.environments.read<EnvironmentState>()[replica];
    std::vector<Command> commands;
    commands.emplace_back(command::SetWorld{own,
                                            {environments_[std::min<std::size_t>(choice, environments_.size() - 1)],
                                             intensity, rotation_radians, is_z_up_}});
    const auto add = [&](command::SetLight light) {
        light.world = own;
        light.id = LightId(commands.size());
        commands.emplace_back(light);
    };
    for (const HeldLight* held : shared.ordered) {
        if (held->row.flags & light_of_environment) continue;
        add({.light = held->data,
             .world_from_light = transform_of(held->right, held->row.backward, held->position),
             .housing = held->housing});
    }
    for (std::size_t index = 0; index < layout.lights.size(); ++index) {
        const PunctualLight& row =
            placed.lights.read<PunctualLight>()[replica * records_.size() + shared_count_ + index];
        if (row.intensity == vec3(0)) continue;
        add(placed_light(layout.lights[index], row,
                         placed.turns.read<mat3>()[replica * (records_.size() - shared_count_) + index]));
    }
    return commands;
}

}  // namespace oriel
