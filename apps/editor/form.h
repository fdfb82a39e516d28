// Forms, generated from the JSON Schema of scene files, and so from the library's field tables.
#pragma once

#include <set>

#include "editor/dialogs.h"
#include "editor/json.h"

namespace oriel::editor {

/// The part of `Scene::schema` at a JSON pointer.
const Json& schema_at(std::string_view pointer);

class Form {
public:
    explicit Form(Dialogs& dialogs) : dialogs_(dialogs) {}

    /// Shows an object as a scene file would hold it, without its defaults. Returns whether the user changed it.
    bool draw(const Json& schema, Json& object);

    /// Keys of the outermost object that are left out.
    std::set<std::string> hidden;
    /// Unless empty, only the fields whose name or help holds this are shown.
    std::string search;
    /// By the key of a dictionary: the entries that can be added to it.
    Json suggestions = Json::object();
    /// Where the choice of a file starts.
    std::filesystem::path folder;

private:
    bool draw_object(const Json& schema, Json& object, int depth, bool is_sought);
    bool draw_field(const std::string& key, const Json& schema, Json& value);
    bool draw_section(const std::string& key, const Json& schema, Json& value, int depth, bool is_sought);
    bool draw_list(const std::string& key, const Json& schema, Json& list, int depth);
    bool draw_entry(const Json& schema, Json& entry, bool is_one_of, int depth);
    bool draw_dictionary(const std::string& key, const Json& schema, Json& dictionary);
    bool draw_file(const std::string& key, Json& value);
    bool holds_sought(const std::string& key, const Json& schema) const;

    Dialogs& dialogs_;
    std::optional<std::pair<unsigned, std::string>> chosen_file_;  ///< With the id of the field that asked for it.
    std::string new_name_;
};

}  // namespace oriel::editor
