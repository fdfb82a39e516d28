#include "scene/io/entity_loader.h"

#include <algorithm>

#include "asset/input_limits.h"
#include "base/field_io.h"
#include "base/file.h"
#include "base/parallel.h"
#include "scene/assets/shape_model.h"
#include "scene/components/light.h"
#include "scene/io/copies.h"
#include "scene/io/load.h"
#include "scene/io/placeholder.h"
#include "scene/io/saved_files.h"
#include "scene/scatter/placement.h"
#include "scene/terrain/terrain.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

/// Whether both are there, and a file would hold the same of them.
template <class Component>
bool same(const std::optional<Component>& one, const std::optional<Component>& other) {
    return one && other && write_fields(table_of<Component>(), &*one) == write_fields(table_of<Component>(), &*other);
}

LocalTransform transform_of(const Entity& entity, const std::string& place, bool is_z_up) {
    if (entity.rotation && entity.look_at) fail("{} has both \"rotation\" and \"look_at\"; keep one", place);
    if (entity.look_at) {
        const dvec3 forward = *entity.look_at - entity.position;
        if (glm::length(forward) == 0) fail("{}/look_at is the entity's own position; move one of them", place);
        return {entity.position, quaternion_of(rotation_toward(forward, up_vector(is_z_up))), entity.scale};
    }
    if (!entity.rotation) return {.position = entity.position, .scale = entity.scale};
    return {entity.position, checked_quaternion(*entity.rotation, fmt::format("{}/rotation", place)), entity.scale};
}

/// The first key of an entity that means nothing without geometry.
const char* key_that_needs_geometry(const Entity& entity) {
    if (entity.copies) return "copies";
    if (entity.material) return "material";
    if (!entity.materials.empty()) return "materials";
    if (!entity.variant.empty()) return "variant";
    if (entity.override) return "override";
    if (!entity.nodes.empty()) return "nodes";
    if (!entity.joints.empty()) return "joints";
    return entity.animation ? "animation" : nullptr;
}

bool has_model(const Entity& entry) {
    return entry.shape || entry.nature || !entry.model.empty();
}

void check_reach(const dvec3& point, const std::string& place) {
    if (glm::all(glm::lessThanEqual(glm::abs(point), dvec3(max_reach)))) return;
    fail("{} reaches more than {:g} m from the origin; reduce its scale", place, max_reach);
}

std::shared_ptr<const NestContext> make_context(LoadOptions options, NestScope scope) {
    options.progress = nullptr;
    options.on_refused = nullptr;
    options.should_stop = nullptr;
    if (!scope.assets) scope.assets = std::make_shared<SharedAssets>(options.confine_to);
    return std::make_shared<const NestContext>(NestContext{std::move(options), std::move(scope)});
}

}  // namespace

EntityLoader::EntityLoader(fs::path folder, LoadOptions options, std::vector<std::string>& warnings, NestScope scope)
    : folder_(std::move(folder)),
      options_(std::move(options)),
      warnings_(warnings),
      context_(make_context(options_, std::move(scope))),
      loaded_(context_->scope.assets->textures),
      materials_(folder_, loaded_, [this](const fs::path& path) { return model_at(path); }) {}

const EntityLoader::Earlier& EntityLoader::nothing() {
    static const Earlier blank;
    return blank;
}

EntitySnapshot EntityLoader::load(const Entity& entry, const std::string& place, const dmat4& world_from_parent,
                                  const Earlier& earlier) {
    EntitySnapshot snapshot = make(entry, place, world_from_parent, earlier);
    admit(snapshot, place, world_from_parent * snapshot.transform.matrix());
    return snapshot;
}

EntitySnapshot EntityLoader::load_or_stand_in(Entity entry, const std::string& place, const dmat4& world_from_parent) {
    EntitySnapshot snapshot;
    try {
        snapshot = make(entry, place, world_from_parent, nothing());
    } catch (const Error& error) {
        check_stop();
        bool is_confined = true;
        change_files(table_of<Entity>(), &entry, [&](std::string path) {
            std::ranges::replace(path, '\\', '/');
            is_confined &= is_inside(folder_ / path, options_.confine_to);
            return fs::absolute(folder_ / path).string();
        });
        if (!is_confined) throw;
        const auto placeholder = std::make_shared<Placeholder>(Placeholder{.error = error.what()});
        move_file_keys(entry, placeholder->keys);
        snapshot = make(entry, place, world_from_parent, nothing());
        snapshot.mesh_renderer = placeholder_mesh_renderer();
        snapshot.placeholder = placeholder;
    }
    admit(snapshot, place, world_from_parent * snapshot.transform.matrix());
    return snapshot;
}

