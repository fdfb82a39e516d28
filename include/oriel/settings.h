#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace oriel::inline v1 {

/// The render settings: a value for each path in docs/reference/settings.md, such as `tonemap.operator`. Copies are
/// independent of each other.
class Settings {
public:
    /// Gives every setting its default. Until a value is set, an engine takes these settings to mean those of each
    /// view's scene.
    Settings();

    /// Sets a value from text, as `--set` does: "agx", "false", "0.5". Throws, and changes nothing, if the path is
    /// unknown or the value is not allowed.
    Settings& set(std::string_view path, std::string_view value);

    /// Sets a numeric or boolean setting.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Settings& set(std::string_view path, Number value) {
        return set_number(path, static_cast<double>(value));
    }

    /// Returns a setting's value, as text that `set` accepts.
    std::string get(std::string_view path) const;

    /// Whether all values are equal.
    bool operator==(const Settings& other) const;

    /// The path of every setting.
    static std::vector<std::string> paths();

    /// A Markdown page with the type, range, default and meaning of every setting.
    static std::string reference();

private:
    friend struct Internals;
    struct Values;

    Settings& set_number(std::string_view path, double value);

    std::shared_ptr<const Values> values_;
};

}  // namespace oriel::inline v1
