// An entity's lifetime, name, transform, parent and children.
#include <cstring>
#include <glm/gtc/type_ptr.hpp>

#include "engine/checks.h"
#include "scene/nest/contents.h"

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

Quaternion to_quaternion(const dmat3& rotation) {
    return to_quaternion(scene::quaternion_of(rotation));
}

Transform to_public(const scene::LocalTransform& transform) {
    return {to_public(transform.position), to_quaternion(transform.rotation), to_public(transform.scale)};
}

Transform to_transform(const Matrix& matrix) {
    return to_public(scene::decompose(glm::make_mat4(matrix.data())));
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
    return to_public(Internals::world(*this).transform(index_));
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

Entity& Entity::look_at(const Vec3& target) {
    return look_at(target, to_public(Internals::world(*this).up()));
}

Entity& Entity::look_at(const Vec3& target, const Vec3& up) {
    const dvec3 forward = checked_vector(target, "the target") - to_vector(transform().position);
    if (glm::length(forward) == 0) fail("the target is the entity's own position; move one of them");
    if (glm::length(checked_vector(up, "the up vector")) == 0) fail("the up vector is zero");
    return set_rotation(to_quaternion(scene::rotation_toward(forward, to_vector(up))));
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
    return Internals::entities(anchor_, Internals::world(*this).children(index_));
}

Entity& Entity::set_parent(const std::optional<Entity>& parent) {
    scene::World& world = Internals::world(*this);
    if (parent && &Internals::world(*parent) != &world)
        fail("{} cannot have a parent in another scene", world.label(index_));
    scene::complete_nest_around(world, index_);
    world.set_parent(index_, parent ? parent->index_ : no_entity);
    return *this;
}

std::optional<std::string> Entity::attachment() const {
    const scene::Extras* extras = Internals::world(*this)[index_].extras.get();
    return extras && !extras->attach_to.empty() ? std::optional(extras->attach_to) : std::nullopt;
}

Entity& Entity::attach_to(const std::optional<std::string>& node) {
    scene::World& world = Internals::world(*this);
    const uint parent = world[index_].parent();
    if (node && parent == no_entity) fail("{} has no parent to be attached to; give it one first", world.label(index_));
    if (node) mesh_renderer_of(world, parent).flat->find_node(*node);
    world.set_attachment(index_, node.value_or(""));
    return *this;
}

std::optional<Entity> Entity::holder() const {
    const uint holder = scene::holder_of(Internals::world(*this), index_);
    return holder == no_entity ? std::nullopt : std::optional(Internals::entity(anchor_, holder));
}

bool Entity::visible() const {
    return Internals::world(*this)[index_].visible;
}

Entity& Entity::set_visible(bool visible) {
    Internals::world(*this).set_visible(index_, visible);
    return *this;
}

}  // namespace oriel::inline v1
