#include "engine/worlds/update_queue.h"

#include <numeric>

#include "engine/worlds/check_values.h"

namespace oriel::inline v1 {
namespace {

/// The shader reads whole words, and a double must not straddle two arrays.
std::uint64_t padded_size(std::uint64_t bytes) {
    return (bytes + 15) & ~std::uint64_t{15};
}

/// One property of an update, once it has been checked.
struct CheckedValues {
    StridedArray array;
    StateWrite write;
};

CheckedValues checked_values(WorldProperty property, const UpdateTarget& target, const WorldUpdate& update, uint rows) {
    const ArrayView& array = update.values.at(property);
    const std::string_view name = array.name.empty() ? name_of(property) : array.name;
    PropertyRule rule = rule_of(property, target.table);
    if (property == WorldProperty::joints) rule.shapes = {ArrayShape{target.links.joint_count}};
    if (const auto found = target.refusals.find(property); found != target.refusals.end())
        refuse_array("{}: {}", name, found->second);
    if (const bool wants_whole = rule.numbers == PropertyRule::Numbers::whole; is_whole(array.type) != wants_whole) {
        refuse_array<ArrayTypeError>("{} has the wrong type: it must hold {}", name,
                                     wants_whole ? "integers or bools" : "floats");
    }
    const ArrayShape& value_shape = value_shape_of(array.shape, rule, rows, std::ssize(*target.items), name);
    StateWrite write = write_of(rule, value_shape, update, target.table);
    if (write.kind == write_choice) {
        const auto [first, count] = target.choices.at(property);
        write.first_choice = first;
        write.range = {-1, float(count) - 1};
    }
    return {StridedArray(array, array.shape.size() - value_shape.size(), name), write};
}

}  // namespace

void check_cuda_array(const ArrayView& array, std::string_view name, Internals::EngineState& engine) {
    try {
        const gpu::CudaLink& link = *engine.cuda_blocks().link();
        if (array.cuda_device != link.ordinal()) fail("the worlds are on cuda:{}", link.ordinal());
        link.refuse_capture(array.stream);
    } catch (const Error& error) {
        const std::string place = array.cuda_device ? fmt::format("cuda:{}", *array.cuda_device) : "cpu";
        refuse_array("{} is on the device {}: {}", name, place, error.what());
    }
}

void UpdateQueue::add_rows(StateTable table, uint first_item, std::size_t row_bytes,
                           std::span<const std::byte> states) {
    std::vector<uint> items(states.size() / row_bytes);
    std::iota(items.begin(), items.end(), first_item);
    updates_.push_back({.table = table,
                        .write = {.kind = write_words, .channels = uint(row_bytes / sizeof(uint))},
                        .items = std::make_shared<const std::vector<uint>>(std::move(items)),
                        .values = {.bytes = {states.begin(), states.end()}},
                        .row_count = replica_count_});
}

uint UpdateQueue::count_rows(const WorldUpdate& update, Internals::EngineState& engine) const {
    if (!update.worlds) return replica_count_;
    const ArrayView& worlds = *update.worlds;
    if (!is_whole(worlds.type))
        refuse_array<ArrayTypeError>("worlds has the wrong type: it must hold integers or bools");
    const bool is_mask = worlds.type == NumberType::uint8;
    const std::int64_t rows = worlds.shape.size() == 1 ? worlds.shape[0] : -1;
    if (rows < (is_mask ? replica_count_ : 0) || rows > replica_count_) {
        refuse_array("worlds has the shape {}, but must be a list of distinct indices, or a mask of {} bools",
                     shape_text(worlds.shape), replica_count_);
    }
    if (worlds.cuda_device) check_cuda_array(worlds, "worlds", engine);
    if (!worlds.cuda_device && !is_mask) check_indices(StridedArray(worlds, 1, "worlds"), replica_count_);
    return uint(rows);
}

void UpdateQueue::add(const UpdateTarget& target, const WorldUpdate& update, Internals::EngineState& engine) {
    if (update.values.contains(WorldProperty::rotation) && update.values.contains(WorldProperty::direction))
        refuse_array("give either rotation or direction");
    const uint rows = count_rows(update, engine);
    const std::optional<StridedArray> worlds =
        update.worlds ? std::optional(StridedArray(*update.worlds, 1, "worlds")) : std::nullopt;
    const bool is_masked = worlds && worlds->view().type == NumberType::uint8;
    std::vector<CheckedValues> all;
    for (const auto& [property, array] : update.values) {
        const CheckedValues& values = all.emplace_back(checked_values(property, target, update, rows));
        if (array.cuda_device) {
            check_cuda_array(array, values.array.name(), engine);
        } else if (!is_masked || !worlds->view().cuda_device) {
            check_values(values.array, values.write, is_masked ? &*worlds : nullptr);
        }
    }
    if (rows == 0 || target.items->empty() || all.empty()) return;

    const auto copied_worlds = worlds ? std::make_shared<const CopiedArray>(copy(*worlds, engine)) : nullptr;
    std::vector<StateUpdate> added;
    added.reserve(all.size());
    for (auto& [array, write] : all) {
        if (write.kind == write_direction_y_up && is_z_up_) write.kind = write_direction_z_up;
        const bool moves_links = write.kind == write_joints;
        added.push_back({target.table, write, moves_links ? target.links.nodes : target.items, copy(array, engine),
                         copied_worlds, rows, is_masked, moves_links ? target.links.drives : nullptr,
                         update.teleports});
    }
    std::ranges::move(added, std::back_inserter(updates_));
}

CopiedArray UpdateQueue::copy(const StridedArray& array, Internals::EngineState& engine) {
    CopiedArray copied{.layout = array.layout(), .size = padded_size(array.bytes().size())};
    bytes_ += copied.size;
    if (array.view().cuda_device) {
        stage(array, engine.cuda_blocks().link(), copied);
        return copied;
    }
    copied.bytes.reserve(copied.size);
    copied.bytes.assign(array.bytes().begin(), array.bytes().end());
    copied.bytes.resize(copied.size);
    return copied;
}

void UpdateQueue::stage(const StridedArray& array, const std::shared_ptr<gpu::CudaLink>& link, CopiedArray& copied) {
    constexpr std::uint64_t least_bytes = 2 << 20;
    Staging& staging = staging_.front();
    if (!staging.buffer || staging.used + copied.size > staging.buffer->buffer()->size()) {
        // The copies into the smaller buffer are done once it is unmapped, and its updates keep its memory.
        staging = {
            std::make_unique<gpu::CudaBuffer>(link, std::max(least_bytes, std::bit_ceil(staging.used + copied.size)))};
    }
    if (staging.used == 0) cuda_inputs_.push_back(staging.buffer->buffer());
    copied.buffer = staging.buffer->buffer();
    copied.offset = std::exchange(staging.used, staging.used + copied.size);
    void* stream = array.view().stream;
    link->wait_for(staging.turn, stream);
    link->copy(staging.buffer->address() + copied.offset, array.bytes().data(), array.bytes().size(), stream);
    link->follow(stream);
}

bool UpdateQueue::is_full() const {
    constexpr std::uint64_t most_bytes = 64 << 20;
    constexpr std::size_t most_updates = 1024;
    return bytes_ > most_bytes || updates_.size() > most_updates;
}

std::vector<StateUpdate> UpdateQueue::take(CudaWork* work) {
    if (work != nullptr && reads_cuda()) {
        work->inputs = std::exchange(cuda_inputs_, {});
        staging_.front().used = 0;
        staging_.front().turn = work->turn.number;
        std::swap(staging_.front(), staging_.back());
    }
    bytes_ = 0;
    return std::exchange(updates_, {});
}

}  // namespace oriel::inline v1
