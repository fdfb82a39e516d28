// Field tables. A struct lists its fields once, in a static function `fields()`; its member initializers are the
// defaults. Reading, writing, checking and documenting it all follow from that list (base/field_io.h).
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

#include "base/math.h"

namespace oriel {

struct FieldTable;

/// The value of a field that is not a struct. Every number travels as a double, and a choice as its index.
using FieldValue = std::variant<bool, double, std::string, std::vector<double>>;

/// The values of the tables that users declare: by table, then by field. A missing field has its default.
using UserValues = std::map<std::string, std::map<std::string, FieldValue>, std::less<>>;

/// The most numbers in a vector whose length is left open, unless its field allows more.
constexpr uint max_loose_length = 4;

struct Field {
    enum class Kind { flag, number, vector, text, choice, object, list, json };

    std::string_view name;
    std::string_view help;
    std::string_view unit;
    Kind kind = Kind::flag;
    bool whole = false;  // true if a number, or each element of a vector, must be an integer
    uint length = 0;     // a vector's element count; 0 accepts one number, or a list of up to `longest`
    uint longest = max_loose_length;
    double min = 0;  // the range of a number, or of each element of a vector
    double max = 0;
    bool min_excluded = false;
    bool is_file = false;                      // true if the text is a path
    std::vector<std::string_view> choices;     // in the order of the enumerators
    bool is_hosts = false;                     // true if a host program has declared it
    const FieldTable& (*patched)() = nullptr;  // for JSON that holds some keys of another struct: that struct's table

    // These read and write a plain value. `get` returns nothing for an empty std::optional.
    std::function<std::optional<FieldValue>(const void* owner)> get;
    std::function<void(void* owner, const FieldValue& value)> set;

    // These read and write a dictionary: an object whose keys the user chooses, each with a plain value of `kind`.
    std::function<std::map<std::string, FieldValue>(const void* owner)> entries;
    std::function<void(void* owner, const std::string& key, const FieldValue& value)> put;

    // These reach into an object or a list. `open` returns the object, which it makes if it was absent, or appends an
    // item to the list and returns that.
    std::function<const FieldTable&()> table;
    std::function<void*(void* owner)> open;
    std::function<std::vector<const void*>(const void* owner)> items;

    // `clear` empties a list or a std::optional, and resets any other object. It is null for a plain value that is
    // always present.
    std::function<void(void* owner)> clear;

    bool is_dictionary() const { return put != nullptr; }
    bool has_table() const { return table != nullptr; }

    Field in(std::string_view unit_name) &&;
    /// Limits the value to the range from `low` to `high`, both included.
    Field range(double low, double high) &&;
    /// Limits the value to more than 0, and at most `high`.
    Field positive(double high) &&;
    /// Marks the text as a path, which a scene file stores relative to itself.
    Field file() &&;
    Field one_of(std::vector<std::string_view> names) &&;
};

using Fields = std::vector<Field>;

struct FieldTable {
    Fields fields;
    const void* defaults = nullptr;
};

/// A struct's latest table. Declaring a user's table replaces it by a longer one, so threads can go on reading theirs.
template <class Struct>
std::atomic<const FieldTable*>& latest_table_of() {
    static const Struct defaults{};
    static const FieldTable first{Struct::fields(), &defaults};
    static std::atomic<const FieldTable*> latest = &first;
    return latest;
}

template <class Struct>
const FieldTable& table_of() {
    return *latest_table_of<Struct>();
}

/// The largest magnitude of a number that has no range of its own. Products of a few stay finite as doubles.
constexpr double max_field_magnitude = 1e15;

namespace field_detail {

template <class T, template <class...> class Template>
constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
constexpr bool is_a<Template<Arguments...>, Template> = true;

template <class T>
constexpr bool is_container = is_a<T, std::optional> || is_a<T, std::vector>;

template <class Owner, class Member>
Owner owner_of(Member Owner::*);

template <class Member>
auto item_of() {
    if constexpr (is_container<Member>) {
        return typename Member::value_type{};
    } else {
        return Member{};
    }
}

/// Returns the double that has the same shortest decimal form, so that 0.1f is written as 0.1.
double widen(float value);
inline double widen(double value) {
    return value;
}
inline double widen(uint value) {
    return value;
}
inline double widen(int value) {
    return value;
}

template <class T>
FieldValue to_value(const T& item) {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
        return item;
    } else if constexpr (std::is_enum_v<T>) {
        return double(int(item));
    } else if constexpr (std::is_arithmetic_v<T>) {
        return widen(item);
    } else {
        std::vector<double> parts(T::length());
        for (int i = 0; i < T::length(); ++i) parts[i] = widen(item[i]);
        return parts;
    }
}

template <class T>
T from_value(const FieldValue& value) {
    if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::string>) {
        return std::get<T>(value);
    } else if constexpr (std::is_enum_v<T>) {
        return T(int(std::get<double>(value)));
    } else if constexpr (std::is_arithmetic_v<T>) {
        return T(std::get<double>(value));
    } else {
        T item{};
        for (int i = 0; i < T::length(); ++i) item[i] = typename T::value_type(std::get<std::vector<double>>(value)[i]);
        return item;
    }
}

