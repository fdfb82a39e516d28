#include "render/paint/texture_painter.h"

#include <algorithm>
#include <cstring>

#include "asset/paint/painted_texture.h"
#include "render/paint/paint_pass_data.h"
#include "shaders/blend_texels.h"
#include "shaders/painted_mip.h"
#include "shaders/weigh_texels.h"

namespace oriel {
namespace {

// A graph takes strokes until it has this many, or until their plans have this many bytes.
constexpr std::size_t most_strokes_at_once = 128;
constexpr std::size_t most_plan_bytes = 32 << 20;
/// A canvas stays on the GPU for so many frames without a stroke.
constexpr uint most_idle_frames = 256;

/// The plans of some strokes, in one array of words.
class PlannedStrokes {
public:
    struct Range {
        std::uint64_t offset = 0;
        std::uint64_t bytes = 0;
        uint count = 0;
    };
    struct Stroke {
        PaintStyle style;
        Range triangles;
        Range blocks;
        Range tiles;
    };

    void add(const PaintLayout& layout, const TextureStroke& stroke) {
        const StrokePlan plan = plan_stroke(layout, stroke);
        if (!plan.tiles.empty())
            strokes.push_back({stroke.style, append(plan.triangles), append(plan.blocks), append(plan.tiles)});
    }
    bool is_full() const { return strokes.size() == most_strokes_at_once || bytes.size() >= most_plan_bytes; }

