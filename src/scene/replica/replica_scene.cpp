#include "scene/replica/replica_scene.h"

#include <algorithm>
#include <ranges>

#include "base/error.h"
#include "scene/components/camera.h"
#include "scene/components/light.h"
#include "scene/io/copy_world.h"
#include "scene/query/object_frames.h"

namespace oriel::scene {
namespace {

constexpr std::uint64_t most_slots = 1 << 14;  // of one replica, whose instances are sorted by counting
constexpr std::uint64_t most_rows = 1 << 23;   // nodes, instances or lights, in all replicas

NodeState first_state(const World& world, uint entity) {
    const Node& node = world[entity];
    const InstanceState own = world.state(entity);
    const auto* component = node.get<component::Light>();
    const LightData light = component != nullptr ? *component : component::Light{};
    return {.pose = local_pose(node.transform.position, rotation_of(node.transform.rotation).value_or(dmat3(1))),
            .scale = node.transform.scale,
            .visible = node.visible,
            .tint = vec4(own.tint, 1),
            .emission = own.emission,
            .data = own.data,
            .base_color = vec3(-1),
            .roughness = -1,
            .metallic = -1,
            .texture_choice = no_choice,
            .shape_choice = no_choice,
            .light_color = light.color,
            .light_intensity = light.intensity,
            .light_range = light.range};
}

NodeState link_state(const dmat4& parent_from_link) {
    return {.pose = local_pose(parent_from_link[3], dmat3(parent_from_link)), .scale = vec3(1), .visible = 1};
}

/// Returns the column of each of a robot's joints in an array whose columns have these names.
std::vector<std::optional<uint>> joint_columns(const FlatModel& flat, std::span<const std::string> names) {
    std::vector<std::optional<uint>> columns(flat.model.joints.size());
    for (uint column = 0; column < (names.empty() ? columns.size() : names.size()); ++column) {
        std::optional<uint>& own = columns[names.empty() ? column : flat.find_joint(names[column])];
        if (own) fail("the joint \"{}\" is named twice", names[column]);
        own = column;
    }
    return columns;
}

void check_can_differ(const World& world, uint entity) {
    const auto refuse = [&](std::string_view what) {
        fail("{} has {}, which all worlds share; select neither it nor its ancestors", world.label(entity), what);
    };
    if (world.landform(entity)) refuse("a terrain or a scatter");
    // The GPU places a selected entity from the plain transforms of its ancestors.
    for (uint above = entity; above != no_entity; above = world[above].parent()) {
        const Extras* own = world[above].extras.get();
        if (own == nullptr) continue;
        if (!own->tracks && (!world.socket_of(above) || is_articulated(world, own->parent))) continue;
        fail("{} has \"{}\", which all worlds share; select neither it, its ancestors nor its descendants",
             world.label(above), own->tracks ? "tracks" : "attach_to");
    }
    for (const ComponentSet::Item& item : world[entity].components()) {
        if (item.type == &component::Light::component_type || item.type == &component::Camera::component_type) continue;
        refuse(fmt::format("the component \"{}\"", item.type->key));
    }
}

void note_textures(const World& world, ReplicaLayout& layout) {
    layout.has_base_textures = layout.has_other_textures = !world.landform_holders().empty();
    for (const auto& [mesh_renderer, index] : world.mesh_renderers().all()) {
        const FlatModel& flat = *mesh_renderer.model->flat;
        for (const ModelPart& part : flat.parts) {
            const uint slot = flat.material_of(part, mesh_renderer.variant);
            const auto& replacement = mesh_renderer.override_of(slot);
            const auto material = replacement ? replacement->current() : flat.materials[slot];
            for (const TextureSlot* own : all_slots(*material)) {
                (own == &material->base_color_texture ? layout.has_base_textures : layout.has_other_textures) |=
                    own->texture != nullptr;
            }
        }
    }
}

}  // namespace

LocalPose local_pose(const dvec3& position, const dmat3& rotation) {
    const vec3 high = position;
    return {high, position - dvec3(high), rotation};
}

ReplicaScene::ReplicaScene(const World& original, World& own, uint replica_count)
    : world_(own), replica_count_(replica_count), twins_(copy_world(original, own)) {
    own.adopt_ids(original, twins_);
    own.settle();
    for (uint entity = 0; entity < original.end(); ++entity) generations_.push_back(original.generation(entity));
}

uint ReplicaScene::twin_of(uint entity, uint generation) const {
    return entity < twins_.size() && generations_[entity] == generation ? twins_[entity] : no_entity;
}

std::pair<uint, dmat4> ReplicaScene::Robot::carrier_of(uint model_node) const {
    const std::optional<uint> link = link_of_node[model_node];
    return link ? std::pair(first_node + *link, links[*link].link_from_model) : std::pair(first_node - 1, dmat4(1));
}

uint ReplicaScene::add_node(Member member, const NodeState& state) {
    nodes_.push_back(member);
    new_states_.push_back(state);
    return node_count() - 1;
}

void ReplicaScene::add_entity(uint entity) {
    const uint above = world_[entity].parent();
    uint parent = above == no_entity ? no_parent : node_by_entity_.at(above);
    if (const std::optional<uint> socket = robots_.contains(above) ? world_.socket_of(entity) : std::nullopt) {
        const Robot& robot = robots_.at(above);
        const auto [carrier, carrier_from_model] = robot.carrier_of(*socket);
        parent = add_node({.parent = carrier}, link_state(carrier_from_model * robot.model_from_node[*socket]));
    }
    const uint node = node_by_entity_[entity] = add_node({entity, parent}, first_state(world_, entity));
    if (!is_articulated(world_, entity)) return;
    const Robot& robot = robots_[entity] = {find_robot_links(world_, entity), node + 1};
    for (const RobotLink& link : robot.links) {
        add_node({.parent = link.parent ? robot.first_node + *link.parent : node}, link_state(link.parent_from_link));
    }
}

uint ReplicaScene::node_of(uint entity) {
    std::vector<uint> missing;
    for (uint above = entity; above != no_entity && !node_by_entity_.contains(above); above = world_[above].parent()) {
        missing.push_back(above);
    }
    for (const uint next : missing | std::views::reverse) add_entity(next);
    return node_by_entity_.at(entity);
}

ReplicaScene::DrivenLinks ReplicaScene::driven_links(std::span<const uint> entities,
                                                     std::span<const std::string> joint_names) const {
    DrivenLinks driven{.column_count = uint(joint_names.size())};
    for (uint item = 0; item < entities.size(); ++item) {
        const std::string label = world_.label(entities[item]);
        const auto robot = robots_.find(entities[item]);
        if (robot == robots_.end()) fail("{} has no joints, or has copies; select the robots apart", label);
        const auto columns =
            referred_from(label, [&] { return joint_columns(*world_.flat(robot->first), joint_names); });
        if (joint_names.empty() && item == 0) driven.column_count = uint(columns.size());
        if (joint_names.empty() && columns.size() != driven.column_count) {
            fail("{} has {} joints, but {} has {}; select them apart", label, columns.size(), world_.label(entities[0]),
                 driven.column_count);
        }
        for (uint index = 0; index < robot->second.links.size(); ++index) {
            const RobotLink& link = robot->second.links[index];
            const std::optional<uint> column = columns[link.joint];
            if (!column) continue;
            driven.nodes.push_back(robot->second.first_node + index);
            LinkDrive& drive = driven.drives.emplace_back(link.drive);
            drive.robot = item;
            drive.column = *column;
        }
    }
    return driven;
}

uint ReplicaScene::part_count(uint entity) const {
    const FlatModel* flat = world_.flat(entity);
    return flat != nullptr ? uint(flat->parts.size()) * world_[entity].copy_count() : 0;
}

std::vector<uint> ReplicaScene::families_of(std::span<const uint> entities) const {
    std::vector<uint> all(entities.begin(), entities.end());
    std::set<uint> listed(all.begin(), all.end());
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Extras* own = world_[all[index]].extras.get();
        for (uint child = own ? own->first_child : no_entity; child != no_entity;
             child = world_[child].extras->next_sibling) {
            if (listed.insert(child).second) all.push_back(child);
        }
    }
    return all;
}

