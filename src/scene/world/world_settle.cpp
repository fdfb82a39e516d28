// What follows from edits: world transforms, poses, bounds, lights, and which lights a change has disturbed.
#include <algorithm>
#include <atomic>
#include <utility>

#include "base/error.h"
#include "scene/animation/node_edits.h"
#include "scene/components/light.h"
#include "scene/world/chunks.h"
#include "scene/world/landform.h"
#include "scene/world/world.h"

namespace oriel::scene {
namespace {

constexpr std::uint8_t inherited = change::transform | change::visibility;

/// The largest element of an instance's transform. Floats hold it with room for the sums of a product.
constexpr double max_element = 1e36;

bool within_reach(const Box& box) {
    return box.empty() || glm::all(glm::lessThanEqual(glm::max(-box.min, box.max), dvec3(max_reach)));
}

Box landform_bounds(const Node& own) {
    const Box box = (own.extras->shaped_landform ? own.extras->shaped_landform : own.extras->landform)->bounds();
    const dvec3 origin(own.world_from_entity()[3]);
    return {box.min + origin, box.max + origin};
}

/// Which lights any thread has found to be disturbed.
struct Disturbances {
    std::vector<std::atomic<bool>> by_light;
    std::atomic<uint> count = 0;
};

}  // namespace

/// What one thread learns from its share of the changed entities.
struct World::Findings {
    Box bounds;
    std::uint64_t vacated = 0;  // boxes that were there before
    std::vector<uint> with_lights;
    std::vector<uint> out_of_reach;
    std::vector<uint> disturbed;
    Disturbances* shared = nullptr;
    std::vector<ClipSample> samples;
    HostPose host;
};

void World::spread_to_descendants() {
    const auto tops = for_chunks<std::vector<uint>>(pending_.changed, [&](auto chunk, std::vector<uint>& found) {
        for (const uint entity : chunk) {
            if (!(pending_.bits[entity] & inherited) || !node(entity).extras) continue;
            uint above = node(entity).parent();
            while (above != no_entity && !(pending_.bits[above] & inherited)) above = node(above).parent();
            if (above == no_entity) found.push_back(entity);
        }
    });
    std::vector<uint> roots;
    for (const std::vector<uint>& found : tops) roots.insert(roots.end(), found.begin(), found.end());

    // The families of these entities are disjoint, and nothing above them changes.
    const auto added = for_chunks<std::vector<uint>>(roots, [&](auto chunk, std::vector<uint>& newly_changed) {
        std::vector<uint> stack(chunk.begin(), chunk.end());
        while (!stack.empty()) {
            const uint entity = stack.back();
            stack.pop_back();
            Node& own = node(entity);
            const Node* parent = own.parent() == no_entity ? nullptr : &node(own.parent());
            if (parent) *own.extras->world_from_entity = world_from_socket(entity) * own.transform.matrix();
            const bool shown = own.visible && (!parent || parent->shown);
            if (std::exchange(own.shown, shown) != shown) pending_.bits[entity] |= change::dynamic_data;
            const uint ancestor = parent ? class_owner(own.parent()) : no_entity;
            if (std::exchange(own.extras->class_ancestor, ancestor) != ancestor) {
                pending_.bits[entity] |= change::dynamic_data;
            }
            for (uint child = own.extras->first_child; child != no_entity; child = node(child).extras->next_sibling) {
                if (pending_.bits[child] == 0) newly_changed.push_back(child);
                pending_.bits[child] |= pending_.bits[entity] & inherited;
                stack.push_back(child);
            }
        }
    });
    pending_.list(added);
}

Box World::place(const Node& own, const dmat4& world_from_entity, const Box& in_model) const {
    const Box box = own.place(world_from_entity, in_model);
    const double offset = mesh_renderers_[own.mesh_renderer.index].frozen.max_offset;
    return {box.min - offset, box.max + offset};
}

// Matrices that are handed between functions through memory would take most of its time, so all is inlined.
[[gnu::flatten]] void World::settle_entity(uint entity, Findings& findings) {
    Node& own = node(entity);
    std::uint8_t& changes = pending_.bits[entity];
    if (own.parent() == no_entity && std::exchange(own.shown, own.visible) != own.visible) {
        changes |= change::dynamic_data;
    }
    const FlatModel* model = flat(entity);
    const bool has_lights = own.extras && (own.get<component::Light>() || !own.extras->light_slots.empty() ||
                                           (model && model->light_count > 0));
    if (has_lights) findings.with_lights.push_back(entity);

    const dmat4 world_from_entity = own.world_from_entity();
    const double largest = largest_element(world_from_entity);
    const bool has_extracted_component = own.has_extracted_component();
    bool reachable = largest <= max_reach || !(model || has_lights || has_extracted_component);
    if (has_extracted_component) changes |= change::components;
    Box box;
    if (model) {
        if (own.animator() && (changes & (change::pose | change::render_state))) {
            sample_clips(entity, time(), findings.samples);
            model->pose(findings.samples, host_pose(entity, time(), findings.host), revision_,
                        own.extras->animator->model_pose);
        }
        const ModelPose& posed = model_pose(entity);
        box = place(own, world_from_entity, posed.bounds);
        const double product = largest * posed.largest_element * (own.copies() ? own.copies()->largest_element : 1);
        reachable = reachable && within_reach(box) && product <= max_element;
    }
    if (own.extras && own.extras->landform) {
        box = landform_bounds(own);
        reachable = largest <= max_reach && within_reach(box);
    }
    if (!reachable) findings.out_of_reach.push_back(entity);
    if (!reachable || !own.shown) box = {};

    const Box before = std::exchange(boxes_[entity], box);
    findings.bounds.add(box);
    if (!before.empty()) ++findings.vacated;

    const bool is_caster = model && own.casts_shadows && !box.empty();  // a landform's streamer disturbs lights itself
    const bool was_caster = std::exchange(own.was_caster, is_caster);
    const bool reshaped =
        (changes & change::dynamic_data) && model && mesh_renderers_[own.mesh_renderer.index].frozen.graph_shapes_it;
    const bool same_shadow =
        is_caster == was_caster && !reshaped && !(changes & (change::transform | change::pose | change::render_state));
    if (same_shadow || findings.shared->count == lights_.count()) return;
    const auto disturb = [&](uint light) {
        std::atomic<bool>& known = findings.shared->by_light[light];
        if (known || known.exchange(true)) return;
        findings.disturbed.push_back(light);
        ++findings.shared->count;
    };
    if (was_caster) lights_.for_each_reaching(before, disturb);
    if (is_caster) lights_.for_each_reaching(box, disturb);
}

void World::for_each_light(uint entity, const LightVisitor& visit) const {
    const Node& own = (*this)[entity];
    if (const auto* light = own.get<component::Light>()) visit(*light, dmat4(1), std::nullopt);
    const FlatModel* model = flat(entity);
    for (std::size_t i = 0; model && i < model->fixtures.size(); ++i) {
        const auto& posed = model_pose(entity).lights;
        const auto changed = posed.find(model->fixtures[i]);
        std::optional<LightData> light =
            changed != posed.end() ? changed->second : model->model.nodes[model->fixtures[i]].light;
        // glTF knows no shadows, so its lamps are often shut inside their bulbs. Only rays can leave those out.
        const auto& enclosures = model->enclosures[i];
        if (light) light->casts_shadows = !enclosures;
        for (uint copy = 0; light && copy < own.copy_count(); ++copy) {
            const dmat4 world_from_model = own.world_from_copy(own.world_from_entity(), copy);
            visit(*light, own.world_from_copy(dmat4(1), copy) * model_pose(entity).model_from_fixture[i],
                  enclosures ? std::optional(housing_among(*enclosures, world_from_model)) : std::nullopt);
        }
    }
}

/// As in glTF, a light takes its transform's position and direction, and no scale.
void World::settle_lights(uint entity, std::vector<uint>& changed) {
    const Node& own = node(entity);
    std::vector<uint>& slots = own.extras->light_slots;
    std::size_t used = 0;
    const auto place = [&](const LightData& light, const dmat4& entity_from_light, const std::optional<Box>& housing) {
        const dmat4 transform = own.world_from_entity() * entity_from_light;
        const dmat3 rotation = rotation_within(transform).value_or(dmat3(1));
        const PlacedLight placed{
            light, compose(dvec3(transform[3]), rotation, dvec3(1)), entity,
            housing ? std::optional(transformed(*housing, dmat4(dmat3(transform)))) : std::nullopt};
        if (used == slots.size()) {
            changed.push_back(slots.emplace_back(lights_.add(placed)));
        } else if (lights_.set(slots[used], placed)) {
            changed.push_back(slots[used]);
        }
        ++used;
    };
    if (own.shown && !out_of_reach_.contains(entity)) for_each_light(entity, std::cref(place));
    for (; slots.size() > used; slots.pop_back()) {
        lights_.remove(slots.back());
        changed.push_back(slots.back());
    }
}

void World::settle() {
    apply_edits();
    follow_assets_and_time();
    follow_edits();
    number_components();
    if (pending_.changed.empty() && orphaned_lights_.empty()) return;

    std::vector<uint> changed_lights = std::exchange(orphaned_lights_, {});
    for (const uint slot : changed_lights) lights_.remove(slot);
    if (child_count_ > 0) spread_to_descendants();
    shape_landforms();
    std::erase_if(out_of_reach_, [&](uint entity) { return pending_.bits[entity] != 0 || !node(entity).alive(); });

    // Lights are tested where they stood: one that has moved since counts as changed anyway.
    lights_.update_index();
    Disturbances shared{std::vector<std::atomic<bool>>(lights_.slots().size())};
    std::vector<uint> disturbed;
    const auto settle_chunk = [&](std::span<const uint> chunk, Findings& findings) {
        findings.shared = &shared;
        for (std::size_t i = 0; i < chunk.size(); ++i) {
            if (i + prefetch_distance < chunk.size()) {
                const uint soon = chunk[i + prefetch_distance];
                prefetch(soon);
                __builtin_prefetch(&boxes_[soon].min, 1);
                __builtin_prefetch(&boxes_[soon].max.z, 1);
            }
            settle_entity(chunk[i], findings);
        }
    };
    for (const Findings& findings : for_chunks<Findings>(pending_.changed, settle_chunk)) {
        bounds_.add(findings.bounds);
        changes_since_exact_bounds_ += findings.vacated;
        out_of_reach_.insert(findings.out_of_reach.begin(), findings.out_of_reach.end());
        disturbed.insert(disturbed.end(), findings.disturbed.begin(), findings.disturbed.end());
        for (const uint entity : findings.with_lights) settle_lights(entity, changed_lights);
    }
    std::ranges::sort(disturbed);
    for (std::size_t i = 0; index_.is_active() && i < pending_.changed.size(); ++i) index_.touch(pending_.changed[i]);

    std::erase_if(subscriptions_, [&](const std::weak_ptr<Subscription>& held) {
        const std::shared_ptr<Subscription> reader = held.lock();
        if (!reader) return true;
        if (subscriptions_.size() == 1 && reader->entities.changed.empty()) {
            std::swap(reader->entities, pending_);
            pending_.bits.resize(end());
        }
        for (const uint entity : pending_.changed) reader->entities.mark(entity, pending_.bits[entity]);
        for (const uint slot : changed_lights) reader->lights.mark(slot, change::light);
        for (const uint slot : disturbed) reader->disturbed.mark(slot, change::light);
        return false;
    });
    pending_.clear();
}

std::shared_ptr<Subscription> World::subscribe() {
    auto subscription = std::make_shared<Subscription>();
    for (uint entity = 0; entity < end(); ++entity) {
        if (node(entity).mesh_renderer) subscription->entities.mark(entity, change::render_state);
        if (node(entity).has_extracted_component()) subscription->entities.mark(entity, change::components);
    }
    for (uint slot = 0; slot < lights_.slots().size(); ++slot) subscription->lights.mark(slot, change::light);
    subscriptions_.push_back(subscription);
    return subscription;
}

void World::check_reach() const {
    if (out_of_reach_.empty()) return;
    fail("{}: {} reaches more than {:g} m from the origin; reduce its scale", source, label(*out_of_reach_.begin()),
         max_reach);
}

uint World::class_owner(uint entity) const {
    const Extras* own = (*this)[entity].extras.get();
    return !own ? no_entity : own->class_id != 0 ? entity : own->class_ancestor;
}

InstanceState World::state(uint entity) const {
    const Node& own = (*this)[entity];
    InstanceState state{.visible = own.shown,
                        .casts_shadows = own.casts_shadows,
                        .traits = {own.rank_offset, class_owner(entity) != no_entity}};
    if (own.node_edits() && !own.node_edits()->class_entries.empty()) state.traits.is_classed = true;
    if (own.mesh_renderer)
        state.traits.shape_size = mesh_renderers_[own.mesh_renderer.index].frozen.source.model->shape_size();
    if (own.extras)
        std::tie(state.tint, state.emission, state.data, state.traits.visibility_layers) =
            std::tie(own.extras->tint, own.extras->emission, own.extras->data, own.extras->visibility_layers);
    return state;
}

std::uint64_t World::triangle_count() {
    follow_assets_and_time();
    if (triangle_count_) return *triangle_count_;
    std::uint64_t count = 0;
    for (const auto& [mesh_renderer, index] : mesh_renderers_.all()) {
        for (const uint entity : mesh_renderers_[index].users)
            count += mesh_renderers_[index].frozen.flat->triangle_count * node(entity).copy_count();
    }
    return triangle_count_.emplace(count);
}

const ModelPose& World::model_pose(uint entity) const {
    const Animator* animator = (*this)[entity].animator();
    return animator ? animator->model_pose : flat(entity)->rest;
}

Box World::bounds_of(uint entity) const {
    const Node& own = (*this)[entity];
    if (landform(entity)) return landform_bounds(own);
    if (!boxes_[entity].empty() || !own.mesh_renderer) return boxes_[entity];
    return place(own, own.world_from_entity(), model_pose(entity).bounds);
}

const Box& World::bounds(bool exact) {
    // Looking at every box is cheap in a small world, and in a large one once the changes have paid for it.
    constexpr uint small_world = 1 << 14;
    constexpr std::uint64_t changes_for_each = 64;
    const bool worthwhile = exact || end() <= small_world || changes_since_exact_bounds_ > changes_for_each * end();
    const bool may_have_only_components = bounds_.empty() && !bounded_holders_.empty();
    if ((changes_since_exact_bounds_ == 0 || !worthwhile) && !may_have_only_components) return bounds_;
    std::vector<Box> boxes(divide_up(end(), small_world));
    parallel_for(boxes.size(), [&](std::size_t share) {
        Box box;
        const std::size_t last = std::min<std::size_t>((share + 1) * small_world, end());
        for (std::size_t entity = share * small_world; entity < last; ++entity) box.add(boxes_[entity]);
        boxes[share] = box;
    });
    bounds_ = {};
    for (const Box& share : boxes) bounds_.add(share);
    changes_since_exact_bounds_ = 0;
    if (!bounds_.empty()) return bounds_;
    for (const uint entity : bounded_holders_) {
        if (node(entity).shown) bounds_.add(component_bounds(entity));
    }
    // Nothing tracks their boxes, so they are looked at again the next time.
    if (!bounds_.empty()) changes_since_exact_bounds_ = changes_for_each * end() + 1;
    return bounds_;
}

const LightSet& World::lights() {
    lights_.update_index();
    return lights_;
}

void World::search(const BoxTree::Measure& measure, const std::function<void(uint entity)>& visit) {
    index_.update(boxes_);
    index_.search(boxes_, measure, visit);
}

}  // namespace oriel::scene
