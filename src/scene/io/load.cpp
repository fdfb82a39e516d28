#include "scene/io/load.h"

#include <glm/trigonometric.hpp>

#include "asset/image/shared_images.h"
#include "asset/import/model_file.h"
#include "base/file.h"
#include "base/parallel.h"
#include "scene/components/camera.h"
#include "scene/components/post_volume.h"
#include "scene/io/census.h"
#include "scene/io/entity_loader.h"
#include "scene/io/host_schema.h"
#include "scene/io/migration.h"
#include "scene/io/scene_file.h"
#include "scene/nest/contents.h"
#include "scene/nest/prefab.h"
#include "scene/post/post_files.h"
#include "scene/scatter/scatter.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

/// An entry takes kilobytes, so only one of each generation is held at a time.
Entity read_entry(const JsonObject& object) {
    check_stop();
    Entity entry;
    object.read(table_of<Entity>(), &entry, "children");
    return entry;
}

void count_entity(Census& census, const JsonObject& object, bool is_shown) {
    const Entity entry = read_entry(object);
    is_shown &= entry.visible;
    census.count(entry, object.place(), is_shown);
    object.for_each("children", [&](const JsonObject& child) { count_entity(census, child, is_shown); });
}

Census take_census(const JsonObject& document, const fs::path& folder, const LoadOptions& options,
                   EntityLoader& loader) {
    Census census(folder, options.confine_to);
    document.for_each("entities", [&](const JsonObject& entity) { count_entity(census, entity, true); });
    census.count_models([&](const fs::path& path) { return loader.model_at(path); });
    return census;
}

/// Loads the entities of a document, each before its children.
class HierarchyLoader {
public:
    /// Takes an entity and what it returned for the parent, or no_entity for a root.
    using Sink = std::function<uint(EntitySnapshot snapshot, uint parent)>;

    HierarchyLoader(EntityLoader& loader, uint format, Sink sink)
        : loader_(loader), format_(format), sink_(std::move(sink)) {}

    void load(const JsonObject& document, std::string_view source, std::vector<std::string>& warnings) {
        document.for_each("entities", [&](const JsonObject& entity) { add(entity, no_entity, dmat4(1)); });
        if (!has_migrated_) return;
        warnings.push_back(
            std::string(source) +
            ": is of format 1, in which a shape's size multiplies the thickness of its glass, and keeps that "
            "look; with \"format\": 2, a thickness is in metres");
    }

private:
    void add(const JsonObject& object, uint parent, const dmat4& world_from_parent) {
        const auto [entity, transform] = add_alone(object, parent, world_from_parent);
        const dmat4 world_from_entity = world_from_parent * transform.matrix();
        object.for_each("children", [&, own = entity](const JsonObject& child) { add(child, own, world_from_entity); });
    }

    std::pair<uint, LocalTransform> add_alone(const JsonObject& object, uint parent, const dmat4& world_from_parent) {
        Entity entry = read_entry(object);
        if (format_ == 1) has_migrated_ |= migrate_from_format_1(entry, loader_.materials());
        EntitySnapshot snapshot = loader_.load_as_allowed(entry, object.place(), world_from_parent);
        const LocalTransform transform = snapshot.transform;
        return {sink_(std::move(snapshot), parent), transform};
    }

    EntityLoader& loader_;
    uint format_;
    Sink sink_;
    bool has_migrated_ = false;
};

/// Their graphs are otherwise only read when a frame is drawn.
void check_post_materials(const Prefab& prefab, const fs::path& path, const fs::path& confine_to) {
    PostFiles files(confine_to);
    for (uint item = 0; item < prefab.items.size(); ++item) {
        const auto check = [&](std::span<const PostMaterialEntry> materials) {
            for (const PostMaterialEntry& material : materials)
                referred_from(fmt::format("{}: {}", path.string(), prefab.path_of(item)),
                              [&] { return files.material(material); });
        };
        const ComponentSet& components = prefab.items[item].snapshot.components;
        if (const auto* camera = components.get<component::Camera>()) check(camera->post_materials);
        if (const auto* volume = components.get<component::PostVolume>()) check(volume->materials);
    }
}

/// Any other kind of file is refused by its first bytes.
Bytes read_scene_file(const fs::path& path, const fs::path& confine_to) {
    const InputFile file(path, confine_to, FileRole::scene);
    constexpr std::uint64_t head_bytes = 4096;
    Bytes head = file.head(head_bytes);
    const std::size_t first = text_of(head).find_first_not_of(" \t\r\n\xef\xbb\xbf");
    return first == std::string_view::npos || head[first] == '{' || head[first] == '/' ? file.read() : head;
}

void check_up(const SceneFile& file, bool needs_z_up, std::string_view source) {
    if (needs_z_up == (file.up == SceneFile::Up::z)) return;
    fail("{}: has +{} up, but the scene that it is loaded into has +{} up; give both the same \"up\"", source,
         needs_z_up ? 'Y' : 'Z', needs_z_up ? 'Z' : 'Y');
}

}  // namespace

void adopt_options(World& world, const LoadOptions& options) {
    world.set_z_up(options.is_z_up);
    world.confine_to = options.confine_to;
    world.allow = options.allow;
    world.has_placeholders = options.placeholders;
    world.is_streaming = options.streaming;
}

