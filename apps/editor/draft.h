#pragma once

#include <chrono>

#include "editor/json.h"
#include "editor/theme.h"

namespace oriel::editor {

/// The JSON behind a form. What the library refuses stays here beside its error, so that the user can go on to mend it.
class Draft {
public:
    Json json;

    /// Reads it again if its subject, or the document, is another than before.
    void follow(const Entity& subject, std::uint64_t revision, const std::function<std::string()>& read) {
        if (is_waiting_ || (subject == subject_ && revision == revision_)) return;
        if (subject != subject_) is_slow_ = false;
        json = Json::parse(read());
        subject_ = subject;
        revision_ = revision;
        error_.clear();
    }

    /// Writes a change at once, but for typing and for slow writes, which wait until the user lets go.
    void settle(bool changed, const std::function<void(const std::string&)>& write) {
        is_waiting_ |= changed;
        if (!is_waiting_ || (ImGui::IsAnyItemActive() && (is_slow_ || ImGui::GetIO().WantTextInput))) return;
        is_waiting_ = false;
        const auto start = std::chrono::steady_clock::now();
        try {
            write(json.dump());
        } catch (const Error& error) {
            error_ = error.what();
        }
        is_slow_ = std::chrono::steady_clock::now() - start > std::chrono::milliseconds(100);
    }

    const Entity& subject() const { return subject_; }
    const std::string& error() const { return error_; }
    void discard() { revision_ = 0; }

private:
    Entity subject_;
    std::uint64_t revision_ = 0;
    std::string error_;
    bool is_waiting_ = false;
    bool is_slow_ = false;
};

}  // namespace oriel::editor
