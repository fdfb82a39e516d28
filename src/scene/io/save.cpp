#include "scene/io/save.h"

#include <algorithm>
#include <ranges>

#include "asset/input_limits.h"
#include "base/error.h"
#include "base/field_io.h"
#include "scene/io/copies.h"
#include "scene/io/describe.h"
#include "scene/io/host_schema.h"
#include "scene/io/load.h"
#include "scene/io/scene_file.h"
#include "scene/nest/contents.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

/// Deeper children would nest past what a scene file may.
constexpr uint max_depth = (max_json_depth - 8) / 2;

/// The text of an object as `write_fields` lays it out, to which the items of one last list are added. An entry takes
/// kilobytes, so a scene's are never all held at once.
class ObjectText {
public:
    ObjectText(std::string fields, std::string_view list) : text_(std::move(fields)), list_(list) {}

    void add(std::string_view item) {
        if (item_count_++ == 0) {
            text_.resize(text_.find_last_not_of('\n', text_.rfind('}') - 1) + 1);
            text_ += fmt::format("{}\n  \"{}\": [", text_ == "{" ? "" : ",", list_);
        } else {
            text_ += ',';
        }
        for (const auto line : item.substr(0, item.size() - 1) | std::views::split('\n')) {
            text_.append("\n    ").append(line.begin(), line.end());
        }
    }

    std::string finish() && { return std::move(item_count_ > 0 ? text_ += "\n  ]\n}\n" : text_); }

private:
    std::string text_;
    std::string_view list_;
    std::size_t item_count_ = 0;
};

class WorldWriter {
public:
    WorldWriter(const World& world, const fs::path& path) : world_(world), path_(path), files_(path) {}

    void write() {
        check_nesting();
        SceneFile file = describe_surroundings(world_, files_);
        file.format = scene_format;
        std::vector<std::string> parts = {write_fields(table_of<SceneFile>(), &file)};
        for (const uint root : world_.roots()) parts.push_back(text_of(root, 0));
        if (!world_.nest_holders().empty()) files_.keep_only(parts);
        file.schema = schema_to_save(world_, parts, files_);
        const std::string surroundings = write_fields(table_of<SceneFile>(), &file);
        parse_scene_file(surroundings, path_.string() + " was not saved, since it would not load");
        ObjectText text(surroundings, "entities");
        for (std::string& root : std::span(parts).subspan(1)) text.add(std::exchange(root, {}));
        if (light_count_ > limits::lights || instance_count_ > limits::instances) {
            fail("{}: a scene file holds up to {} lights and {} instances", path_.string(), limits::lights,
                 limits::instances);
        }

        files_.write();
        write_file(path_, bytes_of(std::move(text).finish()));
    }

private:
    void check_nesting() const {
        const fs::path own = canonical_form(path_);
        for (const uint holder : world_.nest_holders()) {
            const Nest& nest = *world_[holder].nest();
            if (nest.prefab ? !nest.prefab->files.contains(own) : canonical_form(nest.file) != own) continue;
            fail("{} was not saved, since it would hold itself: {} nests that file", path_.string(),
                 world_.label(holder));
        }
    }

    std::string own_text_of(uint entity, uint depth) {
        const EntitySnapshot snapshot = take_packed_snapshot(world_, entity);
        instance_count_ += snapshot.instance_count();
        light_count_ += snapshot.light_count();
        const std::string label = world_.label(entity);
        const Entity entry = describe_entity(snapshot, label, files_);
        std::string text = write_fields(table_of<Entity>(), &entry);
        Entity again;
        read_fields(table_of<Entity>(), &again, text,
                    fmt::format("{} was not saved, since it would not load: {}", path_.string(), label));
        // JSON holds only valid UTF-8, and writing replaces the rest.
        if (entry.name != again.name || entry.model != again.model) {
            fail("{}: the entity \"{}\" has a name or a path that is not UTF-8", path_.string(), again.name);
        }
        // Metadata and changes may nest to any depth. Each level indents the text by two spaces.
        if (text.find("\n" + std::string(std::size_t{2} * (max_json_depth - 2 * depth - 2), ' ')) !=
            std::string::npos) {
            fail("{}: the keys of {} nest too deeply for a scene file", path_.string(), label);
        }
        return text;
    }

    std::string text_of(uint entity, uint depth) {
        const Node& node = world_[entity];
        uint limit = max_depth;
        for (const ComponentSet::Item& item : node.components())
            limit = std::min(limit, max_depth - item.type->nested_levels);
        if (depth >= limit) {
            fail("{}: {} lies more than {} levels deep, the limit of a scene file", path_.string(),
                 world_.label(entity), limit);
        }
        ObjectText text(own_text_of(entity, depth), "children");
        for (const uint child : own_children(world_, entity)) text.add(text_of(child, depth + 1));
        return std::move(text).finish();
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
    check_replaceable(path, FileRole::scene);
    WorldWriter(world, path).write();
}

}  // namespace oriel::scene