EntitySnapshot EntityLoader::load_as_allowed(const Entity& entry, const std::string& place,
                                             const dmat4& world_from_parent) {
    return options_.placeholders ? load_or_stand_in(entry, place, world_from_parent)
                                 : load(entry, place, world_from_parent);
}

EntitySnapshot EntityLoader::make(const Entity& entry, const std::string& place, const dmat4& world_from_parent,
                                  const Earlier& earlier) {
    EntitySnapshot snapshot{.name = entry.name,
                            .transform = transform_of(entry, place, options_.is_z_up),
                            .visible = entry.visible,
                            .casts_shadows = entry.casts_shadows,
                            .tint = entry.tint,
                            .emission = entry.emission,
                            .data = entry.data,
                            .user = entry.user};
    snapshot.class_id = entry.class_id;
    snapshot.visibility_layers = entry.visibility_layers;
    snapshot.attach_to = entry.attach_to;
    snapshot.metadata = entry.metadata;
    const dmat4 world_from_entity = world_from_parent * snapshot.transform.matrix();
    for (int column = 0; column < 4; ++column) check_reach(dvec3(world_from_entity[column]), place);
    for (const ComponentType* type : component_types()) {
        if (const std::any* component = entry.components.find(*type)) {
            snapshot.components.set({type, load_component(*type, *component, place, earlier.snapshot.components)});
        }
    }
    if (snapshot.components.any_with_geometry() && (has_model(entry) || entry.terrain || entry.scatter)) {
        fail("{}/capture cannot share its entity with other geometry; move one to a child", place);
    }
    if (has_model(entry)) {
        load_mesh_renderer(entry, place, earlier, snapshot);
    } else if (const char* key = key_that_needs_geometry(entry)) {
        fail("{}/{} needs a \"model\" or a \"shape\" beside it", place, key);
    }
    if (entry.terrain || entry.scatter) snapshot.landform = load_landform(entry, place, world_from_entity[3], earlier);
    if (!entry.tracks.empty()) {
        snapshot.tracks = std::make_shared<const Tracks>(
            entry.tracks, snapshot.mesh_renderer ? snapshot.mesh_renderer->model->flat.get() : nullptr,
            place + "/tracks");
        if (snapshot.tracks->changes_light() && !entry.components.get<component::Light>())
            fail("{}/tracks changes a light, and needs a \"light\" beside it", place);
    }
    if (!entry.scene.empty()) {
        snapshot.nest = load_nest(entry, place, earlier);
    } else if (entry.stream || !entry.changes.empty()) {
        fail("{}/{} needs a \"scene\" beside it", place, entry.stream ? "stream" : "changes");
    }
    return snapshot;
}

std::shared_ptr<const Landform> EntityLoader::load_landform(const Entity& entry, const std::string& entity_place,
                                                            const dvec3& origin, const Earlier& earlier) {
    const std::string place = entity_place + (entry.scatter ? "/scatter" : "/terrain");
    if (has_model(entry) || (entry.terrain && entry.scatter)) {
        fail("{} cannot share its entity with other geometry; move one to a child", place);
    }
    if (entry.rotation || entry.look_at || entry.scale != dvec3(1)) {
        warnings_.push_back(place + ": is neither turned nor scaled with its entity");
    }
    const std::shared_ptr<const Landform>& before = earlier.snapshot.landform;
    if (entry.terrain) {
        if (same(entry.terrain, earlier.entry.terrain)) return before;
        TerrainComponent terrain = *entry.terrain;
        const auto edited = loaded_.edited_terrains.find(terrain.edits);
        const bool is_in_memory = edited != loaded_.edited_terrains.end();
        if (is_in_memory) terrain.edits.clear();
        return TerrainForm::load(std::move(terrain), place, folder_, options_,
                                 dynamic_cast<const TerrainForm*>((is_in_memory ? edited->second : before).get()));
    }
    auto scatter = std::dynamic_pointer_cast<const Scatter>(before);
    if (!same(entry.scatter, earlier.entry.scatter)) {
        const ScatterSources sources{folder_, options_, [this](const fs::path& path) { return model_at(path); },
                                     &materials_};
        scatter = std::make_shared<const Scatter>(*entry.scatter, place, sources, scatter.get());
    }
    check_origin(*scatter, origin, place);
    return scatter;
}

