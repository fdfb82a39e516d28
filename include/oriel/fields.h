// Settings and components of your own. Once declared, they are set, checked, saved and listed in the schema and the
// reference pages like the built-in ones.
//
//     oriel::register_component("health", "How much it can take", {{.name = "points", .initial = 100, .min = 0}});
//     entity.set("health.points", 80);
//
// Declarations last as long as the program. Make them at its start, before other threads use Oriel, and before loading
// files that have these keys.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace oriel::inline v1 {

/// One value of a group of settings or of a component.
struct FieldDescription {
    std::string name;  ///< Made of a to z, 0 to 9 and _.
    /// The default, which also gives the type: a flag, a whole number, a number, text, or so many numbers.
    std::variant<bool, int, double, std::string, std::vector<double>> initial;
    std::optional<double> min;         ///< Of a number, or of each of several.
    std::optional<double> max;         ///< Likewise.
    std::vector<std::string> choices;  ///< If there are any, text must be one of them. In lower case.
    std::string unit;                  ///< Shown beside the help.
    std::string help;                  ///< One line.
};

/// Declares a group of settings, with paths such as "name.field". Throws if the name is taken, or a field makes no
/// sense.
void register_settings(std::string_view name, std::string_view help, const std::vector<FieldDescription>& fields);

/// Declares a component, which is a key of an entity in a scene file. Throws likewise.
void register_component(std::string_view name, std::string_view help, const std::vector<FieldDescription>& fields);

}  // namespace oriel::inline v1
