#include "editor/salvage.h"

#include <algorithm>
#include <optional>
#include <set>

#include "editor/rivals.h"

namespace oriel::editor {
namespace {

using Pointer = Json::json_pointer;

/// A key whose value has changed, followed by the keys that it has displaced. They are applied together or not at all.
using Change = std::vector<std::string>;

/// For each entry of an edited list, the index that it had before; nothing if it is new.
using Origins = std::vector<std::optional<std::size_t>>;

std::vector<Change> changes_between(const Json& before, const Json& after, const std::string& object_key) {
    std::set<std::string> removed;
    for (const auto& [key, value] : before.items()) {
        if (!after.contains(key)) removed.insert(key);
    }
    std::vector<Change> changes;
    for (const auto& [key, value] : after.items()) {
        if (before.contains(key) && before[key] == value) continue;
        Change& change = changes.emplace_back(1, key);
        for (const std::string& other : removed) {
            if (displaces(object_key, key, other)) change.push_back(other);
        }
        for (const std::string& other : change) removed.erase(other);
    }
    for (const std::string& key : removed) changes.emplace_back(1, key);
    return changes;
}

void copy_change(const Change& change, const Json& from, Json& to) {
    for (const std::string& key : change) {
        if (from.contains(key)) {
            to[key] = from[key];
        } else {
            to.erase(key);
        }
    }
}

bool could_be_edit_of(const Json& after, const Json& before) {
    for (const auto& [key, value] : after.items()) {
        for (const auto& [other, other_value] : before.items()) {
            if (key == other || displaces({}, key, other)) return true;
        }
    }
    return after.empty() || before.empty();
}

/// Equal entries are matched first, and then those that look alike, in order.
Origins match_entries(const Json& before, const Json& after) {
    Origins origins(after.size());
    std::vector<bool> is_taken(before.size());
    for (const bool exactly : {true, false}) {
        for (std::size_t entry = 0; entry < after.size(); ++entry) {
            for (std::size_t old = 0; old < before.size() && !origins[entry]; ++old) {
                if (is_taken[old]) continue;
                is_taken[old] = exactly ? after[entry] == before[old] : could_be_edit_of(after[entry], before[old]);
                if (is_taken[old]) origins[entry] = old;
            }
        }
    }
    return origins;
}

class Salvager {
public:
    Salvager(Json accepted, const Json& refused, const std::function<bool(const Json&)>& apply)
        : result_{std::move(accepted)}, wanted_(refused), refused_{refused.dump()}, apply_(apply) {}

    /// One change may need another that comes after it, so passes are repeated until one gains nothing.
    Salvaged run() && {
        constexpr int max_passes = 4;
        for (int pass = 0; pass < max_passes; ++pass) {
            const Json before = result_.json;
            result_.left_out.clear();
            merge(Pointer(), wanted_, Pointer());
            if (result_.json == before) break;
        }
        return std::move(result_);
    }

private:
    /// An absent object or list counts as an empty one.
    Json accepted_at(const Pointer& place, const Json& wanted) const {
        return result_.json.contains(place) ? result_.json[place] : Json(wanted.type());
    }

    bool attempt(const Pointer& place, const Json& value) {
        Json whole = result_.json;
        whole[place] = value;
        if (whole == result_.json) return true;
        std::string text = whole.dump();
        if (refused_.contains(text)) return false;
        if (!apply_(whole)) {
            refused_.insert(std::move(text));
            return false;
        }
        result_.json = std::move(whole);
        return true;
    }

    /// `place` is in the accepted value and `name` in the wanted one. They differ where a list lacks an entry.
    void merge(const Pointer& place, const Json& wanted, const Pointer& name) {
        if (attempt(place, wanted)) return;
        const Json accepted = accepted_at(place, wanted);
        const std::size_t count = result_.left_out.size();
        if (wanted.is_object() && accepted.is_object()) merge_object(place, wanted, name);
        if (is_list_of_objects(wanted) && is_list_of_objects(accepted)) merge_list(place, wanted, name);
        const bool is_whole = result_.json.contains(place) && result_.json[place] == wanted;
        if (!is_whole && result_.left_out.size() == count) result_.left_out.push_back(name.to_string());
    }

    void merge_object(const Pointer& place, const Json& wanted, const Pointer& name) {
        const Json before = accepted_at(place, wanted);
        std::vector<Change> changes = changes_between(before, wanted, place.empty() ? "" : place.back());
        // Leaving out one change keeps together the others, which may be valid only together.
        for (std::size_t i = 0; changes.size() > 1 && i < changes.size(); ++i) {
            Json others = wanted;
            copy_change(changes[i], before, others);
            if (attempt(place, others)) changes = std::vector<Change>(1, changes[i]);
        }
        for (const Change& change : changes) {
            const std::string& key = change.front();
            if (change.size() == 1 && wanted.contains(key)) {
                merge(place / key, wanted[key], name / key);
                continue;
            }
            Json changed = accepted_at(place, wanted);
            copy_change(change, wanted, changed);
            if (!attempt(place, changed)) result_.left_out.push_back((name / key).to_string());
        }
    }

    void merge_list(const Pointer& place, const Json& wanted, const Pointer& name) {
        const Json before = accepted_at(place, wanted);
        const Origins origins = match_entries(before, wanted);
        Json reordered = Json::array();
        for (const std::optional<std::size_t>& origin : origins) {
            if (origin) reordered.push_back(before[*origin]);
        }
        if (reordered != before && !attempt(place, reordered)) {
            // A move or a removal is at fault, so the entries are edited where they were.
            for (std::size_t entry = 0; entry < wanted.size(); ++entry) {
                if (origins[entry]) merge(place / *origins[entry], wanted[entry], name / entry);
            }
            return;
        }
        std::size_t position = 0;
        for (std::size_t entry = 0; entry < wanted.size(); ++entry) {
            if (origins[entry]) {
                merge(place / position++, wanted[entry], name / entry);
                continue;
            }
            Json longer = accepted_at(place, wanted);
            longer.insert(longer.begin() + std::ptrdiff_t(position), wanted[entry]);
            if (attempt(place, longer)) {
                ++position;
            } else {
                result_.left_out.push_back((name / entry).to_string());
            }
        }
    }

    Salvaged result_;
    const Json& wanted_;
    std::set<std::string> refused_;  ///< An attempt may load files, so none is made twice.
    const std::function<bool(const Json&)>& apply_;
};

}  // namespace

Salvaged salvage(Json accepted, const Json& refused, const std::function<bool(const Json&)>& apply) {
    return Salvager(std::move(accepted), refused, apply).run();
}

}  // namespace oriel::editor