LoadOptions options_within(const World& world, LoadOptions options) {
    if (options.confine_to.empty() || !is_inside(options.confine_to, world.confine_to))
        options.confine_to = world.confine_to;
    options.streaming = world.is_streaming;
    options.is_z_up = world.is_z_up();
    std::erase_if(options.allow, [&](const fs::path& folder) { return std::ranges::count(world.allow, folder) != 0; });
    options.allow.insert(options.allow.end(), world.allow.begin(), world.allow.end());
    return options;
}

std::shared_ptr<ModelAsset> load_model_asset(const fs::path& path, const LoadOptions& options) {
    auto flat = std::make_shared<const FlatModel>(load_model(path, options));
    return std::make_shared<ModelAsset>(ModelAsset{.flat = std::move(flat), .file = fs::absolute(path)});
}

void load_environment(World& world, const EnvironmentEntry& entry, const fs::path& folder) {
    const std::string place = world.source + ": /environment/file";
    if (entry.gradient && !entry.file.empty()) fail("{} and \"gradient\" are both given; keep one", place);
    Environment environment{.intensity = entry.intensity, .rotation_radians = glm::radians(entry.rotation)};
    const fs::path file = entry.file.empty() ? fs::path() : fs::absolute(resolve(folder, entry.file, world.confine_to));
    if (file == world.environment_file && entry.gradient == world.environment_gradient && world.environment().image) {
        environment.image = world.environment().image;
    } else if (entry.gradient) {
        environment.image = make_sky(*entry.gradient);
    } else if (!file.empty()) {
        try {
            environment.image = referred_from(place, [&] { return load_shared_environment(file, world.confine_to); });
        } catch (const Error& error) {
            if (!world.has_placeholders || !is_inside(file, world.confine_to)) throw;
            world.warn(fmt::format("{}; the built-in studio stands in for it", error.what()));
        }
    }
    world.environment_file = file;
    world.environment_gradient = entry.gradient;
    world.set_environment(environment);
}

void load_world(World& world, const fs::path& path, const LoadOptions& options) {
    const std::string source = path.string();
    if (lower_extension(path) == ".json") {
        return build_world(world, text_of(read_scene_file(path, options.confine_to)), source, path.parent_path(),
                           options, 1, {{canonical_form(path)}});
    }
    world.source = source;
    adopt_options(world, options);
    EntityLoader loader({}, options, world.warnings);
    const EntitySnapshot snapshot{.mesh_renderer = MeshRenderer{loader.model_at(path)}};
    loader.admit(snapshot, source, dmat4(1));
    apply_snapshot(world, world.create(), snapshot);
}

Prefab load_prefab(const fs::path& path, const LoadOptions& options, const NestScope& scope) {
    const JsonObject document(text_of(read_scene_file(path, options.confine_to)), path.string());
    const uint format = format_of(document, 1);
    declare_hosts_keys(document.text("$schema"), path.parent_path(), options.confine_to);
    SceneFile file;
    document.read(table_of<SceneFile>(), &file, "entities");

    check_up(file, options.is_z_up, path.string());

    Prefab prefab{.files = {scope.chain.back()}};
    EntityLoader loader(path.parent_path(), options, prefab.warnings, scope);
    loader.tallies = take_census(document, path.parent_path(), options, loader).placed_tallies();
    const auto sink = [&](EntitySnapshot snapshot, uint parent) {
        return add_item(prefab, std::move(snapshot), parent);
    };
    HierarchyLoader(loader, format, sink).load(document, path.string(), prefab.warnings);
    prefab.tallies = loader.tallies;
    finish_prefab(prefab);
    if (!options.placeholders) check_post_materials(prefab, path, options.confine_to);
    return prefab;
}

void build_world(World& world, std::string_view json, std::string_view source, const fs::path& folder,
                 LoadOptions options, uint usual_format, const NestScope& nest_scope) {
    const StopScope scope(options.should_stop);
    const JsonObject document(json, source);
    const uint format = format_of(document, usual_format);
    world.schema_file = declare_hosts_keys(document.text("$schema"), folder, options.confine_to);
    SceneFile file;
    document.read(table_of<SceneFile>(), &file, "entities");
    options.is_z_up |= file.up == SceneFile::Up::z;
    check_up(file, options.is_z_up, source);
    world.source = source;
    adopt_options(world, options);

    EntityLoader loader(folder, options, world.warnings, nest_scope);
    loader.tallies = take_census(document, folder, options, loader).tallies();

    world.schema = file.schema;
    *world.settings = file.settings;
    resolve_files(table_of<RenderSettings>(), world.settings.get(), folder, options.confine_to);
    load_environment(world, file.environment, folder);
    const auto sink = [&](const EntitySnapshot& snapshot, uint parent) {
        return place_entity(world, snapshot, parent);
    };
    HierarchyLoader(loader, format, sink).load(document, source, world.warnings);
    if (!options.placeholders) {
        for (const uint entity : world.attached()) world.check_attachment(entity);
    }
    check_post(world);
    warn_of_unknown_names(world);
}

}  // namespace oriel::scene
