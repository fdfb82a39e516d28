#include "editor/placeholders.h"

#include "editor/commands.h"
#include "editor/json.h"

namespace oriel::editor {
namespace {

/// The values of an entity's JSON that name files. `Entity::to_json` makes all of them absolute.
void find_paths(Json& json, std::vector<Json*>& paths) {
    if (json.is_string() && json.get_ref<const std::string&>().starts_with('/')) paths.push_back(&json);
    if (!json.is_structured()) return;
    for (const auto& [key, value] : json.items()) {
        if (key != "metadata" && (!value.is_string() || (key != "name" && key != "text"))) find_paths(value, paths);
    }
}

}  // namespace

std::optional<fs::path> broken_file(const Entity& placeholder) {
    const std::string error = placeholder.load_error().value_or("");
    Json json = Json::parse(placeholder.to_json());
    std::vector<Json*> paths;
    find_paths(json, paths);
    std::optional<fs::path> missing;
    for (const Json* path : paths) {
        fs::path file = path->get<std::string>();
        if (error.find(printable(file.filename().string())) != std::string::npos) return file;
        if (std::error_code unreadable; !missing && !fs::exists(file, unreadable)) missing = file;
    }
    return missing;
}

void relink(Document& document, const fs::path& broken, const fs::path& replacement) {
    in_one_step(document, [&] {
        for (const Entity& entity : document.placeholders()) {
            Json json = Json::parse(entity.to_json());
            std::vector<Json*> paths;
            find_paths(json, paths);
            std::erase_if(paths, [&](const Json* path) { return *path != broken.string(); });
            if (paths.empty()) continue;
            for (Json* path : paths) *path = replacement.string();
            document.change(entity, "Relink", [&](Entity& changed) { document.update(changed, json.dump()); });
        }
    });
}

}  // namespace oriel::editor