template <class T>
void describe_type(Field& field) {
    if constexpr (std::is_same_v<T, bool>) {
        field.kind = Field::Kind::flag;
    } else if constexpr (std::is_same_v<T, std::string>) {
        field.kind = Field::Kind::text;
    } else if constexpr (std::is_enum_v<T>) {
        field.kind = Field::Kind::choice;
    } else if constexpr (std::is_arithmetic_v<T>) {
        field.kind = Field::Kind::number;
        field.whole = std::is_integral_v<T>;
        field.min = field.whole ? double(std::numeric_limits<T>::min()) : -max_field_magnitude;
        field.max = field.whole ? double(std::numeric_limits<T>::max()) : max_field_magnitude;
    } else {
        describe_type<typename T::value_type>(field);
        field.kind = Field::Kind::vector;
        field.length = T::length();
    }
}

/// The functions of a Field, for one member of one struct.
template <auto member>
struct Access {
    using Owner = decltype(owner_of(member));
    using Member = std::remove_cvref_t<decltype(std::declval<Owner>().*member)>;
    using Item = decltype(item_of<Member>());

    static Member& of(void* owner) { return static_cast<Owner*>(owner)->*member; }
    static const Member& of(const void* owner) { return static_cast<const Owner*>(owner)->*member; }

    static std::optional<FieldValue> get(const void* owner) {
        if constexpr (is_a<Member, std::optional>) {
            if (!of(owner)) return std::nullopt;
            return to_value(*of(owner));
        } else {
            return to_value(of(owner));
        }
    }

    static void set(void* owner, const FieldValue& value) { of(owner) = from_value<Item>(value); }

    static void clear(void* owner) { of(owner) = Member(); }

    static void* open(void* owner) {
        if constexpr (is_a<Member, std::vector>) {
            return &of(owner).emplace_back();
        } else if constexpr (is_a<Member, std::optional>) {
            return of(owner) ? &*of(owner) : &of(owner).emplace();
        } else {
            return &of(owner);
        }
    }

    static std::vector<const void*> items(const void* owner) {
        std::vector<const void*> result;
        if constexpr (is_a<Member, std::vector>) {
            for (const Item& item : of(owner)) result.push_back(&item);
        } else if constexpr (is_a<Member, std::optional>) {
            if (of(owner)) result.push_back(&*of(owner));
        } else {
            result.push_back(&of(owner));
        }
        return result;
    }
};

}  // namespace field_detail

