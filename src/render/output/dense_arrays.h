// The arrays of a batch, as the passes that write them see them.
#pragma once

#include "gpu/graph.h"
#include "render/output/block.h"

namespace oriel {

/// A buffer with the address of each output's array. A replayed graph reads it, so that each run can write other
/// arrays.
class AddressTable {
public:
    AddressTable(gpu::Device& device, OutputSet outputs);

    /// Declares the upload, unless the table holds these addresses already. The arrays are in the device's own memory.
    void point_at(gpu::Graph& graph, const PerOutput<gpu::SharedBuffer>& arrays);

private:
    friend struct DenseArrays;

    gpu::SharedBuffer buffer_;  // the addresses, and then a word that stands for each array in a graph
    OutputSet outputs_;
    PerOutput<std::uint64_t> addresses_;
};

struct DenseArrays {
    DenseArrays() = default;
    /// Those of the blocks that the device can write.
    DenseArrays(gpu::Graph& graph, const BatchBlocks& blocks);
    DenseArrays(gpu::Graph& graph, const AddressTable& table);

    /// Declares that a pass writes a part of some arrays, and returns the table of all addresses.
    DeviceAddress write(gpu::Pass& pass, OutputSet outputs) const;

    gpu::Buffer addresses;
    PerOutput<gpu::Buffer> arrays;  // absent where the device has none to write
    /// The arrays that any pass may write in place. The others lie across a bus, where only whole rows are fast.
    OutputSet near;
};

}  // namespace oriel
