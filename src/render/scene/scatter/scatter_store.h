#pragma once

#include "base/range_allocator.h"
#include "render/scene/changed_boxes.h"
#include "render/scene/materials.h"
#include "render/scene/meshes.h"

namespace oriel {

/// The scattered instances of all worlds. Batches come and go within large pages, and nothing else moves when they do.
class ScatterStore {
public:
    ScatterStore(gpu::Device& device, gpu::Uploader& uploader, Meshes& meshes, Materials& materials,
                 ChangedBoxes& changes)
        : device_(device), uploader_(uploader), meshes_(meshes), materials_(materials), changes_(changes) {}

    /// Ignores the commands that are not about scatter.
    void apply(const Command& command);

    /// The table of ScatterCells, which stands for the pages and the genera too; null if it is empty. The uploader is
    /// flushed next.
    gpu::SharedBuffer send();

    uint cell_count() const { return uint(rows_.end()); }
    std::uint64_t triangle_count(WorldId world) const;
    /// As InstanceStore::kinds.
    const std::map<uint, size_t>& kinds() const { return kinds_; }
    bool has_any(WorldId world) const { return triangle_counts_.contains(world); }
    /// Changes whenever the table is dropped, after which it may have fewer rows than it had.
    std::uint64_t table_revision() const { return table_revision_; }
    /// Changes whenever any scatter does.
    std::uint64_t revision() const { return revision_; }
    /// The rows of a world's ScatterCells, each with the mesh of its part.
    std::vector<std::pair<uint, MeshId>> cells_of(WorldId world) const;

private:
    struct Genus {
        ScatterModel data;
        gpu::SharedBuffer parts;
        std::vector<uint> flags;  // of each part
        std::uint64_t triangle_count = 0;
    };
    struct Page {
        gpu::SharedBuffer instances;
        RangeAllocator room;
    };
    struct Place {
        Page* page = nullptr;
        uint first = 0;
        uint count = 0;
    };
    struct Batch {
        WorldId world{};
        Place place;
        uint first_row = 0;
        uint row_count = 0;
        CasterBox box{};
        std::uint64_t triangle_count = 0;
    };

    void add(const command::AddScatterModel& command);
    void remove(ScatterModelId id);
    void add(const command::AddScatter& command);
    void remove(ScatterId id);
    const Genus& genus(ScatterModelId id) const;
    Place allocate(uint count);
    CasterBox box_of(const command::AddScatter& command) const;

    gpu::Device& device_;
    gpu::Uploader& uploader_;
    Meshes& meshes_;
    Materials& materials_;
    ChangedBoxes& changes_;
    std::map<ScatterModelId, Genus> genera_;
    std::map<ScatterModelId, std::vector<GenusPart>> unsent_;
    std::map<ScatterId, Batch> batches_;
    std::map<WorldId, std::uint64_t> triangle_counts_;  // of the worlds that have batches, as is the next
    std::map<WorldId, std::size_t> batch_counts_;
    std::map<uint, size_t> kinds_;
    std::vector<std::unique_ptr<Page>> pages_;
    std::vector<Place> vacated_;  // since the last flush, whose copies must not overlap
    RangeAllocator rows_;
    Table<ScatterCell> cells_;
    std::vector<MeshId> cell_meshes_;
    std::uint64_t revision_ = 0;
    std::uint64_t table_revision_ = 0;
};

}  // namespace oriel
