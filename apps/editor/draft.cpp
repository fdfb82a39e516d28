#include "editor/draft.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <imgui.h>
#include <oriel/terrain.h>

#include <chrono>

#include "editor/choices.h"
#include "editor/commands.h"
#include "editor/keyframes.h"
#include "editor/salvage.h"
#include "editor/shared_edits.h"

namespace oriel::editor {
namespace {

/// The transform is edited directly, and not through a draft.
std::vector<Json> without_transforms(std::vector<Json> all) {
    for (Json& json : all) {
        for (const char* key : {"position", "rotation", "scale"}) json.erase(key);
    }
    return all;
}

std::vector<Entity> selected_with(const Entity& subject, const Selection& selection) {
    std::vector<Entity> entities = {subject};
    if (selection.contains(subject)) std::ranges::remove_copy(selection.all(), std::back_inserter(entities), subject);
    return entities;
}

}  // namespace

std::vector<Json> Draft::read(const Document& document) const {
    std::vector<Json> all;
    all.reserve(entities_.size());
    for (const Entity& entity : entities_)
        all.push_back(is_of_settings() ? Json::parse(document.scene().to_json()) : live_json(entity));
    return all;
}

void Draft::follow(const Document& document, const Entity& subject) {
    if (is_waiting_) return;
    bool is_same = subject == subject_ && document.id() == document_id_;
    if (std::exchange(selection_revision_, document.selection.revision()) != document.selection.revision() ||
        !is_same) {
        is_same &= std::exchange(entities_, selected_with(subject, document.selection)) == entities_;
    }
    // Reading many entities again would slow down a drag.
    const bool is_mid_drag = entities_.size() > 1 && document.history().is_open() && revision_ != 0;
    const bool has_played =
        std::exchange(seconds_, document.seconds()) != document.seconds() && common_.contains("tracks");
    if (is_same && ((document.revision() == revision_ && !has_played) || is_mid_drag)) return;
    if (!is_same) is_slow_ = false;
    document_id_ = document.id();
    subject_ = subject;
    revision_ = document.revision();
    std::vector<Json> present = read(document);
    if (is_same && !error_.empty() && without_transforms(present) == written_) return;
    json = accepted_ = common_ = present.size() == 1 ? present.front() : common_keys(present);
    mixed_ = mixed_values(present);
    originals_ = std::move(present);
    error_.clear();
}

void Draft::give_to_all(const Json::json_pointer& field) {
    // No field holds null, so whatever `json` has there counts as a change.
    common_[field] = nullptr;
    if (originals_.front().contains(field)) {
        json[field] = originals_.front()[field];
    } else if (!json.contains(field.parent_pointer())) {
        json[field.parent_pointer()] = Json::object();
    }
}

void Draft::discard() {
    revision_ = 0;
    error_.clear();
}

void Draft::apply(Document& document, const Json& value) const {
    if (is_of_settings()) return document.change_surroundings(value.dump());
    const bool is_alone = entities_.size() == 1;
    const auto paint_names = [&] {
        return Terrain::of(subject_) ? paint_names_of(subject_) : std::vector<std::string>();
    };
    const std::vector<std::string> former_names = paint_names();
    const std::string former_name = subject_.name();
    auto original = originals_.begin();
    document.change_all(entities_, "Change " + (is_alone ? label_of(subject_) : "the selection"), [&](Entity& entity) {
        Json own = is_alone ? value : *original;
        if (!is_alone) repeat_changes(common_, value, own);
        document.update_keys(entity, *original++, std::move(own));
    });
    follow_renamed_paint(document, former_names, paint_names());
    follow_renamed_entity(document, former_name, subject_.name());
}

void Draft::write(Document& document) {
    allowed_count_ = document.options().allow.size();
    try {
        apply(document, json);
        accepted_ = json;
        error_.clear();
        return;
    } catch (const Error& error) {
        error_ = error.what();
    }
    Salvaged salvaged = salvage(accepted_, json, [&](const Json& value) {
        try {
            apply(document, value);
            return true;
        } catch (const Error&) {
            return false;
        }
    });
    accepted_ = std::move(salvaged.json);
    written_ = without_transforms(read(document));
    left_out_ = fmt::format("{}{} ({})", fmt::join(salvaged.left_out, " and "),
                            is_of_settings() ? "" : " of \"" + label_of(subject_) + '"', error_);
}

void Draft::settle(Document& document, bool changed) {
    const bool has_edits = changed || is_waiting_ || !error_.empty();
    if (document.id() != document_id_ ||
        (has_edits && !is_of_settings() && !std::ranges::all_of(entities_, &Entity::alive))) {
        is_waiting_ = false;
        discard();
    } else if (changed || (!error_.empty() && document.options().allow.size() != allowed_count_)) {
        is_waiting_ = true;
    } else if (!error_.empty()) {
        follow(document, subject_);  // which a hidden panel does not
    }
    if (is_waiting_ && !(ImGui::IsAnyItemActive() && (is_slow_ || ImGui::GetIO().WantTextInput))) {
        is_waiting_ = false;
        const auto start = std::chrono::steady_clock::now();
        write(document);
        is_slow_ = std::chrono::steady_clock::now() - start > std::chrono::milliseconds(100);
    }
    if (error_.empty()) {
        document.refused_edits.erase(this);
    } else {
        document.refused_edits[this] = left_out_;
    }
}

}  // namespace oriel::editor