std::shared_ptr<const ModelAsset> EntityLoader::load_geometry(const Entity& entry, const std::string& place,
                                                              const Earlier& earlier) {
    if (entry.shape && !entry.model.empty()) fail("{} has both \"model\" and \"shape\"; move one to a child", place);
    if (entry.nature && (entry.shape || !entry.model.empty()))
        fail("{} has \"nature\" and another model; move one to a child", place);
    if (same(entry.shape, earlier.entry.shape) || same(entry.nature, earlier.entry.nature)) {
        return earlier.snapshot.mesh_renderer->model;
    }
    const Detail detail = options_.lod ? Detail::all_levels : Detail::source_only;
    if (entry.nature) return make_nature_model(*entry.nature, detail);
    if (!entry.shape)
        return referred_from(place + "/model",
                             [&] { return model_at(resolve(folder_, entry.model, options_.confine_to)); });
    const ShapeComponent& shape = *entry.shape;
    check_shape(shape, place + "/shape");
    auto& model = shapes_[{shape.type, shape.segments, shape.size.x, shape.size.y, shape.size.z, shape.thickness_unit}];
    if (!model) model = make_shape_model(shape, detail);
    return model;
}

void EntityLoader::load_mesh_renderer(const Entity& entry, const std::string& place, const Earlier& earlier,
                                      EntitySnapshot& snapshot) {
    if (entry.copies) {
        snapshot.copies = same(entry.copies, earlier.entry.copies) ? earlier.snapshot.copies
                                                                   : load_copies(*entry.copies, place + "/copies");
    }
    MeshRenderer& mesh_renderer = snapshot.mesh_renderer.emplace(MeshRenderer{load_geometry(entry, place, earlier)});
    const FlatModel& flat = *mesh_renderer.model->flat;
    if (!entry.variant.empty()) {
        mesh_renderer.variant = referred_from(place + "/variant", [&] { return flat.find_variant(entry.variant); });
    }
    if (entry.material) mesh_renderer.material = materials_.load(*entry.material, place + "/material");
    for (std::size_t i = 0; i < entry.materials.size(); ++i) {
        const std::string inner = fmt::format("{}/materials/{}", place, i);
        if (entry.materials[i].material && entry.materials[i].override)
            fail("{} has both \"material\" and \"override\"; keep one", inner);
        if (entry.materials[i].override) continue;
        const auto material =
            materials_.load(entry.materials[i].material.value_or(MaterialComponent{}), inner + "/material");
        const auto find = [&] { return flat.find_materials(entry.materials[i].name); };
        for (const uint slot : referred_from(inner + "/name", find)) mesh_renderer.by_material[slot] = material;
    }
    mesh_renderer.overrides = load_overrides(entry, mesh_renderer, place, earlier);
    mesh_renderer.apply_overrides();
    if (!entry.nodes.empty() || !entry.joints.empty()) {
        snapshot.node_edits = std::make_shared<const NodeEdits>(
            flat, entry.nodes, joint_positions_of(flat, entry.joints, place + "/joints"), place + "/nodes");
    }
    if (earlier.snapshot.mesh_renderer && earlier.snapshot.mesh_renderer->model == mesh_renderer.model)
        snapshot.host_pose = earlier.snapshot.host_pose;
    if (!entry.animation) return;
    std::vector<ClipLayer>& layers = snapshot.layers.emplace();
    for (const ClipComponent& clip : entry.animation->clips) {
        layers.push_back(make_layer(flat, clip, fmt::format("{}/animation/clips/{}", place, layers.size())));
    }
}

std::shared_ptr<const void> EntityLoader::load_component(const ComponentType& type, const std::any& entry,
                                                         const std::string& place, const ComponentSet& earlier) {
    const ComponentSet::Item* replaced = earlier.find(type);
    const ComponentSource source{fmt::format("{}/{}", place, type.key), folder_, loaded_.textures->confine_to(),
                                 materials_};
    return type.load(entry, source, replaced ? replaced->value.get() : nullptr);
}

