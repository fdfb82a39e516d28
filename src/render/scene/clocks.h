#pragma once

#include <unordered_map>

#include "proxy/commands.h"

namespace oriel {

/// The time of each world.
class Clocks {
public:
    void set(WorldId world, double seconds, uint step) {
        Clock& clock = clocks_.try_emplace(world, Clock{seconds, seconds, step}).first->second;
        clock = {seconds, clock.step == step ? clock.before : clock.now, step};
    }
    void remove(WorldId world) { clocks_.erase(world); }

    float now(WorldId world) const { return float(find(world).now); }
    double seconds(WorldId world) const { return find(world).now; }
    /// As it stood when the present step began.
    float before(WorldId world, uint step) const {
        const Clock clock = find(world);
        return float(clock.step == step ? clock.before : clock.now);
    }

private:
    struct Clock {
        double now = 0;
        double before = 0;
        uint step = 0;  // in which it was last set
    };

    Clock find(WorldId world) const {
        const auto found = clocks_.find(world);
        return found == clocks_.end() ? Clock{} : found->second;
    }

    std::unordered_map<WorldId, Clock> clocks_;
};

}  // namespace oriel
