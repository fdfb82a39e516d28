#include "engine/worlds/step_arrays.h"

#include "engine/worlds/update_queue.h"

namespace oriel::inline v1 {
namespace {

void check_target(const ArrayView& target, const OutputInfo& info, const ReplicaPlan& plan,
                  const ReplicaPlan::Group& group, std::string_view name) {
    const uvec2 size = plan.cameras[group.first].view.size;
    ArrayShape shape = {plan.replica_count, group.count, size.y, size.x};
    if (info.channels > 1) shape.push_back(info.channels);
    if (target.shape != shape)
        refuse_array("{} has the shape {}, but must have {}", name, shape_text(target.shape), shape_text(shape));

    // PyTorch has few operations for unsigned integers.
    const NumberType given = target.type == NumberType::int32 ? NumberType::uint32 : target.type;
    constexpr std::array types = {NumberType::uint8, NumberType::float32, NumberType::uint32};  // as OutputInfo::member
    constexpr std::array type_names = {"uint8", "float32", "uint32 or int32"};
    if (given != types[info.member.index()])
        refuse_array<ArrayTypeError>("{} has the wrong type: it must hold {}", name, type_names[info.member.index()]);

    if (target.strides.empty()) return;
    std::int64_t dense_stride = 1;
    for (std::size_t axis = shape.size(); axis-- > 0; dense_stride *= shape[axis]) {
        if (target.strides.size() != shape.size() || (shape[axis] > 1 && target.strides[axis] != dense_stride)) {
            refuse_array("{} must be contiguous", name);
        }
    }
}

}  // namespace

StepArrays::StepArrays(Internals::EngineState& engine, const ReplicaPlan& plan, const StepOptions& options) {
    if (!options.targets.empty() &&
        (options.memory != BatchMemory::cuda || options.targets.size() != plan.groups.size())) {
        refuse_array("targets need CUDA's memory, and an entry for each of the {} groups of cameras",
                     plan.groups.size());
    }
    if (options.memory != BatchMemory::cuda) return;
    std::set<const void*> addresses;
    for (std::size_t group = 0; group < options.targets.size(); ++group) {
        for (const auto& [output, target] : options.targets[group]) {
            const std::string name =
                target.name.empty() ? fmt::format("the target for {}", describe(output).name) : target.name;
            if (!plan.groups[group].outputs.has(output))
                refuse_array("{} is of no use, since the worlds do not draw that", name);
            check_target(target, describe(output), plan, plan.groups[group], name);
            check_cuda_array(target, name, engine);
            if (!addresses.insert(target.data).second) refuse_array("{} is also that for another picture", name);
            deliveries_.push_back({&target, group, output});
        }
    }

    CudaBlockPool& pool = engine.cuda_blocks();
    blocks_.resize(plan.groups.size());
    for (const auto& [target, group, output] : deliveries_) {
        const std::shared_ptr<BatchBlock> own = pool.find(target->data);
        if (!own || own->size != plan.pixel_count(plan.groups[group]) * describe(output).pixel_bytes()) continue;
        blocks_[group][output] = own;
        pool.link()->follow(target->stream);
    }
    for (std::size_t group = 0; group < blocks_.size(); ++group)
        pool.fill(blocks_[group], plan.groups[group].outputs, plan.pixel_count(plan.groups[group]));
}

void StepArrays::deliver() const {
    for (const auto& [target, group, output] : deliveries_) {
        const BatchBlock& block = *blocks_[group][output];
        const gpu::CudaLink& link = *block.cuda->link();
        link.wait_for(block.turn, target->stream);
        // ArrayView is const for the sake of inputs.
        if (target->data != block.data())
            link.copy(const_cast<void*>(target->data), block.data(), block.size, target->stream);
    }
}

}  // namespace oriel::inline v1
