#include <oriel/worlds.h>

#include <numeric>

#include "engine/checks.h"
#include "engine/worlds/plan.h"
#include "engine/worlds/step_arrays.h"
#include "engine/worlds/update_queue.h"
#include "gpu/stopwatch.h"
#include "scene/components/light.h"
#include "scene/query/object_frames.h"

namespace oriel::inline v1 {
namespace {

constexpr uint most_worlds = 65535;
constexpr std::size_t most_unfinished_steps = 32;

uint checked_count(uint count) {
    if (count == 0 || count > most_worlds) fail("count is {}, but must be from 1 to {}", count, most_worlds);
    return count;
}

std::shared_ptr<const std::vector<uint>> run_of_items(uint first, uint count) {
    std::vector<uint> items(count);
    std::iota(items.begin(), items.end(), first);
    return std::make_shared<const std::vector<uint>>(std::move(items));
}

scene::ReplicaScene::Choices choices_of(const WorldChoices& given) {
    scene::ReplicaScene::Choices choices;
    for (const std::variant<Mesh, Model>& shape : given.meshes) {
        choices.shapes.push_back({std::visit([](const auto& handle) { return Internals::asset(handle); }, shape),
                                  std::holds_alternative<Mesh>(shape)});
    }
    for (const Texture& texture : given.textures) choices.textures.push_back(Internals::asset(texture));
    return choices;
}

bool changes_materials(const WorldUpdate& update) {
    using enum WorldProperty;
    return std::ranges::any_of(update.values, [](const auto& entry) {
        const auto& [property, array] = entry;
        return property == base_color || property == roughness || property == metallic || property == texture ||
               (property == tint && array.shape.back() == 4);
    });
}

/// Returns a selection's target with the links that an update of its joints moves.
UpdateTarget with_links(UpdateTarget target, const scene::ReplicaScene& replicas, std::span<const uint> twins,
                        const WorldUpdate& update) {
    try {
        scene::ReplicaScene::DrivenLinks links = replicas.driven_links(twins, update.joint_names);
        target.links = {std::make_shared<const std::vector<uint>>(std::move(links.nodes)),
                        std::make_shared<const std::vector<LinkDrive>>(std::move(links.drives)), links.column_count};
    } catch (const Error& error) {
        target.refusals[WorldProperty::joints] = error.what();
    }
    return target;
}

}  // namespace

struct WorldSelection::State {
    std::weak_ptr<const ReplicaPlan> plan;  // tells whose it is
    UpdateTarget target;
    std::vector<uint> twins;  // its entities, in the worlds' own scene
    // The target with the links of the last update of joints, and that update's names.
    mutable std::optional<UpdateTarget> target_with_links;
    mutable std::vector<std::string> joint_names;
};

struct Worlds::State {
    State(Internals::EngineState& engine, const Scene& scene, const WorldsOptions& options);

    /// Returns the engine, after throwing any error that it has to report.
    Internals::EngineState& usable_engine() const;
    scene::World& world() const { return Internals::state(own)->world; }
    void add_new_nodes();
    void update(const UpdateTarget& target, const WorldUpdate& update);
    /// Has the layout made anew if a flag of it is not yet set.
    void require(bool& flag) { is_layout_stale |= !std::exchange(flag, true); }
    void gather(Internals::EngineState& engine, FrameOrder& order);
    /// Sends the updates that wait. With `blocks` null, nothing is drawn.
    std::shared_ptr<Completion> queue_step(Internals::EngineState& engine, const std::vector<BatchBlocks>* blocks,
                                           std::optional<void*> stream = {});

    OwningProcess owner;
    std::weak_ptr<Internals::EngineState*> engine_anchor;
    Scene original;
    Scene own;
    scene::ReplicaScene replicas;
    WorldsPlan plan;
    UpdateQueue updates;
    std::vector<UpdateTarget> camera_targets;  // of each group
    UpdateTarget environment_target;

