#include "editor/dialogs.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include <algorithm>
#include <utility>

#include "editor/theme.h"

namespace oriel::editor {
namespace {

namespace fs = std::filesystem;

bool begin_modal(const std::string& title, const char* id, ImVec2 size) {
    const std::string name = title + "###" + id;
    if (!ImGui::IsPopupOpen(name.c_str())) ImGui::OpenPopup(name.c_str());
    ImGui::SetNextWindowPos(ImGui::GetMainViewport()->GetCenter(), ImGuiCond_Always, {0.5f, 0.5f});
    ImGui::SetNextWindowSize(size);
    return ImGui::BeginPopupModal(name.c_str(), nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
}

bool pressed(ImGuiKey key) {
    return ImGui::IsKeyPressed(key, false);
}

bool has_extension(const FileRequest& request, const fs::path& file) {
    return request.extensions.empty() || std::ranges::count(request.extensions, lower_extension(file)) > 0;
}

}  // namespace

std::string lower_extension(const fs::path& file) {
    std::string extension = file.extension().string();
    for (char& letter : extension) letter = char(std::tolower(static_cast<unsigned char>(letter)));
    return extension;
}

void Dialogs::ask(Question question) {
    request_.reset();
    question_ = std::move(question);
}

void Dialogs::choose_file(FileRequest request) {
    question_.reset();
    request_ = std::move(request);
    std::error_code ignored;
    const bool is_folder = fs::is_directory(request_->start, ignored);
    enter(is_folder ? request_->start : request_->start.parent_path());
    if (!is_folder) name_ = request_->start.filename().string();
}

std::function<void()> Dialogs::draw() {
    return question_ ? draw_question() : request_ ? draw_files() : nullptr;
}

std::function<void()> Dialogs::draw_question() {
    if (!begin_modal(question_->title, "question", {em(28), 0})) return {};
    wrapped_text(question_->text);
    ImGui::Dummy({0, em(0.4f)});
    const std::vector<Question::Answer>& answers = question_->answers;
    const Question::Answer* chosen = nullptr;
    for (const Question::Answer& answer : answers) {
        if (&answer != &answers.front()) ImGui::SameLine();
        const bool clicked = toggle_button(answer.label.c_str(), &answer == &answers.front(), {});
        const bool typed = ImGui::GetIO().KeyAlt && pressed(ImGuiKey(ImGuiKey_A + answer.label.front() - 'A'));
        if (clicked || typed) chosen = &answer;
    }
    if (pressed(ImGuiKey_Enter) || pressed(ImGuiKey_KeypadEnter)) chosen = &answers.front();
    if (pressed(ImGuiKey_Escape)) chosen = &answers.back();

    std::function<void()> action = chosen ? chosen->action : nullptr;
    if (chosen) {
        question_.reset();
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    return action;
}

void Dialogs::enter(const fs::path& folder) {
    std::error_code error;
    folder_ = fs::weakly_canonical(folder, error);
    listing_ = {{.name = ".."}};
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, error)) {
        std::error_code ignored;
        const Listed listed{!entry.is_directory(ignored), entry.path().filename().string()};
        if (!listed.name.starts_with('.') && (!listed.is_file || has_extension(*request_, listed.name))) {
            listing_.push_back(listed);
        }
    }
    std::sort(listing_.begin() + 1, listing_.end());
    fault_ = error ? folder.string() + ": " + error.message() : "";
    name_.clear();
    wants_focus_ = true;
}

std::function<void()> Dialogs::accept_name() {
    const char* home = std::getenv("HOME");
    const bool starts_at_home = home != nullptr && (name_ == "~" || name_.starts_with("~/"));
    fs::path file = starts_at_home ? fs::path(home + name_.substr(1)) : folder_ / name_;
    std::error_code ignored;
    if (fs::is_directory(file, ignored)) {
        enter(file);
        return {};
    }
    if (request_->is_new && !has_extension(*request_, file)) file += request_->extensions.front();
    const bool exists = fs::exists(file, ignored);
    if (!exists && !(request_->is_new && fs::is_directory(file.parent_path(), ignored))) {
        fault_ = (request_->is_new ? file.parent_path() : file).string() + " does not exist";
        wants_focus_ = true;
        return {};
    }
    const FileRequest request = *std::exchange(request_, std::nullopt);
    std::function<void()> take = [request, file] { request.take(file); };
    if (!exists || !request.is_new) return take;
    return [this, file, take] {
        ask({"Replace the file?", file.string() + " already exists.", {{"Replace", take}, {"Cancel"}}});
    };
}

std::function<void()> Dialogs::draw_files() {
    const ImVec2 screen = ImGui::GetMainViewport()->Size;
    if (!begin_modal(request_->title, "files", {std::min(em(40), screen.x), std::min(em(28), screen.y)})) return {};
    wrapped_text(fault_.empty() ? folder_.string() : fault_, fault_.empty() ? colors::dim_text : colors::error);

    bool accepted = false;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colors::canvas);
    ImGui::BeginChild("listing", {0, -ImGui::GetFrameHeightWithSpacing()}, ImGuiChildFlags_AlwaysUseWindowPadding);
    ImGuiListClipper clipper;
    clipper.Begin(int(listing_.size()));
    while (clipper.Step()) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const Listed& listed = listing_[i];
            ImGui::PushID(i);
            if (ImGui::Selectable("##row", listed.name == name_, ImGuiSelectableFlags_AllowDoubleClick)) {
                name_ = listed.name;
                accepted = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
            }
            ImGui::SameLine(em(0.5f));
            ImGui::Text(listed.is_file ? "%s" : "%s/", listed.name.c_str());
            ImGui::PopID();
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();

    ImGui::SetNextItemWidth(-em(8));
    if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
    accepted |= ImGui::InputTextWithHint("##name", "A name or a path", &name_,
                                         ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    ImGui::SameLine();
    accepted |= toggle_button(request_->is_new ? "Save" : "Open", true, {}) || pressed(ImGuiKey_Enter);
    ImGui::SameLine();
    std::function<void()> action;
    if (ImGui::Button("Cancel") || pressed(ImGuiKey_Escape)) {
        request_.reset();
    } else if (accepted) {
        action = accept_name();
    }
    if (!request_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return action;
}

}  // namespace oriel::editor
