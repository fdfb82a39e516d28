#include "render/output/dense_arrays.h"

#include "render/output/output_data.h"

namespace oriel {
namespace {

static_assert(output_count == output_table.size());

constexpr std::uint64_t address_bytes = sizeof(PerOutput<std::uint64_t>);

}  // namespace

AddressTable::AddressTable(gpu::Device& device, OutputSet outputs)
    : buffer_(std::make_shared<gpu::BufferResource>(device, address_bytes + output_count * sizeof(uint))),
      outputs_(outputs) {}

void AddressTable::point_at(gpu::Graph& graph, const PerOutput<gpu::SharedBuffer>& arrays) {
    PerOutput<std::uint64_t> addresses;
    std::ranges::transform(arrays.values, addresses.values.begin(),
                           [](const gpu::SharedBuffer& array) { return array ? array->address().value : 0; });
    if (std::exchange(addresses_, addresses).values == addresses.values) return;
    const auto bytes = std::as_bytes(std::span(addresses.values));
    graph.upload("arrays.addresses", graph.import(buffer_).slice(0, address_bytes),
                 std::make_shared<std::vector<std::byte>>(bytes.begin(), bytes.end()));
}

DenseArrays::DenseArrays(gpu::Graph& graph, const BatchBlocks& blocks) {
    std::vector<std::uint64_t> rows(output_count);
    for (const OutputInfo& info : output_table) {
        const BatchBlock* block = blocks[info.output].get();
        if (block == nullptr || !block->target) continue;
        arrays[info.output] = graph.import(block->target);
        rows[uint(info.output)] = block->target->address().value;
        if (!block->host || graph.device().adapter().info.is_cpu) near.add(info.output);
    }
    if (std::ranges::max(rows) != 0) addresses = graph.upload("arrays.addresses", rows);
}

DenseArrays::DenseArrays(gpu::Graph& graph, const AddressTable& table) : near(table.outputs_) {
    const gpu::Buffer whole = graph.import(table.buffer_);
    addresses = whole.slice(0, address_bytes);
    for (const OutputInfo& info : output_table) {
        if (near.has(info.output))
            arrays[info.output] = whole.slice(address_bytes + uint(info.output) * sizeof(uint), sizeof(uint));
    }
}

DeviceAddress DenseArrays::write(gpu::Pass& pass, OutputSet outputs) const {
    for (const OutputInfo& info : output_table) {
        if (outputs.has(info.output)) pass.modify(arrays[info.output]);
    }
    return pass.read(addresses);
}

}  // namespace oriel
