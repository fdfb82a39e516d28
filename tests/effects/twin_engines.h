// Two more engines, of which one runs the paranoid graph.
#pragma once

#include <gmock/gmock.h>

#include "support/engine.h"

namespace oriel::test {

/// The noise of real-time frames follows how many an engine has drawn, so a test must draw any with both of these two.
inline Engine& twin_engine(bool paranoid) {
    // Never destroyed: see shared_engine.
    static Engine& usual = *new Engine({.device = test_device(), .validation = true});
    static Engine& strict = *new Engine({.device = test_device(), .validation = true, .paranoid = true});
    return paranoid ? strict : usual;
}

/// Draws a still with every output under the paranoid graph.
inline Pictures draw_paranoid(const View& view, const Settings& settings = one_sample()) {
    Frame frame = twin_engine(true).render_still(view, settings, all_outputs);
    EXPECT_THAT(twin_engine(true).take_validation_messages(), testing::IsEmpty());
    return std::move(frame.views.front());
}

}  // namespace oriel::test
