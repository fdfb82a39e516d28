#include "asset/import/urdf/description.h"

#include <console_bridge/console.h>
#include <fmt/ranges.h>
#include <urdf_parser/urdf_parser.h>

#include "asset/import/urdf/numbers.h"
#include "asset/import/xml.h"
#include "asset/input_limits.h"
#include "asset/model/animation.h"

namespace oriel::robot {
namespace {

/// Collects urdfdom's complaints while it lives. They would otherwise be printed, by a handler that the whole process
/// shares.
class Complaints : public console_bridge::OutputHandler {
public:
    Complaints() { console_bridge::useOutputHandler(this); }
    ~Complaints() override {
        // Twice, because console_bridge remembers the handler before the current one.
        console_bridge::useOutputHandler(before_);
        console_bridge::useOutputHandler(before_);
    }
    Complaints(const Complaints&) = delete;
    Complaints& operator=(const Complaints&) = delete;

    void log(const std::string& text, console_bridge::LogLevel level, const char* /*file*/, int /*line*/) override {
        if (level >= console_bridge::CONSOLE_BRIDGE_LOG_WARN) texts.push_back(text);
    }

    std::vector<std::string> texts;

private:
    static inline std::mutex one_at_a_time;
    std::scoped_lock<std::mutex> lock_{one_at_a_time};
    console_bridge::OutputHandler* before_ = console_bridge::getOutputHandler();
};

struct Parsed {
    urdf::ModelInterfaceSharedPtr model;  // null if urdfdom refused it
    std::vector<std::string> complaints;
};

Parsed parse_with_urdfdom(const tinyxml2::XMLDocument& document) {
    check_stop();
    Complaints complaints;
    urdf::ModelInterfaceSharedPtr model;
    try {
        model = urdf::parseURDF(xml::print(document));
    } catch (const std::runtime_error& error) {
        complaints.texts.emplace_back(error.what());
    }
    return {model, std::move(complaints.texts)};
}

void remove_children(xml::Element& parent, std::initializer_list<const char*> names) {
    for (const char* name : names) {
        for (xml::Element* child : xml::children(parent, name)) parent.DeleteChild(child);
    }
}

void set_if_absent(xml::Element* element, const char* attribute, const char* value) {
    if (element != nullptr && element->Attribute(attribute) == nullptr) element->SetAttribute(attribute, value);
}

/// urdfdom refuses a spherical joint, a joint without a limit, and a limit that lacks an effort or a velocity.
void mend_joint(xml::Element& joint, Diagnostics& diagnostics) {
    remove_children(joint, {"dynamics", "safety_controller", "calibration"});
    if (xml::attribute(joint, "type") == "spherical") joint.SetAttribute("type", "floating");
    const std::string_view type = xml::attribute(joint, "type");
    if (type == "fixed" || type == "floating") remove_children(joint, {"axis", "limit", "mimic"});
    if (joint.FirstChildElement("limit") == nullptr && (type == "revolute" || type == "prismatic")) {
        joint.InsertNewChildElement("limit");
    }
    if (xml::Element* limit = joint.FirstChildElement("limit")) {
        limit->SetAttribute("effort", 0);
        limit->SetAttribute("velocity", 0);
    }
    referred_from(fmt::format("the joint \"{:.80}\"", xml::attribute(joint, "name")),
                  [&] { mend_joint_numbers(joint, diagnostics); });
}

/// Throws unless urdfdom takes a visual, as the only one of a robot of that version.
void check_visual(const xml::Element& visual, const char* version) {
    tinyxml2::XMLDocument document;
    xml::Element& root = xml::parse(document, R"(<robot name="robot"><link name="link"/></robot>)", "robot");
    root.SetAttribute("version", version);
    root.FirstChildElement()->InsertEndChild(visual.DeepClone(&document));
    // Without a model, the flaw is the version, for which the whole file will be refused.
    const Parsed parsed = parse_with_urdfdom(document);
    if (!parsed.model || !parsed.model->getRoot()->visual_array.empty()) return;
    // The last complaint only names the link that is made up here.
    fail("{} cannot be read: {:.300}", xml::place(visual),
         parsed.complaints.size() > 1 ? parsed.complaints.front() : "it has no geometry");
}

/// urdfdom gives up the rest of a link for a flaw in its inertia or in one of its visuals.
void mend_link(xml::Element& link, const char* version, Diagnostics& diagnostics) {
    remove_children(link, {"inertial", "collision"});
    const std::string place = fmt::format("a visual of the link \"{:.80}\"", xml::attribute(link, "name"));
    for (xml::Element* visual : xml::children(link, "visual")) {
        set_if_absent(visual->FirstChildElement("material"), "name", "");
        const auto mend = [&] {
            mend_visual_numbers(*visual, diagnostics);
            check_visual(*visual, version);
        };
        if (!diagnostics.tolerate_loss("the visual is left out", [&] { referred_from(place, mend); }))
            link.DeleteChild(visual);
    }
}

/// urdfdom refuses a whole robot for a material that is defined twice.
void mend_robot(xml::Element& root, Diagnostics& diagnostics) {
    set_if_absent(&root, "name", "robot");
    set_if_absent(&root, "version", "1.1");  // which adds capsules; few files state a version
    std::set<std::string> materials;
    for (xml::Element* material : xml::children(root, "material")) {
        const bool is_new = materials.emplace(xml::attribute(*material, "name")).second;
        is_new ? mend_material_numbers(*material, diagnostics) : root.DeleteChild(material);
    }
    for (xml::Element* link : xml::children(root, "link")) mend_link(*link, root.Attribute("version"), diagnostics);
    for (xml::Element* joint : xml::children(root, "joint")) mend_joint(*joint, diagnostics);
}

void check_robot(xml::Element& root) {
    for (const xml::Element* element : xml::descendants(root)) {
        if (!std::string_view(element->Name()).starts_with("xacro:")) continue;
        fail("has {}, which is a macro; expand the file with xacro first", xml::place(*element));
    }
    if (xml::children(root, "link").size() > limits::robot_links) {
        fail("is past the limit of {} links", limits::robot_links);
    }
}

}  // namespace

Description parse_description(std::string_view text, Diagnostics& diagnostics) {
    tinyxml2::XMLDocument document;
    xml::Element& root = xml::parse(document, text, "robot");
    check_robot(root);
    mend_robot(root, diagnostics);

    const auto [model, complaints] = parse_with_urdfdom(document);
    if (!model) fail("is not a valid URDF file: {:.500}", fmt::format("{}", fmt::join(complaints, "; ")));
    for (const std::string& complaint : complaints) diagnostics.warn(fmt::format("{:.300}", complaint));
    Description description{model};
    // Links own their children, so those on a cycle would never be freed.
    for (const auto& [name, link] : description.model->links_) link->child_links.clear();
    for (const xml::Element* joint : xml::children(root, "joint")) {
        description.joints.push_back(description.model->getJoint(std::string(xml::attribute(*joint, "name"))));
    }
    return description;
}

dmat4 to_matrix(const urdf::Pose& pose) {
    const urdf::Rotation& turn = pose.rotation;
    return NodeTrs{to_dvec3(pose.position), {turn.x, turn.y, turn.z, turn.w}}.matrix();
}

}  // namespace oriel::robot
