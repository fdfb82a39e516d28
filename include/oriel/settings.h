#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace oriel::inline v1 {

/// How to draw: a value for each path of docs/settings.md, such as `tonemap.operator`. Copies are independent.
class Settings {
public:
    /// Every setting at its default.
    Settings();

    /// Sets a value from text, as `--set` does: "agx", "false", "0.5". Throws, and changes nothing, if the path is
    /// unknown or the value is not allowed.
    Settings& set(std::string_view path, std::string_view value);

    /// Sets a number or a flag.
    template <class Number>
        requires std::is_arithmetic_v<Number>
    Settings& set(std::string_view path, Number value) {
        return set_number(path, static_cast<double>(value));
    }

    /// A value, as text that `set` takes.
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
