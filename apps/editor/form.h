// Forms, generated from the JSON Schema of scene files, and so from the library's field tables.
#pragma once

#include <set>

#include "editor/dialogs.h"
#include "editor/fields.h"
#include "editor/schema.h"

namespace oriel::editor {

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

    /// Also show the fields that have no effect.
    bool shows_all = false;
    /// What the form of an entity needs beyond the schema. A `pointer` is a JSON pointer into the entity.
    struct EntityHooks {
        /// Lists the names that a field can hold, as `names_for` does.
        std::function<std::vector<std::string>(std::string_view place)> list_names;
        /// Adds to the state of a field's label.
        std::function<void(const std::string& pointer, FieldState&)> describe;
        /// Carries out what was chosen from a label's menu, other than a reset.
        std::function<void(const std::string& pointer, LabelChoice)> choose;
        /// The value that an optional field starts with; null for any that the schema allows.
        std::function<Json(const Json::json_pointer&)> present_value;
    };
    std::optional<EntityHooks> entity;

private:
    /// Where the field that is being drawn lies in the outermost object.
    struct Place {
        Json::json_pointer pointer;
        std::string keys;  ///< The pointer without its indices.
    };

    /// Draws something one key or one index further in.
    bool within(const std::string& key, const std::function<bool()>& draw);
    bool within(std::size_t index, const std::function<bool()>& draw);
    bool is_named_field() const;
    /// Returns whether the user asked for the default.
    bool draw_label(const std::string& title, const std::string& help, bool is_set);
    bool draw_name(Json& value);
    bool draw_json(Json& value);
    Json new_object(const std::string& place, const Json& schema, const Json& siblings) const;
    bool draw_object(const Json& schema, Json& object, int depth, bool is_sought);
    bool draw_field(const std::string& key, const Json& schema, Json& value);
    bool draw_section(const std::string& key, const Json& schema, Json& value, int depth, bool is_sought);
    bool draw_list(const std::string& key, const Json& schema, Json& list, int depth);
    bool draw_entry(const Json& schema, Json& entry, bool is_one_of, int depth);
    bool draw_dictionary(const std::string& key, const Json& schema, Json& dictionary);
    bool draw_file(const std::string& key, Json& value);
    bool holds_sought(const std::string& key, const Json& schema) const;

    Dialogs& dialogs_;
    Place place_;
    std::optional<std::pair<unsigned, std::string>> chosen_file_;  ///< With the id of the field that asked for it.
    std::string new_name_;
    /// The text of a field of free JSON, while it is being typed or is not valid.
    struct TypedJson {
        unsigned id = 0;
        Json before;
        std::string text;
        std::string error;
    } typed_;
};

}  // namespace oriel::editor
