#pragma once

#include <oriel/error.h>

#include <cstdio>
#include <string>
#include <vector>

namespace oriel::editor {

/// What the editor has told the user. Warnings and errors also go to standard error.
class Messages {
public:
    enum class Level { note, warning, error };
    struct Message {
        Level level;
        std::string text;
    };

    void add(Level level, const std::string& text) {
        ++revision_;
        if (!all_.empty() && all_.back().text == text) return;
        if (level != Level::note) std::fprintf(stderr, "oriel: %s\n", printable(text).c_str());
        if (all_.size() == max_count) all_.erase(all_.begin());
        all_.push_back({level, text});
    }
    void note(const std::string& text) { add(Level::note, text); }
    void error(const std::string& text) { add(Level::error, text); }

    /// Runs an action, and returns false after reporting what it threw.
    template <class Action>
    bool attempt(const Action& action) {
        try {
            action();
            return true;
        } catch (const std::exception& fault) {
            error(fault.what());
            return false;
        }
    }

    const std::vector<Message>& all() const { return all_; }
    std::size_t revision() const { return revision_; }

private:
    static constexpr std::size_t max_count = 500;

    std::vector<Message> all_;
    std::size_t revision_ = 0;
};

}  // namespace oriel::editor
