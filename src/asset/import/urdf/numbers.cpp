#include "asset/import/urdf/numbers.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "base/text_scan.h"

namespace oriel::robot {
namespace {

/// An attribute that holds numbers, with blanks or commas between them.
class NumberList {
public:
    NumberList(xml::Element* element, const char* name) : element_(element), name_(name) {
        if (!exists()) return;
        std::string spaced = element->Attribute(name);
        std::ranges::replace(spaced, ',', ' ');
        std::string_view rest = spaced;
        for (std::string_view word; !(word = take_word(rest)).empty();) {
            values.push_back(number_in<double>(word).value_or(NAN));
        }
    }

    bool exists() const { return element_ != nullptr && element_->Attribute(name_) != nullptr; }

    /// Writes the values back. Throws unless there are `count` of them, and all are finite.
    void store(std::size_t count) const {
        if (!exists()) return;
        if (values.size() != count || !std::ranges::all_of(values, [](double value) { return std::isfinite(value); })) {
            refuse(count == 1 ? "a number" : fmt::format("{} numbers", count));
        }
        element_->SetAttribute(name_, fmt::format("{}", fmt::join(values, " ")).c_str());
    }

    [[noreturn]] void refuse(std::string_view expected) const {
        fail("{} has {}=\"{:.80}\", which is not {}", xml::place(*element_), name_, element_->Attribute(name_),
             expected);
    }

    std::vector<double> values;  // NaN for a word that is no number

private:
    xml::Element* element_;
    const char* name_;
};

void mend_origin(xml::Element* origin) {
    NumberList(origin, "xyz").store(3);
    NumberList(origin, "rpy").store(3);
    NumberList(origin, "quat_xyzw").store(4);
}

void mend_shape(xml::Element& shape) {
    const std::string_view kind = shape.Name();
    if (kind == "box") NumberList(&shape, "size").store(3);
    if (kind == "sphere" || kind == "cylinder" || kind == "capsule") NumberList(&shape, "radius").store(1);
    if (kind == "cylinder" || kind == "capsule") NumberList(&shape, "length").store(1);
    if (kind != "mesh") return;
    NumberList scale(&shape, "scale");
    if (scale.values.size() == 1) scale.values = std::vector(3, scale.values.front());
    scale.store(3);
}

void mend_limit(xml::Element* limit, const char* end, double unlimited, Diagnostics& diagnostics) {
    NumberList bound(limit, end);
    for (double& value : bound.values) value = std::clamp(value, -no_limit, no_limit);
    if (!diagnostics.tolerate("the joint has no limit at that end", [&] { bound.store(1); })) {
        limit->SetAttribute(end, unlimited);
    }
}

}  // namespace

void mend_material_numbers(xml::Element& material, Diagnostics& diagnostics) {
    xml::Element* color = material.FirstChildElement("color");
    NumberList rgba(color, "rgba");
    if (rgba.values.size() == 3) rgba.values.push_back(1);
    const bool is_sound = diagnostics.tolerate("it is read as white", [&] {
        if (std::ranges::any_of(rgba.values, [](double value) { return value < 0 || value > 1; })) {
            rgba.refuse("from 0 to 1");
        }
        rgba.store(4);
    });
    if (!is_sound) color->SetAttribute("rgba", "1 1 1 1");
}

void mend_visual_numbers(xml::Element& visual, Diagnostics& diagnostics) {
    mend_origin(visual.FirstChildElement("origin"));
    xml::Element* geometry = visual.FirstChildElement("geometry");
    if (geometry != nullptr && geometry->FirstChildElement() != nullptr) mend_shape(*geometry->FirstChildElement());
    if (xml::Element* material = visual.FirstChildElement("material")) mend_material_numbers(*material, diagnostics);
}

void mend_joint_numbers(xml::Element& joint, Diagnostics& diagnostics) {
    mend_origin(joint.FirstChildElement("origin"));
    NumberList(joint.FirstChildElement("axis"), "xyz").store(3);
    for (const char* name : {"multiplier", "offset"}) NumberList(joint.FirstChildElement("mimic"), name).store(1);
    mend_limit(joint.FirstChildElement("limit"), "lower", -no_limit, diagnostics);
    mend_limit(joint.FirstChildElement("limit"), "upper", no_limit, diagnostics);
}

}  // namespace oriel::robot