std::shared_ptr<const Copies> EntityLoader::load_copies(const CopiesComponent& entry, const std::string& place) {
    if (entry.grid.has_value() != entry.file.empty()) fail("{} needs either \"grid\" or \"file\"", place);
    Copies copies{.source = entry};
    if (entry.grid) {
        copies.entity_from_copy = grid_copies(*entry.grid, place + "/grid", options_.is_z_up);
    } else {
        referred_from(place + "/file", [&] {
            const fs::path path = resolve(folder_, entry.file, options_.confine_to);
            const InputFile file = open_copies(path, options_.confine_to);
            if (count_copies(file) > limits::instances)
                fail("{}: has more than {} copies", path.string(), limits::instances);
            const Bytes bytes = file.read(limits::copies_file_bytes, "a table of copies");
            copies.entity_from_copy = parse_copies(text_of(bytes), path.string());
            copies.source = CopiesComponent{.file = fs::absolute(path).string()};
            if (belongs_to_saved_scene(copies.source->file)) copies.text = text_of(bytes);
            if (copies.entity_from_copy.empty()) warnings_.push_back(path.string() + ": lists no copies");
        });
    }
    for (const dmat4& copy : copies.entity_from_copy) {
        copies.largest_element = std::max(copies.largest_element, largest_element(copy));
    }
    return std::make_shared<const Copies>(std::move(copies));
}

std::shared_ptr<const ModelAsset> EntityLoader::model_at(const fs::path& path) {
    std::shared_ptr<const ModelAsset>& model = loaded_.model(path);
    if (model) return model;
    if (const auto known = failures_.find(path); known != failures_.end()) std::rethrow_exception(known->second);
    try {
        model = context_->scope.assets->models.get({fs::absolute(path).lexically_normal(), FileStamp(path)},
                                                   [&] { return load_model_asset(path, options_); });
    } catch (const Error&) {
        failures_[path] = std::current_exception();
        throw;
    }
    std::ranges::copy(model->flat->model.warnings, std::back_inserter(warnings_));
    return model;
}

void EntityLoader::admit_graph(const MaterialAsset* material, const std::string& place) {
    if (material == nullptr || !material->instance().graph) return;
    if (const auto graph = material->instance().graph->version()->graph) graph_hashes_.insert(graph->hash);
    if (graph_hashes_.size() <= limits::material_graphs) return;
    fail(
        "{} brings the scene past {} different material graphs, the limit; let materials share a graph and differ in "
        "its "
        "parameters",
        place, limits::material_graphs);
}

void EntityLoader::admit(const EntitySnapshot& snapshot, const std::string& place, const dmat4& world_from_entity) {
    instance_count_ += snapshot.instance_count();
    if (instance_count_ > limits::instances) {
        fail("{} brings the scene to {} instances, but the limit is {}", place, instance_count_, limits::instances);
    }
    light_count_ += snapshot.light_count();
    if (light_count_ > limits::lights) fail("{} brings the scene past {} lights, the limit", place, limits::lights);
    if (const auto* terrain = dynamic_cast<const TerrainForm*>(snapshot.landform.get())) {
        const ivec2 size = terrain->data()->heights.size();
        terrain_samples_ += std::uint64_t(size.x) * size.y;
        if (terrain_samples_ > limits::terrain_samples) {
            fail("{} brings the scene past {} samples of terrain, the limit", place, limits::terrain_samples);
        }
    }
    if (const auto* scatter = dynamic_cast<const Scatter*>(snapshot.landform.get())) {
        if (snapshot.visible) scatter_candidates_ += scatter->candidates_in_sight();
        if (scatter_candidates_ > 2 * limits::scatter_candidates) {
            fail("{}/scatter brings the scene to {:.3g} candidates in sight of one eye, but the limit is {:.3g}", place,
                 scatter_candidates_, 2 * limits::scatter_candidates);
        }
        for (const std::vector<MeshRenderer>& levels : scatter->mesh_renderers)
            admit_graph(levels.front().material.get(), place);
    }
    if (!snapshot.mesh_renderer) return;
    for (const MaterialAsset* material : snapshot.mesh_renderer->replacements()) admit_graph(material, place);
    const Box box =
        place_copies(snapshot.copies.get(), world_from_entity, snapshot.mesh_renderer->model->flat->rest.bounds);
    if (!box.empty()) check_reach(glm::max(-box.min, box.max), place);
}

}  // namespace oriel::scene
