// Edits. world_settle.cpp derives what follows from them.
#include "scene/world/world.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "scene/animation/tracks.h"
#include "scene/components/camera.h"
#include "scene/world/chunks.h"

namespace oriel::scene {
namespace {

void check_distinct(std::span<const uint> entities, uint end) {
    if (std::ranges::adjacent_find(entities, std::greater_equal()) == entities.end()) return;
    std::vector<bool> seen(end);
    for (std::size_t i = 0; i < entities.size(); ++i) {
        if (seen[entities[i]]) fail("entity {} of the list is in it twice", i);
        seen[entities[i]] = true;
    }
}

}  // namespace

uint World::create(std::string_view name, std::uint64_t serial) {
    const uint entity = indices_.take();
    has_reused_index_ |= entity != end();
    if (entity == end()) {
        if (entity % page_nodes == 0)
            pages_.emplace_back(std::pmr::polymorphic_allocator<>(&page_memory_).new_object<Page>());
        boxes_.emplace_back();
        generations_.emplace_back();
        serials_.emplace_back();
        pending_.bits.resize(end());
    }
    generations_[entity] = ++node(entity).generation;
    serials_[entity] = serial != 0 && serial <= last_serial_ ? serial : ++last_serial_;
    ++entity_count_;
    if (!name.empty()) extras(entity).name = name;
    return entity;
}

void World::destroy(uint entity) {
    apply_edits();
    std::vector<uint> family = {entity};
    for (std::size_t i = 0; i < family.size(); ++i) {
        const Extras* own = node(family[i]).extras.get();
        for (uint child = own ? own->first_child : no_entity; child != no_entity; child = extras(child).next_sibling) {
            family.push_back(child);
        }
    }
    for (auto member = family.rbegin(); member != family.rend(); ++member) {
        detach(*member);
        replace_mesh_renderer(*member, std::nullopt);
        set_landform(*member, nullptr);
        Node& dead = node(*member);
        if (dead.extras) std::ranges::copy(dead.extras->light_slots, std::back_inserter(orphaned_lights_));
        for (const ComponentSet::Item& item : ComponentSet(dead.components()))
            set_component(*member, *item.type, nullptr);
        dead = {.generation = ++generations_[*member], .was_caster = dead.was_caster};
        fixture_holders_.erase(*member);
        placeholders_.erase(*member);
        attached_.erase(*member);
        nest_holders_.erase(*member);
        keyed_.erase(*member);
        indices_.give_back(*member);
        --entity_count_;
    }
}

void World::warn(std::string warning) {
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(std::move(warning));
}

std::string World::label(uint entity) const {
    const Extras* own = (*this)[entity].extras.get();
    return own && !own->name.empty() ? fmt::format("the entity \"{}\"", own->name) : "an entity without a name";
}

Extras& World::extras(uint entity) {
    std::unique_ptr<Extras>& own = node(entity).extras;
    if (!own) own = std::make_unique<Extras>();
    return *own;
}

/// Threads may mark different entities at once, each with a list of its own.
LocalTransform& World::move(uint entity, std::vector<uint>& newly_changed) {
    if (pending_.bits[entity] == 0) newly_changed.push_back(entity);
    pending_.bits[entity] |= change::transform;
    return node(entity).transform;
}

void World::apply_edits() {
    const auto apply = [&](std::size_t list, std::vector<uint>& newly_changed) {
        const std::vector<TransformEdits::Edit>& edits = edits_.list(list);
        for (std::size_t i = 0; i < edits.size(); ++i) {
            if (i + prefetch_distance < edits.size()) prefetch(edits[i + prefetch_distance].entity);
            edits[i].apply_to(move(edits[i].entity, newly_changed));
        }
    };
    constexpr std::size_t worth_threads = 4096;
    if (edits_.size() < worth_threads) {
        for (auto left = edits_.used(); left != 0; left &= left - 1) apply(std::countr_zero(left), pending_.changed);
    } else {
        std::vector<std::vector<uint>> added(TransformEdits::list_count);
        parallel_for(added.size(), [&](std::size_t list) {
            std::vector<uint> own;
            own.reserve(edits_.list(list).size());
            apply(list, own);
            added[list] = std::move(own);
        });
        pending_.list(added);
    }
    edits_.clear();
}

LocalTransform World::transform(uint entity) {
    const std::scoped_lock lock(mutex);
    apply_edits();
    return node(entity).transform;
}

LocalTransform& World::move(uint entity) {
    apply_edits();
    return move(entity, pending_.changed);
}

void World::move_all(std::span<const uint> entities, const std::function<void(std::size_t, LocalTransform&)>& change) {
    check_distinct(entities, end());
    apply_edits();
    const auto move_chunk = [&](std::span<const uint> chunk, std::vector<uint>& newly_changed) {
        newly_changed.reserve(chunk.size());
        const auto first = std::size_t(chunk.data() - entities.data());
        for (std::size_t i = 0; i < chunk.size(); ++i) {
            if (i + 2 * prefetch_distance < chunk.size()) prefetch(chunk[i + 2 * prefetch_distance]);
            change(first + i, move(chunk[i], newly_changed));
        }
    };
    pending_.list(for_chunks<std::vector<uint>>(entities, move_chunk));
}

void World::detach(uint entity) {
    if (node(entity).parent() == no_entity) return;
    Extras& own = extras(entity);
    Extras& parent = extras(own.parent);
    (own.previous_sibling == no_entity ? parent.first_child : extras(own.previous_sibling).next_sibling) =
        own.next_sibling;
    (own.next_sibling == no_entity ? parent.last_child : extras(own.next_sibling).previous_sibling) =
        own.previous_sibling;
    own.parent = own.previous_sibling = own.next_sibling = own.class_ancestor = no_entity;
    own.world_from_entity.reset();
    --child_count_;
}

void World::set_name(uint entity, std::string_view name) {
    extras(entity).name = name;
    pending_.mark(entity, change::visibility);
}

void World::set_parent(uint entity, uint parent) {
    if (node(entity).parent() == parent) return;
    const bool has_children = node(entity).extras && extras(entity).first_child != no_entity;
    for (uint above = parent; above != no_entity; above = has_children ? node(above).parent() : no_entity) {
        if (above == entity) fail("{} cannot be the child of itself or of its own descendant", label(entity));
    }
    detach(entity);
    is_ranked_ = false;
    pending_.mark(entity, change::transform | change::visibility | change::dynamic_data);
    if (parent == no_entity) return;
    Extras& own = extras(entity);
    Extras& family = extras(parent);
    own.world_from_entity = std::make_unique<dmat4>(1);
    own.parent = parent;
    own.previous_sibling = std::exchange(family.last_child, entity);
    (own.previous_sibling == no_entity ? family.first_child : extras(own.previous_sibling).next_sibling) = entity;
    ++child_count_;
}

void World::put_before(uint entity, uint sibling) {
    detach(entity);
    Extras& own = extras(entity);
    own.world_from_entity = std::make_unique<dmat4>(1);
    own.parent = extras(sibling).parent;
    own.next_sibling = sibling;
    own.previous_sibling = std::exchange(extras(sibling).previous_sibling, entity);
    (own.previous_sibling == no_entity ? extras(own.parent).first_child : extras(own.previous_sibling).next_sibling) =
        entity;
    ++child_count_;
    is_ranked_ = false;
    pending_.mark(entity, change::transform);
}

void World::set_visible(uint entity, bool visible) {
    if (std::exchange(node(entity).visible, visible) != visible) pending_.mark(entity, change::visibility);
}

void World::set_casts_shadows(uint entity, bool casts) {
    if (std::exchange(node(entity).casts_shadows, casts) != casts) pending_.mark(entity, change::dynamic_data);
}

void World::set_parameters(uint entity, vec3 tint, vec3 emission) {
    extras(entity).tint = tint;
    extras(entity).emission = emission;
    pending_.mark(entity, change::dynamic_data);
}

void World::set_data(uint entity, vec4 data) {
    if (std::exchange(extras(entity).data, data) != data) pending_.mark(entity, change::dynamic_data);
}

void World::set_class_id(uint entity, uint id) {
    if (std::exchange(extras(entity).class_id, id) != id)
        pending_.mark(entity, change::visibility | change::dynamic_data);
}

void World::set_visibility_layers(uint entity, uint layers) {
    if (std::exchange(extras(entity).visibility_layers, layers) != layers) pending_.mark(entity, change::dynamic_data);
}

void World::set_nest(uint entity, std::shared_ptr<const Nest> nest) {
    if (nest) {
        nest_holders_.insert(entity);
    } else {
        nest_holders_.erase(entity);
    }
    extras(entity).nest = std::move(nest);
}

void World::announce(const std::shared_ptr<const FlatModel>& model) {
    for (const std::weak_ptr<Subscription>& held : subscriptions_) {
        if (const auto subscription = held.lock()) subscription->coming.emplace_back(model);
    }
}

void World::set_placeholder(uint entity, std::shared_ptr<const Placeholder> placeholder) {
    if (!placeholder && !node(entity).extras) return;
    placeholders_.erase(entity);
    if (placeholder) placeholders_.insert(entity);
    extras(entity).placeholder = std::move(placeholder);
}

void World::list_fixtures(uint entity) {
    if (node(entity).get<component::Camera>() || (flat(entity) && !flat(entity)->fixtures.empty())) {
        fixture_holders_.insert(entity);
    } else {
        fixture_holders_.erase(entity);
    }
}

void World::set_mesh_renderer(uint entity, const std::optional<MeshRenderer>& mesh_renderer) {
    if (has_component_geometry(entity))
        fail("{} shows a capture; give other geometry or materials to another entity", label(entity));
    replace_mesh_renderer(entity, mesh_renderer);
}

void World::replace_mesh_renderer(uint entity, const std::optional<MeshRenderer>& mesh_renderer) {
    Node& own = node(entity);
    const MeshRenderer* old = own.mesh_renderer ? &mesh_renderers_[own.mesh_renderer.index].frozen.source : nullptr;
    if (mesh_renderer ? old && *old == *mesh_renderer : !old) return;
    if (landform(entity)) fail("{} has a terrain or a scatter; give the model to another entity", label(entity));
    renumber(entity, mesh_renderer ? mesh_renderer->model->flat->pieces.size() : 0, own.copy_count());
    if (own.extras && !(old && mesh_renderer && old->model == mesh_renderer->model)) {
        own.extras->animator.reset();
        if (own.extras->tracks && own.extras->tracks->moves_nodes())
            keep_tracks(entity, own.extras->tracks->without_nodes());
    }
    if (own.extras && !mesh_renderer) own.extras->copies.reset();
    set_placeholder(entity, nullptr);
    if (old) {
        if (const std::optional<uint> heir = mesh_renderers_.leave(own.mesh_renderer))
            node(*heir).mesh_renderer.place = own.mesh_renderer.place;
    }
    own.mesh_renderer = mesh_renderer ? mesh_renderers_.join(*mesh_renderer, entity) : MeshRendererTable::Membership{};
    pending_.mark(entity, change::render_state);
    if (mesh_renderer && mesh_renderer->model->flat->light_count > 0) extras(entity);
    if (mesh_renderer && mesh_renderer->model->flat->rig.clip_count() > 0 && time_) animate(entity);
    list_fixtures(entity);
}

void World::set_copies(uint entity, std::shared_ptr<const Copies> copies) {
    renumber(entity, flat(entity)->pieces.size(), copies ? copies->entity_from_copy.size() : 1);
    extras(entity).copies = std::move(copies);
    pending_.mark(entity, change::render_state);
}

void World::set_landform(uint entity, std::shared_ptr<const Landform> form) {
    if (form == landform(entity)) return;
    if (node(entity).mesh_renderer)
        fail("{} has a model; give the terrain or the scatter to another entity", label(entity));
    renumber(entity, form ? form->id_count() : 0, 1);
    if (form) {
        landform_holders_.insert(entity);
    } else {
        landform_holders_.erase(entity);
    }
    if (!form) extras(entity).shaped_landform.reset();
    extras(entity).landform = std::move(form);
    pending_.mark(entity, change::render_state);
}

const std::shared_ptr<const Landform>& World::landform(uint entity) const {
    static const std::shared_ptr<const Landform> none;
    return (*this)[entity].extras ? (*this)[entity].extras->landform : none;
}

Animator& World::animate(uint entity) {
    std::unique_ptr<Animator>& animator = extras(entity).animator;
    if (!animator) animator = std::make_unique<Animator>(Animator{.model_pose = flat(entity)->rest});
    pending_.mark(entity, change::pose);
    return *animator;
}

void World::set_time(double seconds) {
    if (time_ == seconds) return;
    if (!time_) {
        for (const uint mesh_renderer : mesh_renderers_.with_clips()) {
            for (const uint entity : mesh_renderers_[mesh_renderer].users) animate(entity);
        }
    }
    time_ = seconds;
    time_changed_ = true;
    for (const uint entity : keyed_) play_tracks(entity);
}

void World::set_environment(const Environment& environment) {
    const bool has_z_up = is_z_up();
    environment_ = environment;
    environment_.is_z_up = has_z_up;
    for (const std::weak_ptr<Subscription>& held : subscriptions_) {
        if (const auto subscription = held.lock()) subscription->environment = true;
    }
}

void World::set_z_up(bool is_z_up) {
    environment_.is_z_up = mesh_renderers_.is_z_up = is_z_up;
}

void World::mark_previous() {
    settle();
    previous_.time = time();
    previous_.lights = lights().slots();
    previous_.bounds = bounds(false);
    previous_.entities.clear();
    previous_.entities.resize(end());
    for (uint entity = 0; entity < end(); ++entity) {
        const Node& own = node(entity);
        if (!own.mesh_renderer || out_of_reach_.contains(entity)) continue;
        previous_.entities[entity] = {own.generation, own.world_from_entity(),
                                      mesh_renderers_[own.mesh_renderer.index].frozen.flat,
                                      own.animator() ? std::make_unique<ModelPose>(model_pose(entity)) : nullptr,
                                      own.extras ? own.extras->copies : nullptr};
    }
}

const FlatModel* World::flat(uint entity) const {
    const MeshRendererTable::Membership mesh_renderer = (*this)[entity].mesh_renderer;
    return mesh_renderer ? mesh_renderers_[mesh_renderer.index].frozen.flat.get() : nullptr;
}

}  // namespace oriel::scene
