// Settings and components of your own. Once declared, they are set, checked, saved and listed in the schema and the
// reference pages like the built-in ones.
//
//     oriel::register_component("health", "How much it can take", {{.name = "points", .initial = 100, .min = 0}});
//     entity.set("health.points", 80);
//
// Declarations last as long as the program. Make them at its start, before loading files that have these keys.
//
// Other programs, such as the editor, learn them from `Scene::schema`, when a scene file names that as its "$schema".
// `Scene::save` sees to this for a scene that uses them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace oriel::inline v1 {

/// One value of a group of settings or of a component.
struct FieldDescription {
    std::string name;  ///< The field's key, made of a to z, 0 to 9 and _.
    /// The default value, which also sets the type: a boolean, an integer, a number, text, or a fixed-length list.
    std::variant<bool, int, double, std::string, std::vector<double>> initial;
    std::optional<double> min;         ///< The lowest value of a number, or of each number of a list.
    std::optional<double> max;         ///< The highest value of a number, or of each number of a list.
    std::vector<std::string> choices;  ///< If not empty, the lower-case values that a text field may take.
    std::string unit;                  ///< The unit, which is shown beside the help.
    std::string help;                  ///< One line that describes the field.
};

/// Declares a group of settings, with paths such as "name.field". Throws if the name is taken or a field is invalid.
void register_settings(std::string_view name, std::string_view help, const std::vector<FieldDescription>& fields);

/// Declares a component, which becomes a key of entities in scene files. Throws if the name is taken or a field is
/// invalid.
void register_component(std::string_view name, std::string_view help, const std::vector<FieldDescription>& fields);

}  // namespace oriel::inline v1