    std::optional<WorldId> world_id;  // once the first step has been queued
    uint steps_drawn = 0;
    std::shared_ptr<const ReplicaLayout> layout;
    bool is_layout_stale = true;
    bool varies_materials = false;
    bool varies_environment = false;
    std::vector<scene::StreamingView> unstreamed;  // viewpoints that the next step is to stream around
    std::deque<std::shared_ptr<Completion>> unfinished;
};

Worlds::State::State(Internals::EngineState& engine, const Scene& scene, const WorldsOptions& options)
    : engine_anchor(engine.anchor),
      original(scene),
      replicas(*Settled(Internals::state(scene)->world), world(), checked_count(options.count)),
      plan(plan_worlds(engine, original, own, replicas, options)),
      updates(options.count, world().is_z_up()),
      environment_target{StateTable::environments,
                         run_of_items(0, 1),
                         {{WorldProperty::choice, {0, uint(options.environments.size())}}}} {
    if (options.environments.empty())
        environment_target.refusals[WorldProperty::choice] = "give the worlds the environments to choose among";
    const Environment& environment = world().environment();
    updates.add_rows(StateTable::environments, 0,
                     std::vector<EnvironmentState>{{no_choice, environment.intensity, environment.rotation_radians}});
    updates.add_rows(StateTable::cameras, 0, plan.camera_states);
    add_new_nodes();
    for (const auto& [first, count, outputs, beams] : plan.replicas->groups) {
        UpdateTarget& target = camera_targets.emplace_back(StateTable::cameras, run_of_items(first, count));
        for (const ReplicaCamera& camera : std::span(plan.replicas->cameras).subspan(first, count)) {
            if (beams) target.refusals[WorldProperty::intrinsics] = "the cameras of this group are lidars";
            if (camera.lens.orthographic)
                target.refusals[WorldProperty::intrinsics] = "a camera of this group is orthographic";
            unstreamed.push_back({camera.view, plan.replicas->style.settings.lod.allowed_error()});
        }
    }
}

Internals::EngineState& Worlds::State::usable_engine() const {
    const auto anchor = engine_anchor.lock();
    if (!anchor) fail("the engine of these worlds is gone");
    (*anchor)->render_thread.throw_errors();
    return **anchor;
}

void Worlds::State::add_new_nodes() {
    const std::vector<NodeState> states = replicas.take_new_states();
    updates.add_rows(StateTable::nodes, replicas.node_count() - uint(states.size()), states);
}

void Worlds::State::update(const UpdateTarget& target, const WorldUpdate& update) {
    Internals::EngineState& engine = usable_engine();
    if (updates.is_full()) queue_step(engine, nullptr);
    updates.add(target, update, engine);
}

void Worlds::State::gather(Internals::EngineState& engine, FrameOrder& order) {
    const bool is_animated = plan.replicas->has_motion() && world().has_time();
    scene::StreamingStep streaming{.views = unstreamed, .waits = true};
    const std::vector<Scene> scenes(std::max<std::size_t>(unstreamed.size(), 1), own);
    world_id = engine
                   .gather(order, scenes,
                           is_animated ? RendererSync::Purpose::still_with_motion : RendererSync::Purpose::still,
                           unstreamed.empty() ? nullptr : &streaming)
                   .front()
                   .world;
    unstreamed.clear();
    if (is_animated) world().mark_previous();
    if (!std::exchange(is_layout_stale, false) && order.commands.empty() && replicas.has_current_textures(*layout))
        return;
    const bool inherits = plan.replicas->style.settings.labels.inherit_classes;
    ReplicaLayout made =
        replicas.layout(engine.renderer_sync->extractor(own), is_animated ? layout.get() : nullptr, inherits);
    if (plan.replicas->outputs.has(Output::object_position))
        made.object_frames = scene::object_frames(world(), inherits);
    made.varies_materials = varies_materials;
    made.varies_environment = varies_environment;
    layout = std::make_shared<const ReplicaLayout>(std::move(made));
}

std::shared_ptr<Completion> Worlds::State::queue_step(Internals::EngineState& engine,
                                                      const std::vector<BatchBlocks>* blocks,
                                                      std::optional<void*> stream) {
    for (; !unfinished.empty() && (unfinished.size() >= most_unfinished_steps || unfinished.front()->is_done());
         unfinished.pop_front()) {
        unfinished.front()->wait_quietly(Completion::Stage::done);
    }
    FrameOrder order{.generation = engine.generation, .still = true};
    StepRequest step{.plan = plan.replicas, .is_first = !world_id, .draws = blocks != nullptr};
    if (step.draws) step.blocks = *blocks;
    if (!step.blocks.empty() || updates.reads_cuda()) {
        if (stream) engine.cuda_blocks().link()->refuse_capture(*stream);
        order.cuda = engine.cuda_blocks().begin_turn(step.blocks, stream);
    }
    if (step.draws || step.is_first) gather(engine, order);
    step.world = world_id.value_or(WorldId{});
    step.layout = layout;
    step.motion = std::move(order.motion);
    step.number = step.draws ? steps_drawn++ : steps_drawn;
    step.updates = updates.take(order.cuda ? &*order.cuda : nullptr);
    order.step = std::move(step);
    return unfinished.emplace_back(engine.render_thread.draw(std::move(order)));
}

std::size_t WorldSelection::size() const {
    return state_->target.items->size();
}

BatchArray WorldsStep::array(Output output, std::size_t group) const {
    if (!cuda_arrays_.empty()) {
        if (group < cuda_arrays_.size() && cuda_arrays_[group].contains(output)) return cuda_arrays_[group].at(output);
    } else {
        frame_.wait();
        const std::vector<BatchBlocks>& blocks = Internals::state(frame_).completion->frame.group_blocks;
        if (group < blocks.size() && blocks[group][output]) return Internals::batch_array(blocks[group][output]);
    }
    fail("the worlds draw no output {} for group {} of their cameras", describe(output).name, group);
}

Worlds::Worlds(Engine& engine, const Scene& scene, const WorldsOptions& options) {
    Internals::state(engine).render_thread.throw_errors();
    state_ = std::make_unique<State>(Internals::state(engine), scene, options);
}

Worlds::~Worlds() {
    if (state_) DeleteUnlessInherited{state_->owner}(state_.release());
}

Worlds::Worlds(Worlds&& other) noexcept = default;

Worlds& Worlds::operator=(Worlds&& other) noexcept {
    Worlds taken(std::move(other));
    std::swap(state_, taken.state_);
    return *this;
}

Settings Worlds::default_settings(const Scene& scene) {
    return scene.settings().set("antialiasing.samples", 1);
}

std::optional<float> Worlds::exposure() const {
    const float exposure = state_->plan.view.exposure;
    return std::isnan(exposure) ? std::nullopt : std::optional(exposure);
}

WorldSelection Worlds::select(std::span<const Entity> entities, const WorldChoices& choices) {
    state_->usable_engine();
    const scene::World& world = state_->world();
    UpdateTarget target;
    std::vector<uint> twins;
    std::set<uint> distinct;
    for (const Entity& entity : entities) {
        const std::string name = fmt::format("entities[{}]", twins.size());
        const uint twin = twins.emplace_back(twin_of(entity, state_->original, state_->replicas, name));
        if (!distinct.insert(twin).second) fail("{} is {}, which is in the list twice", name, world.label(twin));
        if (world[twin].get<scene::component::Light>() != nullptr) continue;
        for (const auto property :
             {WorldProperty::light_color, WorldProperty::light_intensity, WorldProperty::light_range}) {
            target.refusals.try_emplace(property,
                                        world.label(twin) + " has no light of its own; select the lights apart");
        }
    }
    scene::ReplicaScene::Selection selection = state_->replicas.select(twins, choices_of(choices));
    state_->add_new_nodes();
    state_->is_layout_stale = true;

    target.items = std::make_shared<const std::vector<uint>>(std::move(selection.nodes));
    target.choices = {{WorldProperty::mesh, {selection.first_shape, uint(choices.meshes.size())}},
                      {WorldProperty::texture, {selection.first_texture, uint(choices.textures.size())}}};
    if (choices.meshes.empty()) target.refusals[WorldProperty::mesh] = "give `select` the meshes to choose among";
    if (choices.textures.empty())
        target.refusals[WorldProperty::texture] = "give `select` the textures to choose among";
    return WorldSelection(
        std::make_shared<const WorldSelection::State>(state_->plan.replicas, std::move(target), std::move(twins)));
}

void Worlds::set(const WorldSelection& selection, const WorldUpdate& update) {
    if (selection.state_->plan.lock() != state_->plan.replicas) fail("the selection belongs to other worlds");
    const WorldSelection::State& selected = *selection.state_;
    if (update.values.contains(WorldProperty::joints)) {
        if (!selected.target_with_links || selected.joint_names != update.joint_names) {
            selected.target_with_links = with_links(selected.target, state_->replicas, selected.twins, update);
            selected.joint_names = update.joint_names;
        }
        state_->update(*selected.target_with_links, update);
    } else {
        state_->update(selected.target, update);
    }
    if (changes_materials(update)) state_->require(state_->varies_materials);
}

void Worlds::set_cameras(const WorldUpdate& update, std::size_t group) {
    const std::size_t count = state_->camera_targets.size();
    if (group >= count) fail("group is {}, but the worlds have {} groups of cameras", group, count);
    state_->update(state_->camera_targets[group], update);
}

void Worlds::set_environment(const WorldUpdate& update) {
    if (update.values.contains(WorldProperty::rotation_radians) &&
        update.values.contains(WorldProperty::rotation_degrees)) {
        refuse_array("give either rotation_radians or rotation_degrees");
    }
    state_->update(state_->environment_target, update);
    state_->require(state_->varies_environment);
}

void Worlds::set_time(double seconds) {
    state_->usable_engine();
    if (!state_->world().has_time() && state_->world_id) state_->world().mark_previous();
    state_->own.set_time(seconds);
}

void Worlds::set_viewpoints(std::span<const Vec3> viewpoints) {
    state_->usable_engine();
    if (viewpoints.empty()) fail("viewpoints is empty");
    const ReplicaPlan& plan = *state_->plan.replicas;
    const auto sharpness = [](const ReplicaCamera& camera) {
        return camera.view.size.y / (edges_of(camera.view).w - edges_of(camera.view).z);
    };
    scene::StreamingView sharpest{std::ranges::max(plan.cameras, {}, sharpness).view,
                                  plan.style.settings.lod.allowed_error()};
    std::vector<scene::StreamingView> views;
    for (const Vec3& viewpoint : viewpoints) {
        sharpest.view.eye = checked_vector(viewpoint, "a viewpoint");
        views.push_back(sharpest);
    }
    state_->unstreamed = std::move(views);
}

WorldsStep Worlds::render(const StepOptions& options) {
    const gpu::Stopwatch stopwatch;
    Internals::EngineState& engine = state_->usable_engine();
    const StepArrays arrays(engine, *state_->plan.replicas, options);
    auto pending = std::make_shared<Internals::PendingState>();
    pending->views = {state_->plan.view};
    pending->completion = state_->queue_step(engine, &arrays.blocks(), options.stream);
    arrays.deliver();
    if (engine.options.threads) pending->game_ms = stopwatch.ms();

    WorldsStep step(Internals::pending_frame(std::move(pending)));
    for (const BatchBlocks& blocks : arrays.blocks()) {
        std::map<Output, BatchArray>& own = step.cuda_arrays_.emplace_back();
        for (const OutputInfo& info : output_table) {
            if (blocks[info.output]) own.emplace(info.output, Internals::batch_array(blocks[info.output]));
        }
    }
    return step;
}

}  // namespace oriel::inline v1
