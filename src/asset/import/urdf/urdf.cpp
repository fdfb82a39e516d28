#include "asset/import/urdf/urdf.h"

#include <ranges>

#include "asset/import/transforms.h"
#include "asset/import/urdf/joints.h"
#include "asset/import/urdf/visuals.h"
#include "asset/input_limits.h"

namespace oriel {
namespace {

/// Adds the links depth first, with the children of each in the order of their joints in the file. Returns the joints
/// in the order of their links.
std::vector<robot::PlacedJoint> add_links(const robot::Description& description, robot::VisualReader& visuals,
                                          EagerReader& reader) {
    std::map<std::string, std::vector<const urdf::Joint*>> joints_below;
    for (const urdf::JointConstSharedPtr& joint : description.joints) {
        joints_below[joint->parent_link_name].push_back(joint.get());
    }
    std::vector<ModelData::Node>& nodes = reader.model.nodes;
    std::set<std::string> reached;
    std::vector<robot::PlacedJoint> placed, pending;  // the node of a pending joint is that of its parent link
    const auto add_link = [&](const urdf::Link& link, std::optional<uint> parent, const dmat4& parent_from_link) {
        const auto node = uint(nodes.size());
        nodes.push_back({.name = link.name, .parent = parent, .parent_from_node = parent_from_link});
        visuals.add_visuals(link, node);
        for (const urdf::Joint* joint : joints_below[link.name] | std::views::reverse) pending.push_back({joint, node});
        return node;
    };
    add_link(*description.model->getRoot(), std::nullopt, reader.upright);
    while (!pending.empty()) {
        const auto [joint, parent] = pending.back();
        pending.pop_back();
        const dmat4 origin = robot::to_matrix(joint->parent_to_joint_origin_transform);
        if (!(glm::length(origin[3]) < limits::coordinate && fits_floats(origin))) {
            fail("the joint \"{:.80}\" has an origin that is NaN or too large", joint->name);
        }
        if (reached.insert(joint->child_link_name).second) {
            placed.push_back({joint, add_link(*description.model->getLink(joint->child_link_name), parent, origin)});
        } else {
            reader.diagnostics.warn(fmt::format("the joint \"{:.80}\" closes a loop; it is ignored", joint->name));
        }
    }
    if (reached.size() + 1 < description.model->links_.size()) {
        reader.diagnostics.warn_of_loss("has links that form a loop apart from the root", "they are left out");
    }
    return placed;
}

}  // namespace

std::unique_ptr<ModelReader> open_urdf(const InputFile& file, const LoadOptions& options, Diagnostics& diagnostics) {
    const robot::Packages packages(file.path(), options);
    auto reader = std::make_unique<EagerReader>(file, packages.with_own_folders(options), diagnostics);
    reader->upright = y_up_from_z_up;
    const robot::Description description =
        robot::parse_description(reader->read_own_file(limits::description_file_bytes), diagnostics);
    robot::VisualReader visuals(packages, *reader);
    robot::add_joints(add_links(description, visuals, *reader), reader->model, diagnostics);
    return reader;
}

}  // namespace oriel
