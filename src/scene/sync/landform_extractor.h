#pragma once

#include <map>
#include <typeindex>

#include "scene/world/landform.h"

namespace oriel::scene {

/// The streamers of one world's landforms in one renderer.
class LandformExtractor {
public:
    LandformExtractor(WorldId world, Channel& channel) : world_(world), channel_(channel) {}

    /// Updates every streamer, and returns the boxes in which a shadow may have changed.
    std::vector<Box> update(World& world, StreamingStep& step);
    void remove_all();

private:
    struct Held {
        std::unique_ptr<Streamer> streamer;
        uint generation = 0;
        std::type_index kind;
    };

    WorldId world_;
    Channel& channel_;
    std::vector<Box> disturbed_;  // kept here so that none is lost if an update throws
    std::map<uint, Held> held_;   // by entity
};

}  // namespace oriel::scene
