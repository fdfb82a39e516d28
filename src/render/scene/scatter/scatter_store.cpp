#include "render/scene/scatter/scatter_store.h"

#include <utility>

#include "base/error.h"
#include "render/core/views.h"

namespace oriel {
namespace {

/// A batch's numbers follow its instances, and so many take the room of one.
constexpr uint numbers_per_instance = sizeof(ScatterInstance) / sizeof(uint);
constexpr uint page_instances = max_batch_instances;
constexpr uint max_rows = scatter_bit / cell_capacity;
static_assert(scatter_run_capacity == cell_capacity);

}  // namespace

void ScatterStore::apply(const Command& command) {
    if (const auto* added = std::get_if<command::AddScatterModel>(&command)) add(*added);
    if (const auto* removed = std::get_if<command::RemoveScatterModel>(&command)) remove(removed->id);
    if (const auto* added = std::get_if<command::AddScatter>(&command)) add(*added);
    if (const auto* removed = std::get_if<command::RemoveScatter>(&command)) remove(removed->id);
    if (const auto* removed = std::get_if<command::RemoveWorld>(&command)) {
        std::vector<ScatterId> ids;
        for (const auto& [id, batch] : batches_) {
            if (batch.world == removed->world) ids.push_back(id);
        }
        for (const ScatterId id : ids) remove(id);
    }
}

const ScatterStore::Genus& ScatterStore::genus(ScatterModelId id) const {
    const auto found = genera_.find(id);
    if (found == genera_.end()) fail("there is no genus {}", uint(id));
    return found->second;
}

void ScatterStore::add(const command::AddScatterModel& command) {
    const ScatterModel& data = command.genus;
    ++revision_;
    for (const ScatterModel::MeshPart& part : data.parts) {
        meshes_.require(part.mesh);
        materials_.require(part.material);
    }
    gpu::SharedBuffer memory;
    if (genera_.contains(command.id)) {
        if (genus(command.id).flags.size() != data.parts.size())
            fail("genus {} cannot change its parts", uint(command.id));
        memory = genus(command.id).parts;
        remove(command.id);
        changes_.add_everything();
    } else if (!data.parts.empty()) {
        memory = std::make_shared<gpu::BufferResource>(device_, data.parts.size() * sizeof(GenusPart));
    }
    Genus& added = genera_[command.id] = {.data = data, .parts = memory};
    std::vector<GenusPart>& records = unsent_[command.id];
    for (const auto& [mesh_id, material, model_from_part, distances, traits] : data.parts) {
        Meshes::Entry& mesh = meshes_[mesh_id];
        ++mesh.users;
        const uint flags = added.flags.emplace_back(mesh.instance_flags | materials_.use(material));
        ++kinds_[flags & instance_kind_flags];
        if (distances.x == 0) added.triangle_count += mesh.triangle_count;
        const std::optional<InstanceTransform> transform = make_instance_transform(model_from_part);
        const InstanceTransform rows = transform.value_or(InstanceTransform{});
        records.push_back(
            {.rows = {rows.rows[0], rows.rows[1], rows.rows[2]},
             .scale = std::abs(rows.signed_scale) * (1 + gust_reach * glm::length(data.lean)),
             .mesh = uint(mesh_id),
             .material = uint(material),
             .flags = flags | uint(records.size()) << instance_part_shift | instance_tinted |
                      (mesh.block && transform ? instance_present : 0) |
                      (rows.signed_scale < 0 ? instance_mirrored : 0) | (data.casts_shadows ? 0 : instance_shadowless),
             .distances = distances,
             .shrinking = data.shrinking,
             .lean = data.lean,
             .gust_hertz = data.gust_hertz,
             .object_id = data.object_id,
             .traits = {traits.rank_offset, traits.is_classed, traits.shape_size, traits.visibility_layers}});
    }
}

void ScatterStore::remove(ScatterModelId id) {
    const Genus& removed = genus(id);
    for (std::size_t index = 0; index < removed.flags.size(); ++index) {
        --meshes_[removed.data.parts[index].mesh].users;
        materials_.release(removed.data.parts[index].material);
        const uint kind = removed.flags[index] & instance_kind_flags;
        if (--kinds_[kind] == 0) kinds_.erase(kind);
    }
    genera_.erase(id);
    unsent_.erase(id);
}

ScatterStore::Place ScatterStore::allocate(uint count) {
    for (const std::unique_ptr<Page>& page : pages_) {
        const std::uint64_t first = page->room.allocate(count);
        if (first + count <= page_instances) return {page.get(), uint(first), count};
        page->room.free(first, count);
    }
    auto memory =
        std::make_shared<gpu::BufferResource>(device_, std::max(page_instances, count) * sizeof(ScatterInstance));
    Page& page = *pages_.emplace_back(std::make_unique<Page>(std::move(memory)));
    return {&page, uint(page.room.allocate(count)), count};
}

CasterBox ScatterStore::box_of(const command::AddScatter& command) const {
    Box box;
    float draw_distance = 0;
    for (const ScatterBatch::Run& run : command.batch->runs) {
        const ScatterModel& model = genus(command.genera.at(run.genus)).data;
        if (!model.casts_shadows) continue;
        float offset = 0;
        for (const ScatterModel::MeshPart& part : model.parts) {
            draw_distance = std::max(draw_distance, part.distances.y);
            offset = std::max(offset, materials_.records[uint(part.material)].reach);
        }
        const double reach = gust_reach * glm::length(model.lean) * (run.high.y - run.low.y) + offset;
        box.add({command.batch->origin + dvec3(run.low) - reach, command.batch->origin + dvec3(run.high) + reach});
    }
    if (box.empty()) return {};
    const dvec3 rounding = glm::max(-box.min, box.max) * double(caster_box_rounding);
    return {box.min - rounding, uint(command.world), box.max + rounding, draw_distance};
}

void ScatterStore::add(const command::AddScatter& command) {
    const ScatterBatch& source = *command.batch;
    if (batches_.contains(command.id)) fail("scatter batch {} was added twice", uint(command.id));
    if (source.instances.size() > max_batch_instances)
        fail("a scatter batch has {} instances", source.instances.size());
    const auto count = uint(source.instances.size());
    Batch batch{.world = command.world, .box = box_of(command)};
    for (const ScatterBatch::Run& run : source.runs) {
        const Genus& kind = genus(command.genera.at(run.genus));
        batch.row_count += uint(kind.flags.size());
        batch.triangle_count += kind.triangle_count * run.count;
    }
    if (rows_.end() + batch.row_count > max_rows) fail("the scatters have over {} runs of instances", max_rows);
    if (batch.row_count > 0) {
        batch.place = allocate(count + divide_up(uint(source.numbers.size()), numbers_per_instance));
        batch.first_row = uint(rows_.allocate(batch.row_count));
        uploader_.upload(batch.place.page->instances, batch.place.first * sizeof(ScatterInstance),
                         std::as_bytes(std::span(source.instances)));
        if (!source.numbers.empty()) {
            uploader_.upload(batch.place.page->instances, (batch.place.first + count) * sizeof(ScatterInstance),
                             std::as_bytes(std::span(source.numbers)));
        }
    }

    ++revision_;
    changes_.add(batch.box);
    cell_meshes_.resize(rows_.end());
    uint row = batch.first_row;
    for (const ScatterBatch::Run& run : source.runs) {
        const Genus& kind = genus(command.genera[run.genus]);
        const vec3 middle = (run.low + run.high) / 2.0f;
        const SplitPosition center(source.origin + dvec3(middle));
        float largest_scale = 0;
        for (const ScatterInstance& instance : std::span(source.instances).subspan(run.first, run.count))
            largest_scale = std::max(largest_scale, instance.scale);
        for (std::size_t part = 0; part < kind.flags.size(); ++part) {
            cell_meshes_[row] = kind.data.parts[part].mesh;
            cells_.set(row++, {.center_high = center.high,
                               .world = uint(command.world),
                               .center_low = center.low,
                               .count = run.count,
                               .half_size = (run.high - middle) * 1.001f,
                               .first_number =
                                   source.numbers.empty() ? 0 : (count - run.first) * numbers_per_instance + run.first,
                               .instances = batch.place.page->instances->address().value +
                                            (batch.place.first + run.first) * sizeof(ScatterInstance),
                               .part = kind.parts->address().value + part * sizeof(GenusPart),
                               .origin = -middle,
                               .largest_scale = largest_scale});
        }
    }
    triangle_counts_[batch.world] += batch.triangle_count;
    ++batch_counts_[batch.world];
    batches_[command.id] = batch;
}

void ScatterStore::remove(ScatterId id) {
    const auto found = batches_.find(id);
    if (found == batches_.end()) fail("there is no scatter batch {}", uint(id));
    const Batch& batch = found->second;
    if (batch.row_count > 0) {
        for (uint row = 0; row < batch.row_count; ++row) cells_.set(batch.first_row + row, {});
        rows_.free(batch.first_row, batch.row_count);
        vacated_.push_back(batch.place);
    }
    changes_.add(batch.box);
    triangle_counts_[batch.world] -= batch.triangle_count;
    if (--batch_counts_[batch.world] == 0) {
        batch_counts_.erase(batch.world);
        triangle_counts_.erase(batch.world);
    }
    batches_.erase(found);
    ++revision_;
}

std::vector<std::pair<uint, MeshId>> ScatterStore::cells_of(WorldId world) const {
    std::vector<std::pair<uint, MeshId>> cells;
    for (const auto& [id, batch] : batches_) {
        for (uint row = batch.first_row; batch.world == world && row < batch.first_row + batch.row_count; ++row) {
            cells.emplace_back(row, cell_meshes_[row]);
        }
    }
    return cells;
}

std::uint64_t ScatterStore::triangle_count(WorldId world) const {
    const auto found = triangle_counts_.find(world);
    return found == triangle_counts_.end() ? 0 : found->second;
}

gpu::SharedBuffer ScatterStore::send() {
    for (const auto& [id, records] : std::exchange(unsent_, {})) {
        if (!records.empty()) uploader_.upload(genus(id).parts, 0, std::as_bytes(std::span(records)));
    }
    for (const Place& place : std::exchange(vacated_, {})) place.page->room.free(place.first, place.count);
    std::erase_if(pages_, [](const std::unique_ptr<Page>& page) { return page->room.end() == 0; });
    if (cell_count() == 0) {
        cells_ = {};
        ++table_revision_;
    }
    return cell_count() == 0 ? nullptr : cells_.send(device_, uploader_);
}

}  // namespace oriel
