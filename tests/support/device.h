// One validated device for all the tests of a program.
#pragma once

#include "gpu/device_info.h"
#include "support/surroundings.h"

namespace oriel::test {

inline const std::shared_ptr<gpu::Device>& shared_device() {
    // Never destroyed: the validation layer's own statics may go first at exit.
    static const auto& device = *new auto(gpu::open_device({.choice = test_device(), .validation = true}));
    return device;
}

inline void expect_clean_validation() {
    for (const std::string& message : gpu::take_validation_messages(*shared_device())) ADD_FAILURE() << message;
}

}  // namespace oriel::test
