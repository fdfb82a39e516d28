// An entity's lifetime, name, transform, parent and children.
#include <cstring>

#include "engine/checks.h"

namespace oriel::inline v1 {

using scene::no_entity;

void Internals::refuse_stale(const Entity& entity) {
    if (!entity.anchor_) fail("the entity handle is empty; get one from Scene::create");
    fail("the entity handle is stale: {} has been destroyed", entity.anchor_->world ? "the entity" : "its scene");
}

Matrix to_public(const dmat4& transform) {
    Matrix matrix;
    std::memcpy(matrix.data(), &transform, sizeof(matrix));
    return matrix;
}

Transform to_transform(const Matrix& matrix) {
    const auto column = [&](std::size_t index) {
        return dvec3(matrix[4 * index], matrix[4 * index + 1], matrix[4 * index + 2]);
    };
    const dmat3 linear(column(0), column(1), column(2));
    const dmat3 rotation = scene::rotation_within(dmat4(linear)).value_or(dmat3(1));
    const dvec4 turn = scene::quaternion_of(rotation);
    const auto scale = [&](int axis) { return glm::dot(linear[axis], rotation[axis]); };
    return {to_public(column(3)), {turn.x, turn.y, turn.z, turn.w}, {scale(0), scale(1), scale(2)}};
}

bool Entity::alive() const {
    return Internals::world_if_alive(*this) != nullptr;
}

void Entity::destroy() {
    Internals::world(*this).destroy(index_);
}

std::string Entity::name() const {
    const scene::Node& node = Internals::world(*this)[index_];
    return node.extras ? node.extras->name : "";
}

Entity& Entity::set_name(std::string_view name) {
    Internals::world(*this).set_name(index_, name);
    return *this;
}

Transform Entity::transform() const {
    const auto [position, turn, scale] = Internals::world(*this).transform(index_);
    return {to_public(position), {turn.x, turn.y, turn.z, turn.w}, to_public(scale)};
}

Entity& Entity::set_transform(const Transform& transform) {
    scene::World& world = Internals::world(*this);
    const auto [position, rotation, scale] = checked_transform(transform);
    world.set_position(index_, position);
    world.set_rotation(index_, rotation);
    world.set_scale(index_, scale);
    return *this;
}

Entity& Entity::set_position(const Vec3& position) {
    Internals::world(*this).set_position(index_, checked_vector(position, "the position"));
    return *this;
}

Entity& Entity::set_rotation(const Quaternion& rotation) {
    Internals::world(*this).set_rotation(index_, checked_rotation(rotation));
    return *this;
}

Entity& Entity::set_scale(const Vec3& scale) {
    Internals::world(*this).set_scale(index_, checked_vector(scale, "the scale"));
    return *this;
}

Entity& Entity::look_at(const Vec3& target, const Vec3& up) {
    const dvec3 forward = checked_vector(target, "the target") - to_vector(transform().position);
    if (glm::length(forward) == 0) fail("the target is the entity's own position; move one of them");
    if (glm::length(checked_vector(up, "the up vector")) == 0) fail("the up vector is zero");
    const dvec4 turn = scene::quaternion_of(scene::rotation_toward(forward, to_vector(up)));
    return set_rotation({turn.x, turn.y, turn.z, turn.w});
}

Matrix Entity::world_matrix() const {
    scene::World& world = Internals::world(*this);
    if (world[index_].parent() == no_entity) return to_public(world.transform(index_).matrix());
    return to_public((*Settled(world))[index_].world_from_entity());
}

Vec3 Entity::world_position() const {
    const Matrix matrix = world_matrix();
    return {matrix[12], matrix[13], matrix[14]};
}

std::optional<Entity> Entity::parent() const {
    const uint parent = Internals::world(*this)[index_].parent();
    if (parent == no_entity) return std::nullopt;
    return Internals::entity(anchor_, parent);
}

std::vector<Entity> Entity::children() const {
    const scene::World& world = Internals::world(*this);
    std::vector<Entity> children;
    uint child = world[index_].extras ? world[index_].extras->first_child : no_entity;
    for (; child != no_entity; child = world[child].extras->next_sibling) {
        children.push_back(Internals::entity(anchor_, child));
    }
    return children;
}

Entity& Entity::set_parent(const std::optional<Entity>& parent) {
    scene::World& world = Internals::world(*this);
    if (parent && &Internals::world(*parent) != &world)
        fail("{} cannot have a parent in another scene", world.label(index_));
    world.set_parent(index_, parent ? parent->index_ : no_entity);
    return *this;
}

bool Entity::visible() const {
    return Internals::world(*this)[index_].visible;
}

Entity& Entity::set_visible(bool visible) {
    Internals::world(*this).set_visible(index_, visible);
    return *this;
}

}  // namespace oriel::inline v1
