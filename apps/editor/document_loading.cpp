// How the edits of a document load files: placeholders, and the folders that models may read.
#include "editor/document.h"

namespace oriel::editor {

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
    for (Entity entity : entities) update(entity, entity.to_json());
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
    return entity.update(json, folder(), options_for_update(entity.load_error().has_value()));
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