    std::vector<Stroke> strokes;
    std::vector<std::byte> bytes;

private:
    template <class Row>
    Range append(const std::vector<Row>& rows) {
        const auto added = std::as_bytes(std::span(rows));
        bytes.insert(bytes.end(), added.begin(), added.end());
        return {bytes.size() - added.size(), added.size(), uint(rows.size())};
    }
};

gpu::Groups paint_groups(uint count) {
    return {{std::min(count, paint_groups_per_row), divide_up(count, paint_groups_per_row), 1}};
}

void paint_strokes(gpu::Graph& graph, const PaintCanvas& canvas, const PlannedStrokes& planned, gpu::Buffer sources,
                   gpu::Buffer texels) {
    if (planned.strokes.empty()) return;
    const gpu::Graph::Staged staged = graph.stage(planned.bytes.size());
    std::memcpy(staged.bytes.data(), planned.bytes.data(), planned.bytes.size());
    const gpu::Buffer plans = graph.create_buffer("stroke plans", planned.bytes.size());
    graph.copy("paint.upload", staged.buffer, plans);
    const gpu::Buffer weights = graph.create_buffer("paint weights", sources.size);
    graph.fill("paint.clear", weights, 0);

    StrokeParameters shared{.size = canvas.layout.size, .wrap = canvas.layout.wrap, .srgb = canvas.base->is_srgb()};
    for (const PlannedStrokes::Stroke& stroke : planned.strokes) {
        shared.style = stroke.style;
        ++shared.number;
        graph.compute("paint.weigh", shaders::weigh_texels, paint_groups(stroke.blocks.count), [=](gpu::Pass& pass) {
            StrokeParameters parameters = shared;
            parameters.triangles = pass.read(plans.slice(stroke.triangles.offset, stroke.triangles.bytes));
            parameters.blocks = pass.read(plans.slice(stroke.blocks.offset, stroke.blocks.bytes));
            parameters.sources = pass.read(sources);
            parameters.weights = pass.modify(weights);
            parameters.count = stroke.blocks.count;
            return parameters;
        });
        graph.compute("paint.blend", shaders::blend_texels, paint_groups(stroke.tiles.count), [=](gpu::Pass& pass) {
            StrokeParameters parameters = shared;
            parameters.tiles = pass.read(plans.slice(stroke.tiles.offset, stroke.tiles.bytes));
            parameters.sources = pass.read(sources);
            parameters.weights = pass.read(weights);
            parameters.texels = pass.modify(texels);
            parameters.count = stroke.tiles.count;
            return parameters;
        });
    }
}

/// Both buffers hold all levels.
void make_painted_mips(gpu::Graph& graph, const PaintCanvas& canvas, gpu::Buffer base, gpu::Buffer texels) {
    const TextureData& texture = *canvas.base;
    std::uint64_t start = 0;
    for (uint level = 1; level < texture.levels.size(); ++level) {
        const std::uint64_t above = texture.levels[level - 1].size();
        const std::uint64_t own = texture.levels[level].size();
        const uvec2 size = mip_size(texture.size, level);
        graph.compute("paint.mips", shaders::painted_mip, gpu::Threads{uvec3(size, 1)},
                      [=, size_above = mip_size(texture.size, level - 1), srgb = texture.is_srgb(),
                       alpha_weighs = canvas.alpha != AlphaUse{}](gpu::Pass& pass) {
                          return PaintedMipParameters{.base_above = pass.read(base.slice(start, above)),
                                                      .base = pass.read(base.slice(start + above, own)),
                                                      .above = pass.read(texels.slice(start, above)),
                                                      .target = pass.write(texels.slice(start + above, own)),
                                                      .size_above = size_above,
                                                      .size = size,
                                                      .srgb = srgb,
                                                      .alpha_weighs = alpha_weighs};
                      });
        start += above;
    }
}

}  // namespace

const TexturePainter::Resident& TexturePainter::require(const std::shared_ptr<const PaintCanvas>& canvas) {
    Resident& resident = canvases_[canvas];
    resident.idle_frames = 0;
    if (resident.base) return resident;
    const auto sources = std::as_bytes(std::span(canvas->layout.sources));
    resident.sources = std::make_shared<gpu::BufferResource>(pool_.device(), sources.size());
    uploader_.upload(resident.sources, 0, sources);
    std::uint64_t size = 0;
    for (const Bytes& level : canvas->base->levels) size += level.size();
    resident.base = std::make_shared<gpu::BufferResource>(pool_.device(), size);
    std::uint64_t offset = 0;
    for (const Bytes& level : canvas->base->levels) {
        uploader_.upload(resident.base, offset, std::as_bytes(std::span(level)));
        offset += level.size();
    }
    uploader_.flush();
    return resident;
}

void TexturePainter::paint(const Materials::BlankImage& blank) {
    const std::shared_ptr<const PaintedTexture> texture = as_painted(blank.texture);
    const PaintCanvas& canvas = *texture->canvas();
    const Resident& resident = require(texture->canvas());
    const gpu::SharedBuffer work = pool_.buffer(resident.base->size(), gpu::Memory::device);
    const std::vector<const TextureStroke*> strokes = texture->strokes_since(blank.earlier);
    for (auto next = strokes.begin(); next != strokes.end();) {
        gpu::Graph graph(pool_, schedule_);
        graph.begin_stage("update");
        const gpu::Buffer base = graph.import(resident.base);
        const gpu::Buffer sources = graph.import(resident.sources);
        const gpu::Buffer texels = graph.import(work).slice(0, base.size);
        const bool is_first = next == strokes.begin();
        if (is_first && blank.earlier_image) {
            graph.copy("paint.begin", graph.import(blank.earlier_image), texels);
        } else if (is_first) {
            graph.copy("paint.begin", base, texels);
        }
        PlannedStrokes planned;
        while (next != strokes.end() && !planned.is_full()) planned.add(canvas.layout, **next++);
        paint_strokes(graph, canvas, planned, sources, texels.slice(0, sources.size));
        if (next == strokes.end()) {
            make_painted_mips(graph, canvas, base, texels);
            graph.copy("paint.finish", texels, graph.import(blank.image));
        }
        // So that the plans of a long history are not all held at once.
        if (!is_first) pool_.device().timeline().wait(flights_.back().ticket);
        flights_.push_back(graph.submit());
    }
}

void TexturePainter::commit(const FrameInfo&) {
    std::erase_if(canvases_,
                  [](auto& entry) { return entry.first.expired() || ++entry.second.idle_frames > most_idle_frames; });
    uploader_.flush();  // which lets go of idle staging memory
}

}  // namespace oriel
