// How the edits of a document load files: placeholders, and the folders that models may read.
#include "editor/document.h"

namespace oriel::editor {

namespace {

/// The children that an entity's nested scene has placed, from the last to the first.
std::vector<Entity> nested_roots(const Entity& holder) {
    std::vector<Entity> roots = holder.children();
    std::erase_if(roots, [&](const Entity& child) { return child.holder() != holder; });
    std::ranges::reverse(roots);
    return roots;
}

bool replaces_nested_scene(const Entity& entity, const std::string& json) {
    if (entity.children().empty() && json.find(R"("scene")") == std::string::npos) return false;
    const Json present = entity.load_error() ? Json::object() : Json::parse(entity.to_json());
    const Json wanted = parse_with_comments(json);
    return value_at(present, "/scene") != value_at(wanted, "/scene") ||
           value_at(present, "/changes") != value_at(wanted, "/changes");
}

}  // namespace

std::vector<Entity> Document::placeholders() {
    std::vector<Entity> found;
    for (const Row& row : rows()) {
        if (row.kind == Kind::placeholder) found.push_back(row.entity);
    }
    return found;
}

void Document::reload_placeholders() {
    const std::vector<Entity> entities = placeholders();
    note_change(true);  // first, since an update may throw
    for (Entity entity : entities) {
        if (!Json::parse(entity.to_json()).contains("scene")) {
            update(entity, entity.to_json());
            continue;
        }
        // A nested scene brings entities, which the earlier steps know nothing of.
        change(entity, "Load " + label_of(entity), [&](Entity& holder) { update(holder, holder.to_json()); });
    }
}

void Document::allow(const Folders& folders) {
    options_.allow.insert(options_.allow.end(), folders.begin(), folders.end());
    reload_placeholders();
}

Folders Document::take_refused() {
    Folders folders = refused_.take();
    std::erase_if(folders, [&](const fs::path& folder) { return !reported_folders_.insert(folder).second; });
    return folders;
}

SceneOptions Document::options_for_update(bool placeholders) {
    SceneOptions options = options_;
    options.placeholders = placeholders;
    options.on_refused = [this](const fs::path& folder) { note_refused(folder); };
    return options;
}

Entity& Document::update(Entity& entity, const std::string& json) {
    const SceneOptions options = options_for_update(entity.load_error().has_value());
    if (!replaces_nested_scene(entity, json)) return entity.update(json, folder(), options);
    // The update would destroy the nested entities behind the history's back, so they go and come as steps of their
    // own. Copies stand in until the update, since its changes may name what only the entities hold, such as paint.
    note_change(true);
    std::vector<Entity> stand_ins;
    for (const Entity& member : nested_roots(entity)) {
        stand_ins.push_back(copy_tree(member, entity));
        History::Swap swap = existence_swap(member);
        swap();
        history_.record(label_, std::move(swap));
    }
    try {
        entity.update(json, folder(), options);
    } catch (...) {
        for (Entity& stand_in : stand_ins) stand_in.destroy();
        throw;
    }
    for (const Entity& member : nested_roots(entity)) history_.record(label_, existence_swap(member));
    note_change(true);
    return entity;
}

bool Document::surroundings_load() {
    try {
        scene_.update(scene_.to_json(), folder(), options_for_update(false));
        return true;
    } catch (const Error&) {
        return false;
    }
}

}  // namespace oriel::editor
