#include "proxy/scene_motion.h"

#include "base/transforms.h"

namespace oriel {
namespace {

/// It is exact at both ends, and where they are equal.
template <class Value>
Value value_at(const Value& earlier, const Value& present, double moment) {
    return moment == 0 ? earlier : Value(present + (present - earlier) * (moment - 1));
}

/// Holds each point that moves on a line from one box to the other.
Box box_at(const Box& earlier, const Box& present, double moment) {
    if (earlier.empty() || present.empty()) return present;
    const dvec3 center = value_at(earlier.center(), present.center(), moment);
    const dvec3 reach = earlier.half_size() * std::abs(1 - moment) + present.half_size() * std::abs(moment);
    return {center - reach, center + reach};
}

std::shared_ptr<const PoseBatch> poses_at(const SceneMotion& motion, double moment) {
    if (moment == 0 || moment == 1) return moment == 0 ? motion.earlier_poses : motion.present_poses;
    const PoseBatch& earlier = *motion.earlier_poses;
    PoseBatch poses = *motion.present_poses;
    for (std::size_t i = 0; i < poses.values.size(); ++i)
        poses.values[i] = value_at(earlier.values[i], poses.values[i], moment);
    for (std::size_t i = 0; i < poses.entries.size(); ++i)
        poses.entries[i].bounds = box_at(earlier.entries[i].bounds, poses.entries[i].bounds, moment);
    return std::make_shared<const PoseBatch>(std::move(poses));
}

std::shared_ptr<const MoveBatch> moves_at(const SceneMotion& motion, double moment) {
    MoveBatch batch;
    for (const auto& [id, earlier, present] : motion.moves) {
        batch.ids.push_back(id);
        batch.transforms.push_back(
            make_instance_transform(transform_at(earlier, present, moment)).value_or(InstanceTransform{}));
    }
    return std::make_shared<const MoveBatch>(std::move(batch));
}

void add_commands(const SceneMotion& motion, double moment, std::vector<Command>& commands) {
    for (const auto& [world, earlier, present] : motion.clocks)
        commands.emplace_back(command::SetTime{world, value_at(earlier, present, moment)});
    if (motion.present_poses) commands.emplace_back(command::PoseMeshes{poses_at(motion, moment)});
    if (!motion.moves.empty()) commands.emplace_back(command::MoveInstances{moves_at(motion, moment)});
    for (auto [earlier, light] : motion.lights) {
        light.world_from_light = transform_at(earlier, light.world_from_light, moment);
        commands.emplace_back(light);
    }
}

dmat4 pose_of(const ViewProxy& view) {
    dmat4 pose(view.world_from_view);
    pose[3] = dvec4(view.eye, 1);
    return pose;
}

}  // namespace

std::vector<Command> SceneMotion::commands_for(const Interval& interval) const {
    std::vector<Command> commands;
    add_commands(*this, interval.start, commands);
    commands.emplace_back(command::BeginStep{});
    add_commands(*this, interval.end, commands);
    return commands;
}

ViewProxy view_at(const ViewProxy& earlier, ViewProxy present, double moment) {
    if (moment == 1) return present;
    const dmat4 pose = transform_at(pose_of(earlier), pose_of(present), moment);
    present.eye = pose[3];
    present.world_from_view = pose;
    present.world_bounds.add(earlier.world_bounds);
    Lens& lens = present.lens;
    if (earlier.lens.orthographic != lens.orthographic) return present;
    lens.near = std::min(lens.near, earlier.lens.near);
    lens.far = std::max(lens.far, earlier.lens.far);
    if (edges_of(earlier) == edges_of(present)) return present;
    // A zoom is followed in octaves, so that no moment turns the view inside out.
    const dvec4 from = edges_of(earlier);
    const dvec4 to = edges_of(present);
    const auto span = [](const dvec4& edges) { return dvec2(edges.y - edges.x, edges.w - edges.z); };
    const dvec2 half = span(from) * glm::pow(span(to) / span(from), dvec2(moment)) / 2.0;
    const dvec4 line = value_at(from, to, moment);
    const dvec2 middle = dvec2(line.x + line.y, line.z + line.w) / 2.0;
    present.edges = dvec4(middle.x - half.x, middle.x + half.x, middle.y - half.y, middle.y + half.y);
    return present;
}

ViewProxy through_lens_point(ViewProxy view, const dvec2& metres, double focus) {
    if (view.lens.orthographic || metres == dvec2(0)) return view;
    view.eye += view.world_from_view * dvec3(metres, 0);
    view.edges = edges_of(view) - dvec4(metres.x, metres.x, metres.y, metres.y) / focus;
    return view;
}

}  // namespace oriel