/// Declares a member: a bool, a number, a glm vector, a string, an enum (follow with `one_of`) or a struct with
/// fields; a std::optional of any of those; or a std::vector of structs.
template <auto member>
Field field(std::string_view name, std::string_view help) {
    using Access = field_detail::Access<member>;
    using Item = typename Access::Item;
    Field result{.name = name, .help = help};
    if constexpr (requires { Item::fields(); }) {
        result.kind =
            field_detail::is_a<typename Access::Member, std::vector> ? Field::Kind::list : Field::Kind::object;
        result.table = &table_of<Item>;
        result.open = &Access::open;
        result.items = &Access::items;
        result.clear = &Access::clear;
    } else {
        field_detail::describe_type<Item>(result);
        result.get = &Access::get;
        result.set = &Access::set;
        if constexpr (field_detail::is_a<typename Access::Member, std::optional>) result.clear = &Access::clear;
    }
    return result;
}

namespace field_detail {

/// Declares a string or a vector that counts as absent while it is empty.
template <auto member>
Field absent_if_empty(Field field) {
    using Member = typename Access<member>::Member;
    field.get = [](const void* owner) {
        const Member& value = Access<member>::of(owner);
        return value.empty() ? std::nullopt : std::optional<FieldValue>(value);
    };
    field.set = [](void* owner, const FieldValue& value) { Access<member>::of(owner) = std::get<Member>(value); };
    return field;
}

}  // namespace field_detail

/// Declares a std::string that holds any JSON value as compact text.
template <auto member>
Field json_field(std::string_view name, std::string_view help, const FieldTable& (*patched)() = nullptr) {
    return field_detail::absent_if_empty<member>(
        {.name = name, .help = help, .kind = Field::Kind::json, .patched = patched});
}

/// Declares a std::vector<double> of up to `longest` numbers.
template <auto member>
Field numbers_field(std::string_view name, std::string_view help, uint longest) {
    return field_detail::absent_if_empty<member>({.name = name,
                                                  .help = help,
                                                  .kind = Field::Kind::vector,
                                                  .longest = longest,
                                                  .min = -max_field_magnitude,
                                                  .max = max_field_magnitude});
}

/// Values for some of the fields of a struct, by name.
struct OverriddenValues {
    std::map<std::string, FieldValue, std::less<>> values;

    bool operator==(const OverriddenValues&) const = default;

    /// Gives an object of the struct that `table` describes these values.
    void apply(const FieldTable& table, void* object) const;
};

/// The same plain fields, of an OverriddenValues and with no defaults.
Fields overriding(Fields fields);

template <class Group>
struct Overrides : OverriddenValues {
    static Fields fields() { return overriding(Group::fields()); }
};

/// Declares the objects and lists of a member as fields of its owner.
template <auto member>
Fields inner_fields() {
    using Access = field_detail::Access<member>;
    Fields fields = Access::Member::fields();
    for (Field& field : fields) {
        field.open = [open = field.open](void* owner) { return open(&Access::of(owner)); };
        field.clear = [clear = field.clear](void* owner) { clear(&Access::of(owner)); };
        field.items = [items = field.items](const void* owner) { return items(&Access::of(owner)); };
    }
    return fields;
}

/// Replaces each non-empty path in an object by `change(path)`.
void change_files(const FieldTable& table, void* object, const std::function<std::string(const std::string&)>& change);

/// Declares a std::map from names to strings, or to std::vector<double> of up to max_loose_length numbers.
template <auto member>
Field dictionary_field(std::string_view name, std::string_view help) {
    using Access = field_detail::Access<member>;
    using Value = typename Access::Member::mapped_type;
    return {.name = name,
            .help = help,
            .kind = std::is_same_v<Value, std::string> ? Field::Kind::text : Field::Kind::vector,
            .min = -max_field_magnitude,
            .max = max_field_magnitude,
            .get = [](const void*) { return std::optional<FieldValue>(); },
            .entries =
                [](const void* owner) {
                    return std::map<std::string, FieldValue>(Access::of(owner).begin(), Access::of(owner).end());
                },
            .put = [](void* owner, const std::string& key,
                      const FieldValue& value) { Access::of(owner)[key] = std::get<Value>(value); }};
}

}  // namespace oriel
