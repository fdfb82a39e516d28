#include "editor/node_search.h"

#include <imgui.h>
#include <imgui_stdlib.h>

#include "editor/graph_text.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

struct Addable {
    std::string title;
    const char* group;
    std::function<std::string(Json&)> add;
    std::string_view synonyms;
};

/// What other tools call a node, or what it is used for.
std::string_view synonyms_of(std::string_view type) {
    constexpr std::pair<std::string_view, std::string_view> synonyms[] = {{"color_ramp", "colour ramp gradient"},
                                                                          {"voronoi", "worley cells cellular noise"},
                                                                          {"fresnel", "rim reflectance"},
                                                                          {"mix", "lerp blend interpolate"},
                                                                          {"noise", "perlin fbm"},
                                                                          {"texture", "image sample"},
                                                                          {"clamp", "saturate"},
                                                                          {"square_root", "sqrt"},
                                                                          {"combine", "append vector"},
                                                                          {"add", "+ plus sum"},
                                                                          {"subtract", "- minus"},
                                                                          {"multiply", "* times scale"},
                                                                          {"divide", "/"},
                                                                          {"to_camera", "view direction"},
                                                                          {"vertex_color", "colour"}};
    for (const auto& [name, words] : synonyms) {
        if (name == type) return words;
    }
    return {};
}

/// Titles that begin with the text come first, then those that hold it, and then synonyms.
std::vector<Addable> find_addable(const std::string& sought) {
    std::vector<Addable> all = {
        {"Number parameter", "parameter", [](Json& json) { return graph::add_parameter(json, 0.5); }, "float scalar"},
        {"Color parameter", "parameter", [](Json& json) { return graph::add_parameter(json, {0.8, 0.8, 0.8}); },
         "colour"}};
    for (const auto& [key, node] : graph::vocabulary()["nodes"].items()) {
        all.push_back({title_of(key), "node", [type = key](Json& json) { return graph::add_node(json, type); },
                       synonyms_of(key)});
    }
    for (const auto& [key, value] : graph::vocabulary()["values"].items()) {
        all.push_back({title_of(key), "built-in value", [name = key](Json&) { return name; }, synonyms_of(key)});
    }
    const std::string words = title_of(sought);
    std::erase_if(all,
                  [&](const Addable& each) { return !matches(each.title, words) && !matches(each.synonyms, words); });
    std::ranges::stable_sort(all, {}, [&](const Addable& each) {
        return std::pair(!matches(each.title.substr(0, words.size()), words), !matches(each.title, words));
    });
    return all;
}

}  // namespace

std::optional<std::string> NodeSearch::draw(Json& json) {
    if (ImGui::IsWindowAppearing()) {
        *this = {};
        ImGui::SetKeyboardFocusHere();
    }
    const float width = em(17);
    ImGui::SetNextItemWidth(width);
    const bool is_entered =
        ImGui::InputTextWithHint("##sought", "Search the nodes", &sought_, ImGuiInputTextFlags_EnterReturnsTrue);
    if (ImGui::IsItemEdited()) highlighted_ = 0;
    if (ImGui::IsKeyPressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
    const std::vector<Addable> found = find_addable(sought_);
    const int step = int(ImGui::IsKeyPressed(ImGuiKey_DownArrow)) - int(ImGui::IsKeyPressed(ImGuiKey_UpArrow));
    highlighted_ = std::max(std::min(highlighted_ + step, int(found.size()) - 1), 0);

    const Addable* chosen = is_entered && !found.empty() ? &found[highlighted_] : nullptr;
    ImGui::BeginChild("found", {width, em(14)});
    if (found.empty()) ImGui::TextDisabled("Nothing has such a name");
    for (int i = 0; i < std::ssize(found); ++i) {
        if (ImGui::Selectable(found[i].title.c_str(), i == highlighted_)) chosen = &found[i];
        if (step != 0 && i == highlighted_) ImGui::SetScrollHereY();
        ImGui::SameLine(width - em(1.2f) - ImGui::CalcTextSize(found[i].group).x);
        ImGui::TextDisabled("%s", found[i].group);
    }
    ImGui::EndChild();
    if (!chosen) return {};
    ImGui::CloseCurrentPopup();
    return chosen->add(json);
}

}  // namespace oriel::editor
