// How scenes and cameras have moved in a step, from which they can be put at any moment. Moments count steps: 0 is the
// state from which motion is measured, and 1 is the present.
#pragma once

#include "proxy/view.h"

namespace oriel {

/// What a renderer shows: the scene at `end`, with its motion since `start`.
struct Interval {
    double start = 0;
    double end = 1;

    bool operator==(const Interval&) const = default;
};

/// All that differs between the two states of some worlds.
struct SceneMotion {
    struct Move {
        InstanceId id{};
        dmat4 earlier{1};
        dmat4 present{1};
    };
    struct LightMove {
        dmat4 earlier{1};
        command::SetLight present;
    };
    struct Clock {
        WorldId world{};
        double earlier = 0;
        double present = 0;
    };

    std::vector<Move> moves;
    std::shared_ptr<PoseBatch> earlier_poses;  // these two are both null, or have the same entries
    std::shared_ptr<PoseBatch> present_poses;
    std::vector<LightMove> lights;
    std::vector<Clock> clocks;

    /// The commands that make a renderer show an interval.
    std::vector<Command> commands_for(const Interval& interval) const;
};

/// Returns `present` with the pose and the field of view of another moment.
ViewProxy view_at(const ViewProxy& earlier, ViewProxy present, double moment);

/// Moves a view's eye right and up across its lens, and keeps what it shows at the depth `focus` in place.
ViewProxy through_lens_point(ViewProxy view, const dvec2& metres, double focus);

}  // namespace oriel
