#include "scene/load.h"

#include <glm/trigonometric.hpp>

#include "asset/file.h"
#include "asset/image_io.h"
#include "asset/model_file.h"
#include "scene/load_parts.h"
#include "scene/post_files.h"
#include "scene/scatter/scatter.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

void begin(World& world, std::string_view source, const LoadOptions& options) {
    world.source = source;
    world.confine_to = options.confine_to.empty() ? fs::path() : fs::absolute(options.confine_to);
}

void add_entities(World& world, PartsLoader& loader, const std::vector<Entity>& entries, uint parent,
                  const dmat4& world_from_parent, const std::string& list_place) {
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const std::string place = fmt::format("{}/{}", list_place, i);
        const Parts parts = loader.load(entries[i], place, world_from_parent);
        const uint entity = world.create();
        world.set_parent(entity, parent);
        set_parts(world, entity, parts);
        if (entries[i].children.empty()) continue;
        add_entities(world, loader, entries[i].children, entity, world_from_parent * parts.placing.matrix(),
                     place + "/children");
    }
}

}  // namespace

std::shared_ptr<ModelAsset> load_model_asset(const fs::path& path, const LoadOptions& options) {
    auto flat = std::make_shared<const FlatModel>(load_model(path, options));
    return std::make_shared<ModelAsset>(ModelAsset{.flat = std::move(flat), .file = fs::absolute(path)});
}

void load_environment(World& world, const EnvironmentEntry& entry, const fs::path& folder) {
    const std::string place = world.source + ": /environment/file";
    if (entry.gradient && !entry.file.empty()) fail("{} and \"gradient\" are both given; keep one", place);
    Environment environment{.intensity = entry.intensity, .rotation_radians = glm::radians(entry.rotation)};
    const fs::path file = entry.file.empty() ? fs::path() : fs::absolute(resolve(folder, entry.file));
    if (file == world.environment_file && entry.gradient == world.environment_gradient) {
        environment.image = world.environment().image;
    } else if (entry.gradient) {
        environment.image = std::make_shared<const HdrImage>(make_sky(*entry.gradient));
    } else if (!file.empty()) {
        environment.image = std::make_shared<const HdrImage>(
            referred_from(place, [&] { return load_hdr_image(resolve(folder, entry.file), world.confine_to); }));
    }
    world.environment_file = file;
    world.environment_gradient = entry.gradient;
    world.set_environment(environment);
}

void load_world(World& world, const fs::path& path, const LoadOptions& options) {
    const std::string source = path.string();
    if (lower_extension(path) == ".json") {
        const SceneFile file = parse_scene_file(text_of(read_file(path, options.confine_to)), source);
        return build_world(world, file, source, path.parent_path(), options);
    }
    begin(world, source, options);
    PartsLoader loader({}, options, world.warnings);
    const Parts parts{.look = Look{loader.model_at(path)}};
    loader.admit(parts, source, dmat4(1));
    set_parts(world, world.create(), parts);
}

void build_world(World& world, const SceneFile& file, std::string_view source, const fs::path& folder,
                 const LoadOptions& options) {
    begin(world, source, options);
    world.settings = file.settings;
    resolve_files(table_of<RenderSettings>(), &world.settings, folder);
    load_environment(world, file.environment, folder);
    PartsLoader loader(folder, options, world.warnings);
    add_entities(world, loader, file.entities, no_entity, dmat4(1), world.source + ": /entities");
    check_post(world);
    warn_of_unknown_names(world);
}

}  // namespace oriel::scene
