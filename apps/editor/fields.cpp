#include "editor/fields.h"

#include <fmt/format.h>
#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include <glm/common.hpp>
#define GLM_ENABLE_EXPERIMENTAL
#include <bit>
#include <glm/gtc/color_space.hpp>
#include <glm/gtx/euler_angles.hpp>

#include "editor/field_rules.h"
#include "editor/theme.h"

namespace oriel::editor {
namespace {

std::pair<double, double> range_of(const Json& schema) {
    constexpr double least_step = 1e-4;
    const double min = schema.contains("minimum") ? schema["minimum"].get<double>()
                                                  : schema["exclusiveMinimum"].get<double>() + least_step;
    return {min, schema["maximum"].get<double>()};
}

std::string choice_text(const Json& choice) {
    return choice.is_string() ? choice.get<std::string>() : choice.dump();
}

bool edit_choice(const Json& choices, Json& value) {
    if (!ImGui::BeginCombo("##value", title_of(choice_text(value)).c_str(), ImGuiComboFlags_HeightLarge)) return false;
    bool changed = false;
    for (const Json& choice : choices) {
        if (!ImGui::Selectable(title_of(choice_text(choice)).c_str(), choice == value)) continue;
        changed = choice != value;
        value = choice;
    }
    ImGui::EndCombo();
    return changed;
}

/// A swatch that opens a picker, in sRGB. A colour above 1 keeps its strength.
bool pick_color(std::vector<double>& linear, double max) {
    const double strength = std::max({1.0, linear[0], linear[1], linear[2]});
    glm::vec4 shown(glm::convertLinearToSRGB(glm::vec3(glm::dvec3(linear[0], linear[1], linear[2]) / strength)),
                    linear.size() == 4 ? linear[3] : 1);
    const ImGuiColorEditFlags alpha = linear.size() == 4 ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha;
    if (!ImGui::ColorEdit4("##swatch", &shown.x,
                           ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_NoTooltip | alpha)) {
        return false;
    }
    const glm::dvec4 picked(glm::dvec3(glm::convertSRGBToLinear(glm::vec3(shown))) * strength, shown.a);
    for (int i = 0; i < std::ssize(linear); ++i) linear[i] = std::min(std::round(picked[i] * 1e4) / 1e4, max);
    return true;
}

/// What follows a number in its field. A unit that does not fit there is left to the label's help.
std::string unit_suffix(const std::string& unit, double number) {
    const std::string symbol = short_unit(unit);
    if (symbol.empty() || symbol.find('%') != std::string::npos) return {};
    const std::string suffix = symbol.starts_with("°") ? symbol : " " + symbol;
    const float room = ImGui::CalcItemWidth() - 2 * ImGui::GetStyle().FramePadding.x;
    return ImGui::CalcTextSize(fmt::format("{:.6g}{}", number, suffix).c_str()).x <= room ? suffix : "";
}

bool edit_numbers(const Json& each, std::vector<double>& numbers, const std::string& unit, bool is_color) {
    const auto [min, max] = range_of(each);
    const bool is_whole = each["type"] == "integer";
    std::string format = is_whole ? "%.0f" : numbers.size() == 1 ? "%.6g" : "%.4g";
    if (numbers.size() == 1) format += unit_suffix(unit, numbers.front());

    bool changed = false;
    if (is_color) {
        const float right = ImGui::GetCursorScreenPos().x + ImGui::CalcItemWidth();
        changed = pick_color(numbers, max);
        ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        ImGui::SetNextItemWidth(right - ImGui::GetCursorScreenPos().x);
    }
    constexpr double widest_even_range = 720;
    const double speed = is_whole ? 0.2 : max - min <= widest_even_range ? (max - min) / 400 : 0;
    return drag_numbers(numbers.data(), numbers.size(), speed, min, max, format) || changed;
}

Json number_json(const Json& each, double number) {
    return each["type"] == "integer" ? Json(std::llround(number)) : Json(number);
}

/// A long list, such as the weights of morph targets, takes several rows.
bool edit_loose(const Json& forms, Json& value) {
    constexpr std::size_t row_length = 4;
    std::vector<double> numbers =
        value.is_array() ? value.get<std::vector<double>>() : std::vector{value.get<double>()};
    const bool is_parameter = forms.back().value("maxItems", row_length) <= row_length;
    const bool may_be_color = is_parameter && numbers.size() == 3 && std::ranges::min(numbers) >= 0;
    const float width = ImGui::CalcItemWidth();
    bool changed = false;
    ImGui::BeginGroup();
    for (auto first = numbers.begin(); first != numbers.end();) {
        std::vector<double> row(first, first + std::min<std::ptrdiff_t>(row_length, numbers.end() - first));
        ImGui::PushID(int(first - numbers.begin()));
        ImGui::SetNextItemWidth(width);
        changed |= edit_numbers(forms[0], row, {}, may_be_color);
        ImGui::PopID();
        first = std::ranges::copy(row, first).out;
    }
    ImGui::EndGroup();
    if (changed) value = numbers.size() == 1 ? Json(numbers.front()) : Json(numbers);
    return changed;
}

bool edit_rotation(Json& value) {
    dvec3 degrees = degrees_of(dquat(value[3].get<double>(), vector_of(value)));
    if (!drag_numbers(&degrees.x, 3, 0.5, -360, 360, "%.1f°")) return false;
    value = json_of(rotation_of(degrees));
    return true;
}

}  // namespace

dvec3 degrees_of(const dquat& rotation) {
    dvec3 angles;
    glm::extractEulerAngleYXZ(glm::mat4_cast(rotation), angles.y, angles.x, angles.z);
    // Straight up or down, a roll is only another way to write a turn.
    if (std::abs(std::cos(angles.x)) < 1e-6) {
        angles.y = std::remainder(angles.y - std::copysign(1.0, angles.x) * angles.z, 2 * pi);
        angles.z = 0;
    }
    return glm::round(glm::degrees(angles) * 1e6) / 1e6 + 0.0;
}

dquat rotation_of(const dvec3& degrees) {
    const dvec3 angles = glm::radians(degrees);
    return glm::quat_cast(glm::eulerAngleYXZ(angles.y, angles.x, angles.z));
}

bool edit_layers(const Json& schema, Json& value) {
    constexpr int row_length = 12;
    const auto mask = value.get<std::uint32_t>();
    const int count = std::bit_width(schema["maximum"].get<std::uint32_t>());
    const ImVec2 size(std::max((ImGui::CalcItemWidth() + 1) / row_length - 1, 1.f), (ImGui::GetFrameHeight() - 1) / 2);
    const ImVec2 start = ImGui::GetCursorScreenPos();
    ImGui::BeginGroup();
    for (int bit = 0; bit < count; ++bit) {
        const int row = bit / row_length;
        ImGui::SetCursorScreenPos(start + ImVec2(float(bit % row_length), float(row)) * (size + ImVec2(1, 1)));
        ImGui::PushID(bit);
        const std::uint32_t toggled = mask ^ 1u << bit;
        if (ImGui::InvisibleButton("layer", size) && toggled >= schema["minimum"]) value = toggled;
        const ImU32 off = ImGui::GetColorU32(ImGui::IsItemHovered() ? ImGuiCol_ButtonHovered : ImGuiCol_FrameBg);
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                  toggled < mask ? colors::accent : off, 2);
        explain(fmt::format("Layer {}, whose bit is {}", bit + 1, 1u << bit));
        ImGui::PopID();
    }
    ImGui::EndGroup();
    return value != mask;
}

