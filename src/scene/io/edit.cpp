#include "scene/io/edit.h"

#include <algorithm>
#include <set>
#include <utility>

#include "base/field_io.h"
#include "base/parallel.h"
#include "scene/components/camera.h"
#include "scene/components/post_volume.h"
#include "scene/io/describe.h"
#include "scene/io/entity_loader.h"
#include "scene/io/load.h"
#include "scene/io/scene_file.h"
#include "scene/nest/contents.h"
#include "scene/post/post_files.h"
#include "scene/scatter/scatter.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

void append(std::vector<const MaterialAsset*>& materials, const std::vector<const MaterialAsset*>& more) {
    materials.insert(materials.end(), more.begin(), more.end());
}

/// So that an entity which comes to name a graph shares it with those that already do.
void share_graphs(const World& world, LoadedAssets& loaded) {
    for (const MaterialAsset* material : all_replacements(world)) {
        const std::shared_ptr<GraphAsset>& graph = material->instance().graph;
        if (graph && !graph->file().empty()) loaded.graph(graph->file(), graph->folder()) = graph;
    }
}

template <class Struct>
std::set<std::string> files_of(Struct object) {
    std::set<std::string> files;
    change_files(table_of<Struct>(), &object, [&](const std::string& path) { return *files.insert(path).first; });
    return files;
}

/// A call's own confinement covers what the world has loaded for others, and what it loads only when it draws.
void check_confined(const std::set<std::string>& files, const std::set<std::string>& held,
                    std::span<const PostMaterialEntry> post_materials, const fs::path& folder,
                    const fs::path& confine_to) {
    for (const std::string& path : files) {
        if (held.contains(path) || is_inside(resolve(folder, path, confine_to), confine_to)) continue;
        fail("{}: lies outside {}, the folder that files are confined to", path, confine_to.string());
    }
    PostFiles confined(confine_to);
    for (const PostMaterialEntry& material : post_materials) {
        if (!held.contains(material.graph)) confined.material(material);
    }
}

/// Tells `loaded` which assets the entry's names stand for.
ComponentEntries entry_of(const World& world, uint entity, const ComponentType& type, LoadedAssets& loaded) {
    ComponentEntries entries;
    if (const ComponentSet::Item* item = world[entity].components().find(type)) {
        SavedFiles files(loaded);
        entries.by_type[&type] = type.describe(item->value.get(), world.label(entity), files);
    }
    return entries;
}

/// The post materials of an entry's volume and camera, whose graphs are only read when a frame is drawn.
std::vector<PostMaterialEntry> post_materials_in(const Entity& entry) {
    std::vector<PostMaterialEntry> materials;
    if (const PostVolume* volume = entry.components.get<component::PostVolume>()) materials = volume->materials;
    if (const auto* camera = entry.components.get<component::Camera>()) {
        materials.insert(materials.end(), camera->post_materials.begin(), camera->post_materials.end());
    }
    return materials;
}

/// A file that is placed again, or whose changes are edited, shares what its other placements have loaded.
NestScope scope_for(const World& world, const fs::path& file, const LoadOptions& options) {
    const auto rules_of = [](const LoadOptions& of) {
        return std::tie(of.confine_to, of.allow, of.lod, of.placeholders);
    };
    if (file.empty()) return {};
    for (const uint holder : world.nest_holders()) {
        const Nest& nest = *world[holder].nest();
        if (nest.file == file && rules_of(nest.context->options) == rules_of(options))
            return {.assets = nest.context->scope.assets};
    }
    return {};
}

void replace_keys(World& world, uint entity, Entity entry, const fs::path& folder, LoadOptions options) {
    const std::string label = world.label(entity);
    if (!entry.children.empty()) fail("{}: /children cannot be updated with their parent; leave this key out", label);
    options = options_within(world, std::move(options));
    resolve_files(table_of<Entity>(), &entry, folder, options.confine_to);

    const StopScope scope(options.should_stop);
    std::vector<std::string> warnings;
    EntityLoader loader(folder, options, warnings, scope_for(world, entry.scene, options));
    share_graphs(world, loader.loaded());
    SavedFiles files(loader.loaded());
    EntityLoader::Earlier earlier{.snapshot = take_snapshot(world, entity)};
    if (!earlier.snapshot.placeholder)
        earlier.entry = describe_entity(take_packed_snapshot(world, entity), label, files);
    const std::vector<PostMaterialEntry> post_materials = post_materials_in(entry);
    if (options.confine_to != world.confine_to) {
        referred_from(label, [&] {
            check_confined(files_of(entry), files_of(earlier.entry), post_materials, folder, options.confine_to);
        });
    }

    const uint parent = world[entity].parent();
    const dmat4 world_from_parent = parent == no_entity ? dmat4(1) : world[parent].world_from_entity();
    const std::string place = label + ": ";
    EntitySnapshot snapshot = earlier.snapshot.placeholder && options.placeholders
                                  ? loader.load_or_stand_in(entry, place, world_from_parent)
                                  : loader.load(entry, place, world_from_parent, earlier);
    snapshot.origin = earlier.snapshot.origin;
    std::vector<uint> outdated;
    if (const Nest* before = earlier.snapshot.nest.get();
        before != nullptr && (!snapshot.nest || snapshot.nest->context != before->context)) {
        const std::vector<uint> kept = own_children(world, entity);
        std::ranges::copy_if(world.children(entity), std::back_inserter(outdated),
                             [&](uint child) { return std::ranges::count(kept, child) == 0; });
    }
    apply_snapshot(world, entity, snapshot);
    try {
        if (parent != no_entity) world.check_attachment(entity);
        if (entry.components.get<component::PostVolume>() || !post_materials.empty()) check_post(world);
    } catch (const Error&) {
        apply_snapshot(world, entity, earlier.snapshot);
        throw;
    }
    for (const uint child : outdated) world.destroy(child);
    complete_nest(world, entity);
    for (std::string& warning : warnings) world.warn(std::move(warning));
}

}  // namespace