void ReplicaScene::check_selection(std::span<const uint> entities, std::span<const uint> families,
                                   uint chosen_parts) const {
    std::map<uint, uint> slots;  // by entity
    for (const Member& node : nodes_) {
        if (node.entity == no_entity) continue;
        slots[node.entity] = node.differs ? std::max(part_count(node.entity), node.chosen_parts) : 0;
    }
    for (const uint entity : families) {
        check_can_differ(world_, entity);
        slots[entity] = std::max(slots[entity], part_count(entity));
    }
    for (const uint entity : entities) {
        if (chosen_parts > 0 && part_count(entity) == 0) {
            fail("{} has no geometry for the meshes to replace; give it a mesh first", world_.label(entity));
        }
        slots[entity] = std::max(slots[entity], chosen_parts);
    }
    std::uint64_t slot_count = 0;
    std::uint64_t node_count = slots.size();
    std::uint64_t light_count = world_.lights().count();
    for (const auto& [entity, count] : slots) {
        slot_count += count;
        if (is_articulated(world_, entity)) node_count += find_robot_links(world_, entity).links.size();
        if (!world_[entity].shown) world_.for_each_light(entity, [&](const auto&...) { ++light_count; });
    }
    if (slot_count > most_slots) {
        fail("each world would have {} meshes of its own, but may have {}; select fewer entities", slot_count,
             most_slots);
    }
    if (const std::uint64_t rows = std::max<std::uint64_t>({slot_count, node_count, light_count}) * replica_count_;
        rows > most_rows) {
        fail("the worlds would have {} entities, meshes or lights in all, but may have {}; make fewer worlds", rows,
             most_rows);
    }
}

