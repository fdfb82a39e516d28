#include "scene/save.h"

#include "base/error.h"
#include "base/field_io.h"
#include "scene/copies.h"
#include "scene/describe.h"
#include "scene/load.h"
#include "scene/overlay/ui_layout.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

/// Deeper children would nest past what a scene file may.
constexpr uint max_depth = (max_json_depth - 8) / 2;

/// JSON holds only valid UTF-8, and writing replaces the rest.
void check_text(const std::vector<Entity>& written, const std::vector<Entity>& read, const fs::path& path) {
    for (std::size_t i = 0; i < written.size(); ++i) {
        if (written[i].name != read[i].name || written[i].model != read[i].model) {
            fail("{}: the entity \"{}\" has a name or a path that is not UTF-8", path.string(), read[i].name);
        }
        check_text(written[i].children, read[i].children, path);
    }
}

class WorldWriter {
public:
    WorldWriter(const World& world, const fs::path& path) : world_(world), path_(path), files_(path) {}

    void write() {
        SceneFile file = describe_surroundings(world_, files_);
        file.format = scene_format;
        for (uint entity = 0; entity < world_.end(); ++entity) {
            if (world_[entity].alive() && world_[entity].parent() == no_entity)
                file.entities.push_back(entry_of(entity, 0));
        }
        const std::string text = write_fields(table_of<SceneFile>(), &file);
        const SceneFile again = parse_scene_file(text, path_.string() + " was not saved, since it would not load");
        check_text(file.entities, again.entities, path_);
        if (light_count_ > max_lights || instance_count_ > max_instances) {
            fail("{}: a scene file holds up to {} lights and {} instances", path_.string(), max_lights, max_instances);
        }

        files_.write();
        write_file(path_, bytes_of(text));
    }

private:
    Entity entry_of(uint entity, uint depth) {
        const Node& node = world_[entity];
        const bool has_ui = node.extras && node.extras->effects && node.extras->effects->ui;
        if (const uint limit = max_depth - (has_ui ? max_ui_depth : 0); depth >= limit) {
            fail("{}: {} lies more than {} levels deep, the limit of a scene file", path_.string(),
                 world_.label(entity), limit);
        }
        const Parts parts = parts_of(world_, entity);
        instance_count_ += parts.instance_count();
        light_count_ += parts.light_count();
        Entity entry = describe_entity(parts, world_.label(entity), files_);
        uint child = node.extras ? node.extras->first_child : no_entity;
        for (; child != no_entity; child = world_[child].extras->next_sibling) {
            entry.children.push_back(entry_of(child, depth + 1));
        }
        return entry;
    }

    const World& world_;
    fs::path path_;
    SavedFiles files_;
    std::uint64_t light_count_ = 0;
    std::uint64_t instance_count_ = 0;
};

}  // namespace

void save_world(const World& world, const fs::path& path) {
    if (lower_extension(path) != ".json") fail("{}: the name of a scene file must end in .json", path.string());
    WorldWriter(world, path).write();
}

}  // namespace oriel::scene