bool drag_numbers(double* numbers, std::size_t count, double speed, double min, double max, const std::string& format) {
    bool changed = false;
    ImGui::BeginGroup();
    ImGui::PushMultiItemsWidths(int(count), ImGui::CalcItemWidth());
    for (std::size_t i = 0; i < count; ++i) {
        if (i > 0) ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
        ImGui::PushID(int(i));
        const double step = speed > 0 ? speed : numbers[i] == 0 ? 0.01 : std::max(std::abs(numbers[i]) / 100, 1e-5);
        // What is typed starts from all the digits, and is not rounded to the few that are shown.
        const bool is_typed = ImGui::TempInputIsActive(ImGui::GetID("##value"));
        double number = numbers[i];
        if (ImGui::DragScalar("##value", ImGuiDataType_Double, &number, float(step), &min, &max,
                              is_typed ? "%.15g" : format.c_str(), ImGuiSliderFlags_AlwaysClamp) &&
            std::isfinite(number)) {
            numbers[i] = number;
            changed = true;
        }
        ImGui::PopID();
        ImGui::PopItemWidth();
    }
    ImGui::EndGroup();
    return changed;
}

LabelChoice field_label(const std::string& title, const std::string& help, const FieldState& state) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    const float right = start.x + ImGui::GetContentRegionAvail().x;
    const float column = std::max(right - (right - ImGui::GetWindowPos().x) * 0.58f, start.x + em(3));
    const ImVec2 end(column - em(0.3f), start.y + ImGui::GetFrameHeight());
    ImGui::InvisibleButton("##label", end - start);
    ImGui::PushStyleColor(ImGuiCol_Text, state.is_mixed ? colors::warning
                                         : state.is_set ? colors::text
                                                        : colors::dim_text);
    const std::string shown = state.is_mixed ? "≠ " + title : state.is_keyed ? "• " + title : title;
    ImGui::RenderTextEllipsis(ImGui::GetWindowDrawList(), start + ImVec2(0, ImGui::GetStyle().FramePadding.y), end,
                              end.x, shown.c_str(), shown.c_str() + shown.size(), nullptr);
    ImGui::PopStyleColor();
    explain(title + "\n" + help +
            (state.is_mixed ? "\nThe selected entities differ. This is the last one's value" : ""));
    LabelChoice choice = LabelChoice::none;
    if ((state.can_reset || state.can_key) && ImGui::BeginPopupContextItem("reset")) {
        if (state.can_key && ImGui::MenuItem("Set a key at this time")) choice = LabelChoice::set_key;
        if (state.can_reset && ImGui::MenuItem("Reset to the default", nullptr, false, state.is_set))
            choice = LabelChoice::reset;
        if (state.can_reset && state.is_mixed && ImGui::MenuItem("Give this value to all"))
            choice = LabelChoice::give_to_all;
        ImGui::EndPopup();
    }
    ImGui::SameLine(0, em(0.3f));
    ImGui::SetNextItemWidth(-FLT_MIN);
    return choice;
}

