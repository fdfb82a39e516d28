// Streams nested scenes in and out around some eyes. Files are read on background threads, and entities come and go a
// few at a time.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "scene/nest/contents.h"
#include "scene/sync/streaming.h"

namespace oriel::scene {

class NestStreamer {
public:
    /// Places or takes away up to `budget` entities, or with `waits` does all that is due. Returns how many nested
    /// scenes are still on their way. If one cannot be loaded, it throws once, and that scene stays out.
    uint step(World& world, std::span<const dvec3> eyes, std::size_t budget, bool waits);

private:
    struct Opened {
        Nest nest;
        std::vector<std::string> warnings;
    };

    struct Progress {
        uint generation = 0;
        bool is_wanted = false;
        std::shared_ptr<const Nest> opening;  // the record that `job` reads, or that has failed
        std::shared_ptr<Job<Opened>> job;
        std::vector<std::shared_ptr<const FlatModel>> unannounced;
        std::optional<NestContents> contents;
    };

    /// These return true once there is nothing more to do.
    bool stream_in(World& world, uint holder, Progress& progress, double distance, bool waits);
    bool stream_out(World& world, uint holder, Progress& progress);
    bool open(World& world, uint holder, Progress& progress, double distance, bool waits);
    bool announce_models(World& world, Progress& progress);
    uint visit_holders(World& world, std::span<const dvec3> eyes, bool waits, bool& has_changed);

    std::map<uint, Progress> by_holder_;
    std::vector<std::shared_ptr<Task>> disposals_;
    std::size_t entities_left_ = 0;  // in this step
    std::int64_t bytes_left_ = 0;    // that renderers can still upload in this step; below 0 while they catch up
};

}  // namespace oriel::scene
