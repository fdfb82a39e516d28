// A value of a graph's file that knows where it stands, for errors.
#pragma once

#include <span>

#include "base/error.h"
#include "base/json.h"
#include "base/math.h"

namespace oriel::graph {

class Entry {
public:
    using Json = nlohmann::ordered_json;

    /// `json` is null if the value is absent. `place` begins each error.
    Entry(const Json* json, std::string place) : json_(json), place_(std::move(place)) {}

    explicit operator bool() const { return json_ != nullptr; }
    const Json& json() const { return *json_; }
    const std::string& place() const { return place_; }

    template <class... Arguments>
    [[noreturn]] void fail(fmt::format_string<Arguments...> format, Arguments&&... arguments) const {
        oriel::fail("{}: {}", place_, fmt::format(format, std::forward<Arguments>(arguments)...));
    }

    Entry operator[](std::string_view key) const;
    /// Of an object whose keys are names: each is called `kind "name"` in errors.
    std::vector<std::pair<std::string, Entry>> named(std::string_view kind, std::string_view source) const;
    void allow_only(const std::vector<std::string>& keys) const;

    bool flag(bool otherwise) const;
    double number(double low, double high, double otherwise) const;
    uint whole(uint low, uint high, uint otherwise) const;
    std::string text() const;
    /// The place of the value among the names; 0 if it is absent.
    uint choice(const std::vector<std::string>& names) const;
    /// A number, or a list of up to four. Returns how many.
    uint numbers(vec4& values) const;

private:
    void require_object() const;

    const Json* json_;
    std::string place_;
};

}  // namespace oriel::graph