ComponentEntries describe_component(const World& world, uint entity, const ComponentType& type) {
    LoadedAssets unused(fs::path{});
    return entry_of(world, entity, type, unused);
}

void edit_component(World& world, uint entity, const ComponentType& type,
                    const std::function<void(ComponentEntries&)>& change) {
    std::vector<std::string> warnings;
    EntityLoader loader({}, options_within(world, {}), warnings);
    ComponentEntries entries = entry_of(world, entity, type, loader.loaded());
    change(entries);
    const std::any* entry = entries.find(type);
    world.set_component(
        entity, type,
        entry ? loader.load_component(type, *entry, world.label(entity) + ": ", world[entity].components()) : nullptr);
    for (std::string& warning : warnings) world.warn(std::move(warning));
}

Entity describe_keys(const World& world, uint entity) {
    LoadedAssets unused(fs::path{});
    SavedFiles files(unused);
    return describe_entity(take_packed_snapshot(world, entity), world.label(entity), files);
}

std::string write_entity(const World& world, uint entity) {
    const Entity entry = describe_keys(world, entity);
    return write_fields(table_of<Entity>(), &entry);
}

void edit_keys(World& world, uint entity, const std::function<void(Entity&)>& change) {
    Entity entry = describe_keys(world, entity);
    change(entry);
    replace_keys(world, entity, std::move(entry), {}, {});
}

void update_entity(World& world, uint entity, std::string_view json, const fs::path& folder, LoadOptions options) {
    Entity entry;
    read_fields(table_of<Entity>(), &entry, json, world.label(entity));
    replace_keys(world, entity, std::move(entry), folder, std::move(options));
}

std::string write_surroundings(const World& world) {
    LoadedAssets unused(fs::path{});
    SavedFiles files(unused);
    const SceneFile file = describe_surroundings(world, files);
    return write_fields(table_of<SceneFile>(), &file);
}

void update_surroundings(World& world, std::string_view json, const fs::path& folder, const LoadOptions& options) {
    SceneFile file = parse_scene_file(json, world.source);
    if (!file.entities.empty()) fail("{}: /entities are updated one by one; leave this key out", world.source);
    if (file.up && (file.up == SceneFile::Up::z) != world.is_z_up())
        fail("{}: /up cannot change once a scene has been made", world.source);
    const fs::path confine_to = options_within(world, options).confine_to;
    resolve_files(table_of<RenderSettings>(), &file.settings, folder, confine_to);
    if (confine_to != world.confine_to) {
        std::set<std::string> held = files_of(*world.settings);
        held.insert(world.environment_file);
        check_confined(files_of(file), held, file.settings.post.materials, folder, confine_to);
    }
    world.has_placeholders |= options.placeholders;
    RenderSettings earlier = std::exchange(*world.settings, std::move(file.settings));
    try {
        check_post(world);
        load_environment(world, file.environment, folder);
    } catch (const Error&) {
        *world.settings = std::move(earlier);
        throw;
    }
    if (!file.schema.empty()) world.schema = file.schema;
}

std::vector<const MaterialAsset*> replacements_of(const World& world, uint entity) {
    if (world[entity].mesh_renderer) return world.mesh_renderer(entity).source.replacements();
    std::vector<const MaterialAsset*> materials;
    if (const std::shared_ptr<const Scatter> scatter = scatter_of(world, entity)) {
        for (const std::vector<MeshRenderer>& levels : scatter->mesh_renderers)
            append(materials, levels.front().replacements());
    }
    return materials;
}

std::vector<const MaterialAsset*> all_replacements(const World& world) {
    std::map<uint, const MeshRenderer*> mesh_renderers;
    for (const auto& [mesh_renderer, index] : world.mesh_renderers().all()) mesh_renderers[index] = &mesh_renderer;
    std::vector<const MaterialAsset*> materials;
    for (const auto& [index, mesh_renderer] : mesh_renderers) append(materials, mesh_renderer->replacements());
    for (const uint entity : world.landform_holders()) append(materials, replacements_of(world, entity));
    return materials;
}

}  // namespace oriel::scene
