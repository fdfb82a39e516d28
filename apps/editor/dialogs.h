// Modal windows: a question with buttons, and the choice of a file. One is open at a time.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace oriel::editor {

struct Question {
    struct Answer {
        std::string label;  ///< Alt with its first letter chooses it.
        std::function<void()> action;
    };

    std::string title;
    std::string text;
    std::vector<Answer> answers;  ///< Enter chooses the first, and Escape the last.
};

struct FileRequest {
    std::string title;
    std::filesystem::path start;  ///< A folder, or a file in it.
    std::vector<std::string>
        extensions;       ///< In lower case. If empty, any. A new file gets the first, unless it has one.
    bool is_new = false;  ///< Whether the file is to be written.
    std::function<void(const std::filesystem::path&)> take;
};

/// Returns a file's extension in lower case, with its dot.
std::string lower_extension(const std::filesystem::path& file);

class Dialogs {
public:
    void ask(Question question);
    void choose_file(FileRequest request);
    const std::optional<Question>& question() const { return question_; }
    bool is_open() const { return question_ || request_; }

    /// Returns what the user has chosen to do, if anything.
    std::function<void()> draw();

private:
    struct Listed {
        bool is_file = false;
        std::string name;
        auto operator<=>(const Listed&) const = default;
    };

    std::function<void()> draw_question();
    std::function<void()> draw_files();
    std::function<void()> accept_name();
    void enter(const std::filesystem::path& folder);

    std::optional<Question> question_;
    std::optional<FileRequest> request_;
    std::filesystem::path folder_;
    std::vector<Listed> listing_;
    std::string name_;
    std::string fault_;
    bool wants_focus_ = false;
};

}  // namespace oriel::editor
