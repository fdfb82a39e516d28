#include "editor/draft.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <imgui.h>

#include <chrono>

#include "editor/salvage.h"

namespace oriel::editor {
namespace {

/// The transform is edited directly, and not through a draft.
Json without_transform(Json json) {
    for (const char* key : {"position", "rotation", "scale"}) json.erase(key);
    return json;
}

}  // namespace

Json Draft::read(const Document& document) const {
    return Json::parse(is_of_settings() ? document.scene().to_json() : subject_.to_json());
}

void Draft::follow(const Document& document, const Entity& subject) {
    const bool is_same = subject == subject_ && document.id() == document_id_;
    if (is_waiting_ || (is_same && document.revision() == revision_)) return;
    if (!is_same) is_slow_ = false;
    document_id_ = document.id();
    subject_ = subject;
    revision_ = document.revision();
    Json present = read(document);
    if (is_same && !error_.empty() && without_transform(present) == written_) return;
    json = accepted_ = std::move(present);
    error_.clear();
}

void Draft::discard() {
    revision_ = 0;
    error_.clear();
}

void Draft::apply(Document& document, const Json& value) const {
    if (is_of_settings()) return document.change_surroundings(value.dump());
    document.change(subject_, "Change " + label_of(subject_), [&](Entity& entity) {
        const Transform transform = entity.transform();
        document.update(entity, value.dump()).set_transform(transform);
    });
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
    written_ = without_transform(read(document));
    left_out_ = fmt::format("{}{} ({})", fmt::join(salvaged.left_out, " and "),
                            is_of_settings() ? "" : " of \"" + label_of(subject_) + '"', error_);
}

void Draft::settle(Document& document, bool changed) {
    if (document.id() != document_id_ || (!is_of_settings() && !subject_.alive())) {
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
