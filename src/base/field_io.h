// Reading, writing and documenting a struct through its field table. Each function takes the table and a pointer to the
// struct that it describes.
#pragma once

#include <memory>

#include "base/fields.h"

namespace oriel {

/// How deep objects and lists may nest in a document.
constexpr uint max_json_depth = 256;

/// Reads a JSON document over `object`: a missing key keeps its value, and an unknown or repeated one is an error.
/// Errors begin with `source`, the name of the file.
void read_fields(const FieldTable& table, void* object, std::string_view json, std::string_view source);

/// A parsed document, or an object within one, that is read through field tables. Long lists can be read one item at a
/// time.
class JsonObject {
public:
    JsonObject(std::string_view json, std::string_view source);

    enum Within { within };
    /// Parses an object that stands at `place` within some document.
    JsonObject(std::string_view json, std::string_view place, Within) : JsonObject(json, place) { place_ = place; }

    /// Returns the file's name and the object's JSON pointer, which begin its errors.
    const std::string& place() const { return place_; }

    /// Returns the whole number under a key, such as a version that must be checked before the rest is read.
    std::optional<std::int64_t> whole_number(std::string_view key) const;

    /// Returns the text under a key, which is empty if there is none.
    std::string text(std::string_view key) const;

    /// Reads the object as `read_fields` does, but skips one key.
    void read(const FieldTable& table, void* object, std::string_view skipped_key = {}) const;

    /// Visits the items of the list under a key, if there is one.
    void for_each(std::string_view key, const std::function<void(const JsonObject&)>& visit) const;

private:
    JsonObject(std::shared_ptr<const void> value, std::string place)
        : value_(std::move(value)), place_(std::move(place)) {}

    std::shared_ptr<const void> value_;
    std::string place_;
};

/// Returns a JSON document of the values that differ from their defaults.
std::string write_fields(const FieldTable& table, const void* object);

/// Sets the field at a dotted path from text as a user types it: `agx`, `false`, `0.5` or `1,2,3`. A list takes
/// JSON, which replaces its items; after an error it may hold some of the new ones. `auto`, `null` or no text
/// empties an optional number.
void set_field(const FieldTable& table, void* object, std::string_view path, std::string_view text);

/// Returns the value at a dotted path, as text that `set_field` accepts.
std::string get_field(const FieldTable& table, const void* object, std::string_view path);

/// Returns the dotted path of every plain value that is not inside a list.
std::vector<std::string> field_paths(const FieldTable& table);

/// Returns a JSON Schema (2020-12) of the documents that `read_fields` accepts.
std::string field_schema(const FieldTable& table, std::string_view title);

/// Returns a Markdown reference: a table of the plain values, then a section for each object. Fields named in
/// `described_elsewhere` get a row but no section.
std::string field_reference(const FieldTable& table, const std::vector<std::string_view>& described_elsewhere = {});

}  // namespace oriel