ReplicaScene::Selection ReplicaScene::select(std::span<const uint> entities, const Choices& choices) {
    world_.settle();
    uint chosen_parts = 0;
    for (const Choices::Shape& shape : choices.shapes) {
        if (shape.model->flat->parts.empty())
            fail("meshes: choice {} has no triangles", &shape - choices.shapes.data());
        chosen_parts = std::max(chosen_parts, uint(shape.model->flat->parts.size()));
    }
    const std::vector<uint> families = families_of(entities);
    check_selection(entities, families, chosen_parts);

    Selection selection{.first_shape = uint(choices_.size()), .first_texture = uint(textures_.size())};
    for (const uint entity : families) nodes_[node_of(entity)].differs = true;
    for (const uint entity : entities) {
        Member& node = nodes_[selection.nodes.emplace_back(node_of(entity))];
        node.chosen_parts = std::max(node.chosen_parts, chosen_parts);
        world_.set_visible(entity, false);
    }
    for (const Choices::Shape& shape : choices.shapes) {
        const uint entity = choices_.emplace_back(world_.create(), shape.takes_material).entity;
        world_.set_mesh_renderer(entity, MeshRenderer{shape.model});
        world_.set_visible(entity, false);
    }
    textures_.insert(textures_.end(), choices.textures.begin(), choices.textures.end());
    return selection;
}

void ReplicaScene::add_shape(ReplicaLayout& layout, const Extractor& sent, uint entity, bool takes_material) const {
    const Node& node = world_[entity];
    layout.shapes.push_back(
        {uint(layout.parts.size()), part_count(entity), takes_material, world_.state(entity).traits.shape_size});
    auto prototype = uint(sent.first_instance(entity));
    const FlatModel& flat = *world_.flat(entity);
    const auto robot = robots_.find(entity);
    for (const ModelPart& part : flat.parts) {
        const auto [link, link_from_model] = robot == robots_.end()
                                                 ? std::pair(no_parent, dmat4(1))
                                                 : robot->second.carrier_of(flat.pieces[part.piece].node);
        for (uint copy = 0; copy < node.copy_count(); ++copy) {
            const dmat4 node_from_part = node.world_from_copy(link_from_model, copy) *
                                         world_.model_pose(entity).pieces[part.piece].model_from_piece;
            layout.parts.push_back({InstanceId(prototype++), node_from_part, node_from_part, link});
        }
    }
}

void ReplicaScene::add_owners(std::span<ReplicaLayout::Part> parts, uint entity, bool inherits_classes) const {
    const ObjectSpaces spaces(world_, entity, inherits_classes);
    const uint copy_count = world_[entity].copy_count();
    for (uint index = 0; index < parts.size(); ++index) {
        const ObjectSpace space = spaces.of(index % copy_count, world_.flat(entity)->parts[index / copy_count].piece);
        const auto [owner, owner_from_entity] = space.node && robots_.contains(entity)
                                                    ? robots_.at(entity).carrier_of(*space.node)
                                                    : std::pair(node_by_entity_.at(space.entity), dmat4(1));
        parts[index].owner = owner;
        parts[index].owner_from_space = owner_from_entity * space.entity_from_space;
    }
}

bool ReplicaScene::has_current_textures(const ReplicaLayout& layout) const {
    return std::ranges::equal(layout.textures, textures_, {}, {},
                              [](const auto& texture) { return texture->in_space(true); });
}

ReplicaLayout ReplicaScene::layout(const Extractor& sent, const ReplicaLayout* earlier, bool inherits_classes) const {
    ReplicaLayout layout{.shared_bounds = world_.bounds(), .is_animated = world_.has_time()};
    note_textures(world_, layout);
    layout.has_base_textures |= !textures_.empty();
    for (const auto& [entity, takes_material] : choices_) add_shape(layout, sent, entity, takes_material);
    for (const auto& texture : textures_) layout.textures.push_back(texture->in_space(true));
    for (const auto& [entity, parent, differs, chosen_parts] : nodes_) {
        const auto index = uint(layout.nodes.size());
        ReplicaLayout::Node& node = layout.nodes.emplace_back();
        node.parent = parent;
        if (!differs) continue;
        const Node& own = world_[entity];
        bool is_own_light = own.get<component::Light>() != nullptr;
        world_.for_each_light(
            entity, [&](const LightData& light, const dmat4& place, const std::optional<Box>& housing) {
                layout.lights.push_back({index, std::exchange(is_own_light, false), light, place, housing});
            });
        if (part_count(entity) == 0) continue;
        node = {node.parent, uint(layout.shapes.size()), std::max(part_count(entity), chosen_parts), own.first_id,
                world_.state(entity)};
        add_shape(layout, sent, entity, false);
        add_owners(std::span(layout.parts).last(part_count(entity)), entity, inherits_classes);
    }
    if (earlier == nullptr) return layout;
    std::map<InstanceId, const dmat4*> before;
    for (const ReplicaLayout::Part& part : earlier->parts) before[part.prototype] = &part.node_from_part;
    for (ReplicaLayout::Part& part : layout.parts) {
        if (const auto found = before.find(part.prototype); found != before.end())
            part.earlier_node_from_part = *found->second;
    }
    return layout;
}

}  // namespace oriel::scene
