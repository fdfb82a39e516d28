#include "asset/import/urdf/joints.h"

#include "asset/import/urdf/numbers.h"

namespace oriel::robot {
namespace {

using JointsByName = std::map<std::string, const urdf::Joint*>;

bool has_one_axis(const urdf::Joint& joint, Diagnostics& diagnostics) {
    if (joint.type == urdf::Joint::FIXED) return false;
    const double axis_length = glm::length(to_dvec3(joint.axis));
    const bool has_several = joint.type == urdf::Joint::FLOATING || joint.type == urdf::Joint::PLANAR;
    if (!has_several && std::isnormal(axis_length)) return true;
    diagnostics.warn(fmt::format("the joint \"{:.80}\" {}; it is read as fixed", joint.name,
                                 has_several ? "is spherical, floating or planar" : "has an axis of no length"));
    return false;
}

/// A joint's position is `ratio` times that of `leader`, plus `offset`.
struct Coupling {
    const urdf::Joint* leader = nullptr;
    double ratio = 1;
    double offset = 0;
};

/// Follows a chain of mimics to its end. A joint that mimics none leads itself.
Coupling coupling_of(const urdf::Joint& joint, const JointsByName& movable, Diagnostics& diagnostics) {
    Coupling coupling{&joint};
    for (std::size_t step = 0; step <= movable.size(); ++step) {
        const urdf::JointMimicSharedPtr& mimic = coupling.leader->mimic;
        const auto next = mimic ? movable.find(mimic->joint_name) : movable.end();
        if (next == movable.end()) {
            if (mimic && step == 0) break;
            return coupling;
        }
        coupling = {next->second, coupling.ratio * mimic->multiplier, coupling.offset + coupling.ratio * mimic->offset};
        if (!(std::abs(coupling.ratio) + std::abs(coupling.offset) < 1e9)) break;
    }
    diagnostics.warn(
        fmt::format("the joint \"{:.80}\" cannot follow the one that it mimics; it is set on its own", joint.name));
    return {&joint};
}

/// A limit whose ends are both absent, or are the wrong way round, is none.
JointData with_limits(const urdf::Joint& joint) {
    const urdf::JointLimitsSharedPtr& limits = joint.limits;
    const bool is_limited = joint.type != urdf::Joint::CONTINUOUS && limits && limits->lower <= limits->upper &&
                            (limits->lower != 0 || limits->upper != 0);
    const auto bound = [](double value) { return std::abs(value) == no_limit ? value * infinity : value; };
    return is_limited ? JointData{joint.name, bound(limits->lower), bound(limits->upper)} : JointData{joint.name};
}

JointDrive drive_of(const PlacedJoint& placed) {
    return {placed.node, placed.joint->type == urdf::Joint::PRISMATIC, glm::normalize(to_dvec3(placed.joint->axis))};
}

}  // namespace

void add_joints(std::span<const PlacedJoint> placed, UncookedModel& model, Diagnostics& diagnostics) {
    JointsByName movable;
    for (const auto& [joint, node] : placed) {
        if (has_one_axis(*joint, diagnostics)) movable[joint->name] = joint;
    }
    std::map<const urdf::Joint*, std::size_t> index_of;
    std::vector<std::pair<PlacedJoint, Coupling>> followers;
    for (const PlacedJoint& own : placed) {
        if (!movable.contains(own.joint->name)) continue;
        if (const Coupling coupling = coupling_of(*own.joint, movable, diagnostics); coupling.leader != own.joint) {
            followers.emplace_back(own, coupling);
            continue;
        }
        index_of[own.joint] = model.joints.size();
        model.joints.emplace_back(with_limits(*own.joint)).drives.push_back(drive_of(own));
    }
    for (const auto& [own, coupling] : followers) {
        JointDrive drive = drive_of(own);
        model.nodes[own.node].parent_from_node *= drive.motion(coupling.offset);
        drive.ratio = coupling.ratio;
        model.joints[index_of.at(coupling.leader)].drives.push_back(drive);
    }
}

}  // namespace oriel::robot