bool choose_name(const std::function<std::vector<std::string>()>& list_names, std::string& name) {
    const auto shown = [](const std::string& text) { return text.empty() ? "(none)" : text; };
    const ImVec2 start = ImGui::GetCursorScreenPos() + ImGui::GetStyle().FramePadding;
    const ImVec4 clip(start.x, start.y, start.x + ImGui::CalcItemWidth() - em(2), start.y + em(1));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const bool is_open = ImGui::BeginCombo("##value", nullptr, ImGuiComboFlags_HeightLarge);
    list.AddText(nullptr, 0, start, colors::text, shown(name).c_str(), nullptr, 0, &clip);
    if (!is_open) return false;

    const std::vector<std::string> names = list_names();
    static std::string sought;  // only one list is open at a time
    if (ImGui::IsWindowAppearing()) sought.clear();
    bool takes_first = false;
    if (constexpr std::size_t longest_plain_list = 8; names.size() > longest_plain_list) {
        if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
        ImGui::SetNextItemWidth(-FLT_MIN);
        takes_first = ImGui::InputTextWithHint("##sought", "Search", &sought, ImGuiInputTextFlags_EnterReturnsTrue);
    }
    const std::string before = name;
    for (const std::string& each : names) {
        if (!matches(each, sought)) continue;
        if (!selectable_text(shown(each), each == before) && !std::exchange(takes_first, false)) continue;
        name = each;
        ImGui::CloseCurrentPopup();
    }
    if (names.empty()) ImGui::TextDisabled("There is nothing to choose from");
    ImGui::EndCombo();
    return name != before;
}

void number_row(const char* title, const char* help, double& number, double speed, double max, const char* format) {
    ImGui::PushID(title);
    field_label(title, help);
    drag_numbers(&number, 1, speed, 0.01, max, format);
    ImGui::PopID();
}

bool edit_value(const Json& schema, Json& value) {
    if (schema.contains("enum")) return edit_choice(schema["enum"], value);
    if (schema.contains("anyOf")) return edit_loose(schema["anyOf"], value);
    const Json& type = schema["type"];
    if (type == "boolean") return ImGui::Checkbox("##value", value.get_ptr<bool*>());
    if (type == "string") return ImGui::InputText("##value", value.get_ptr<std::string*>());

    const std::string unit = schema.value("x-unit", "");
    if (type != "array") {
        std::vector number{value.get<double>()};
        if (!edit_numbers(schema, number, unit, false)) return false;
        value = number_json(schema, number.front());
        return true;
    }
    if (unit == "x, y, z, w") return edit_rotation(value);
    auto numbers = value.get<std::vector<double>>();
    const std::string help = schema.value("description", "");
    const bool is_color = unit.starts_with("linear RGB") || matches(help, "colour") || matches(help, "alpha");
    if (!edit_numbers(schema["items"], numbers, unit, is_color && numbers.size() >= 3)) return false;
    for (std::size_t i = 0; i < numbers.size(); ++i) value[i] = number_json(schema["items"], numbers[i]);
    return true;
}

Json first_value(const Json& schema) {
    if (schema.contains("enum")) return schema["enum"][0];
    if (schema.contains("anyOf")) return first_value(schema["anyOf"][0]);
    if (schema["type"] == "boolean") return true;
    if (schema["type"] == "string") return "";
    if (schema["type"] == "array")
        return Json::array_t(schema["minItems"].get<std::size_t>(), first_value(schema["items"]));
    const auto [min, max] = range_of(schema);
    return number_json(schema, std::clamp(max == 1 ? 0.5 : 1, min, max));
}

const Json& loose_schema() {
    static const Json schema = Json::parse(R"({"anyOf": [{"type": "number", "minimum": -1e15, "maximum": 1e15}]})");
    return schema;
}

}  // namespace oriel::editor
