#pragma once

#include <list>

#include "scene/scatter/sent_genera.h"

namespace oriel::scene {

/// The batches of one scatter that a renderer holds, and their genera. Old genera stay until their last batch goes.
class SentBatches {
public:
    struct Batch {
        ScatterId id{};
        SentGenera* genera = nullptr;
        Box box;
    };

    SentBatches(WorldId world, Channel& channel) : world_(world), channel_(channel) {}

    /// Brings the genera up to date. Returns true if their models have changed, so that every batch must be packed
    /// again.
    bool follow(const Scatter& scatter, bool is_new, const ScatterOwner& owner);

    /// The shapes of the present genera, which batches must be packed for.
    const std::shared_ptr<const std::vector<GenusShape>>& shapes() const { return genera_.back().shapes(); }

    /// Sends a batch. Returns nothing if the batch is empty.
    std::optional<Batch> add(ScatterBatch batch);
    void remove(std::optional<Batch>& batch);

    /// Ends a frame: removes the genera that are out of use, and reports where shadows have changed.
    void finish(double time, std::vector<Box>& disturbed);
    /// Removes all genera. Call it once every batch has been removed.
    void remove_genera();

private:
    WorldId world_;
    Channel& channel_;
    std::list<SentGenera> genera_;  // the last is the present one
    UpdateReader updates_;
    ScatterOwner owner_;
    double time_ = 0;
    Box all_;  // around every batch that has been here since there was none
    std::size_t count_ = 0;
    std::vector<Box> disturbed_;
};

}  // namespace oriel::scene
