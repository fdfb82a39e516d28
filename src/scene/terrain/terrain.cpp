#include "scene/terrain/terrain.h"

#include <glm/trigonometric.hpp>
#include <set>
#include <utility>

#include "asset/image/image_io.h"
#include "asset/image/transfer_table.h"
#include "asset/terrain/edits.h"
#include "base/parallel.h"
#include "scene/io/entity_entry.h"
#include "scene/io/load_materials.h"
#include "scene/io/saved_files.h"
#include "scene/terrain/placed_terrain.h"
#include "scene/terrain/terrain_streamer.h"
#include "scene/world/world.h"

namespace oriel::scene {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_masks = 16;
constexpr float boundless = 1e30f;

void check(const TerrainComponent& entry, const std::string& place) {
    if (entry.noise && !entry.heightmap.empty()) fail("{} has both \"heightmap\" and \"noise\"; keep one", place);
    if (entry.layers.size() > max_terrain_layers || entry.masks.size() > max_masks) {
        fail("{} has {} layers and {} masks, but the limits are {} and {}", place, entry.layers.size(),
             entry.masks.size(), max_terrain_layers, max_masks);
    }
    if (entry.noise && std::max(entry.size.x, entry.size.y) > 1e4 * entry.noise->feature_size) {
        fail("{}/noise/feature_size is less than a ten-thousandth of the size", place);
    }
}

bool has_same_heights(const TerrainComponent& one, const TerrainComponent& other) {
    const auto keys = [](const TerrainComponent& entry) {
        return std::tie(entry.size, entry.heightmap, entry.raw, entry.no_data, entry.noise, entry.flat_resolution,
                        entry.height_range, entry.upsample);
    };
    return keys(one) == keys(other);
}

Heights load_heights(const TerrainComponent& entry, const std::string& place, const LoadOptions& options,
                     std::vector<std::string>& warnings) {
    const auto warn = [&](std::string_view reason) {
        const std::string warning = fmt::format("{}: is kept in memory, because {}", place, reason);
        if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    };
    const HeightStorage storage{.folder = options.cache_folder, .warn = warn};
    Heightmap map{Heights(entry.flat_resolution)};
    if (entry.noise) map.samples = make_relief(*entry.noise, entry.size, storage);
    if (!entry.heightmap.empty()) {
        map = referred_from(place + "/heightmap", [&] {
            return load_heightmap(entry.heightmap, entry.raw, entry.no_data, options.confine_to, storage);
        });
    }
    Heights& grid = map.samples;
    upsampled_size(grid.size(), entry.upsample, place);
    // Floats that were meant to run from 0 to 1 may overshoot a little.
    const vec2 found = grid.range();
    const bool is_unknown = map.unit == Heightmap::Unit::unknown;
    const bool in_metres = is_unknown ? found.x < -1 || found.y > 2 : map.unit == Heightmap::Unit::metres;
    if (map.void_count > 0) {
        warnings.push_back(fmt::format("{}: has no data in {} samples, which are filled from those around them",
                                       entry.heightmap, map.void_count));
    }
    if (is_unknown && !in_metres && !entry.height_range && found != vec2(0)) {
        warnings.push_back(
            fmt::format("{0}: its floats run from {1} to {2}, and are read as shares of a tenth of the "
                        "size; if they are metres, give a \"height_range\" of [0, 1]",
                        entry.heightmap, found.x, found.y));
    }
    const vec2 from = entry.noise || in_metres ? found : vec2(0, 1);
    const vec2 to = entry.height_range.value_or(in_metres ? found : vec2(0, std::max(entry.size.x, entry.size.y) / 10));
    const double scale = from.y > from.x ? (double(to.y) - to.x) / (double(from.y) - from.x) : 0;
    if (to != from && (found != vec2(0) || to.x != 0)) {
        const auto scaled = [&](ivec2 sample) { return float(to.x + (double(grid.at(sample)) - from.x) * scale); };
        grid = make_heights(grid.size(), scaled, storage, &grid);
    }
    return entry.upsample > 1 ? upsample(grid, int(entry.upsample), storage) : grid;
}

LayerRule rule_of(const TerrainLayerEntry& entry, const std::string& place) {
    const vec2 heights = entry.heights.value_or(vec2(-boundless, boundless));
    const vec2 slopes = entry.slopes.value_or(vec2(0, 90));
    if (heights.x > heights.y || slopes.x > slopes.y)
        fail("{}: its heights and slopes must each have the lower first", place);
    if (!entry.mask.empty() && (entry.heights || entry.slopes))
        fail("{} has a \"mask\" and \"heights\" or \"slopes\"; keep one kind", place);
    // Level ground and walls are no edges.
    return {.heights = heights,
            .slopes = {slopes.x > 0 ? glm::radians(slopes.x) : -boundless,
                       slopes.y < 90 ? glm::radians(slopes.y) : boundless},
            .height_fade = entry.height_fade,
            .slope_fade = glm::radians(entry.slope_fade),
            .coverage = entry.mask.empty() ? entry.coverage : 0,
            .patch_size = entry.patch_size};
}

TerrainLayer load_layer(const TerrainLayerEntry& entry, const std::string& place, TextureFiles& files) {
    GroundTextures textures = entry.ground ? make_ground(*entry.ground) : GroundTextures{};
    const auto load = [&](std::shared_ptr<const TextureData>& texture, const std::string& file, const char* key,
                          bool srgb) {
        if (!file.empty()) texture = referred_from(place + key, [&] { return files.load(file, srgb)->data; });
    };
    load(textures.color, entry.color_texture, "/color_texture", true);
    load(textures.normal, entry.normal_texture, "/normal_texture", false);
    load(textures.roughness, entry.roughness_texture, "/roughness_texture", false);
    vec3 mean = entry.color;
    if (const TextureData* color = textures.color.get()) {
        mean *= vec3(read_pixel(make_image(uvec2(1), color->format, color->levels.back()), {0, 0}));
    }
    return {entry.name,         rule_of(entry, place), entry.color,         entry.roughness,
            entry.normal_scale, entry.tile_size,       entry.variation,     textures.color,
            textures.normal,    textures.roughness,    glm::min(mean, 1.0f)};
}

std::shared_ptr<const std::vector<TerrainLayer>> load_layers(std::vector<TerrainLayerEntry> entries,
                                                             const std::string& place, const fs::path& confine_to) {
    if (entries.empty())
        entries = {{.ground = GroundType::grass}, {.ground = GroundType::rock, .tile_size = 8, .slopes = vec2(35, 90)}};
    TextureFiles files(confine_to);
    std::vector<TerrainLayer> layers(entries.size());
    parallel_for(entries.size(), [&](std::size_t index) {
        if (entries[index].name.empty()) entries[index].name = std::to_string(index);
        layers[index] = load_layer(entries[index], fmt::format("{}/layers/{}", place, index), files);
    });
    return std::make_shared<const std::vector<TerrainLayer>>(std::move(layers));
}

/// Stretches one channel of an image over the byte at `shift` of each texel.
void add_image(Grid<uint>& texels, uint shift, const ImageData& image, ImageChannel channel) {
    const ivec2 size = texels.size();
    parallel_for(std::size_t(texels.tile_count().y), [&](std::size_t row) {
        const int top = int(row) * Grid<uint>::tile_side;
        texels.change({{0, top}, {size.x - 1, top + Grid<uint>::tile_side - 1}}, [&](ivec2 place, uint texel) {
            return texel | uint(std::lround(channel_at(image, dvec2(place) / dvec2(size - 1), uint(channel)) * 255))
                               << shift;
        });
    });
}

/// Returns a terrain with the names that an update gives its layers and masks. One counts as renamed if another
/// name stands in its place, and neither name is found on the other side.
TerrainData with_new_names(TerrainData terrain, const TerrainComponent& before, const TerrainData& now,
                           const TerrainComponent& entry) {
    const auto has = [](const TerrainData& data, const std::string& name) {
        return data.masks.contains(name) || std::ranges::count(*data.layers, name, &TerrainLayer::name) != 0;
    };
    const TerrainData old = terrain;
    const auto is_renamed = [&](const std::string& from, const std::string& to) {
        return !has(now, from) && !has(old, to);
    };
    std::vector<TerrainLayer> layers = *terrain.layers;
    for (std::size_t i = 0; layers.size() == now.layers->size() && i < layers.size(); ++i) {
        if (is_renamed(layers[i].name, (*now.layers)[i].name)) layers[i].name = (*now.layers)[i].name;
    }
    terrain.layers = std::make_shared<const std::vector<TerrainLayer>>(std::move(layers));
    for (std::size_t i = 0; before.masks.size() == entry.masks.size() && i < entry.masks.size(); ++i) {
        if (!is_renamed(before.masks[i].name, entry.masks[i].name)) continue;
        terrain.masks[entry.masks[i].name] = terrain.masks.extract(before.masks[i].name).mapped();
    }
    return terrain;
}

void add_masks(TerrainData& terrain, const TerrainComponent& entry, ivec2 size, const std::string& place,
               const fs::path& confine_to) {
    std::set<std::string> names;
    const auto claim = [&](const std::string& name) {
        if (name.empty()) fail("{}/masks: each needs a \"name\"", place);
        if (!names.insert(name).second) fail("{} has two layers or masks called \"{:.100}\"", place, name);
    };
    for (const TerrainLayer& layer : *terrain.layers) claim(layer.name);
    for (const TerrainMaskEntry& mask : entry.masks) {
        claim(mask.name);
        Grid<uint> texels(size);
        auto tile = std::make_shared<Grid<uint>::Tile>();
        tile->fill(mask.image.empty() ? uint(std::lround(mask.value * 255)) : 0);
        const ivec2 tiles = texels.tile_count();
        for (int index = 0; index < tiles.x * tiles.y; ++index)
            texels.set_tile({index % tiles.x, index / tiles.x}, tile);
        if (!mask.image.empty()) {
            const std::string inner = fmt::format("{}/masks/{}/image", place, terrain.masks.size());
            add_image(texels, 0, referred_from(inner, [&] { return load_image(mask.image, confine_to); }),
                      ImageChannel::red);
        }
        terrain.masks[mask.name] = std::make_shared<PaintMap>(std::move(texels));
    }
}

}  // namespace

ivec2 upsampled_size(ivec2 size, uint upsample, const std::string& place) {
    const ivec2 upsampled = (size - 1) * int(upsample) + 1;
    if (uint(std::max(upsampled.x, upsampled.y)) > max_heightmap_side) {
        fail("{}/upsample would make {}x{} samples, but a side has up to {}", place, upsampled.x, upsampled.y,
             max_heightmap_side);
    }
    return upsampled;
}

std::shared_ptr<const TerrainForm> TerrainForm::load(TerrainComponent entry, const std::string& place,
                                                     const fs::path& folder, const LoadOptions& options,
                                                     const TerrainForm* earlier) {
    const fs::path& confine_to = options.confine_to;
    check(entry, place);
    resolve_files(table_of<TerrainComponent>(), &entry, folder, confine_to);
    const std::string edits_file = std::exchange(entry.edits, {});
    if (earlier != nullptr && !edits_file.empty())
        fail("{}/edits: an update keeps the terrain's own edits; leave this key out", place);
    auto form = std::make_shared<TerrainForm>();
    form->entry_ = entry;
    form->cache_folder_ = options.cache_folder;

    TerrainData data{.size = entry.size};
    data.layers = earlier != nullptr && earlier->entry_.layers == entry.layers
                      ? earlier->data_->layers
                      : load_layers(entry.layers, place, confine_to);
    data.weights.resize(divide_up<std::size_t>(data.layers->size(), layers_per_map));
    const bool keeps_heights = earlier != nullptr && has_same_heights(earlier->entry_, entry);
    data.heights = keeps_heights ? earlier->original_->heights : load_heights(entry, place, options, form->warnings_);
    if (keeps_heights) form->warnings_ = earlier->warnings_;
    data.height_range = keeps_heights ? earlier->original_->height_range : data.heights.range();
    add_masks(data, entry, form->map_size(), place, confine_to);
    form->original_ = std::make_shared<const TerrainData>(data);

    if (!edits_file.empty()) {
        const fs::path file = edits_file;
        const Bytes bytes = referred_from(place + "/edits", [&] { return read_edits_file(file, confine_to); });
        referred_from(fmt::format("{}/edits: {}", place, file.string()), [&] { apply_edits(data, bytes); });
    } else if (earlier != nullptr) {
        const auto renamed = [&](const TerrainData& old) { return with_new_names(old, earlier->entry_, data, entry); };
        const Bytes kept = encode_edits(renamed(*earlier->data_), renamed(*earlier->original_));
        if (!kept.empty()) referred_from(place + " would lose its edits", [&] { apply_edits(data, kept); });
    }
    form->data_ = std::make_shared<const TerrainData>(std::move(data));
    form->load_layer_masks(place, confine_to, earlier);
    return form;
}

void TerrainForm::load_layer_masks(const std::string& place, const fs::path& confine_to, const TerrainForm* earlier) {
    const auto mask_of = [](const TerrainLayerEntry& layer) { return std::tie(layer.mask, layer.mask_channel); };
    if (earlier != nullptr && earlier->map_size() == map_size() &&
        std::ranges::equal(earlier->entry_.layers, entry_.layers, {}, mask_of, mask_of)) {
        layer_masks_ = earlier->layer_masks_;
        return;
    }
    LayerMasks masks(data_->weights.size());
    for (uint index = 0; index < entry_.layers.size(); ++index) {
        const TerrainLayerEntry& layer = entry_.layers[index];
        if (layer.mask.empty()) continue;
        std::optional<Grid<uint>>& texels = masks[index / layers_per_map];
        const ImageData image = referred_from(fmt::format("{}/layers/{}/mask", place, index),
                                              [&] { return load_image(layer.mask, confine_to); });
        add_image(texels ? *texels : texels.emplace(map_size()), index % layers_per_map * 8, image, layer.mask_channel);
    }
    if (std::ranges::any_of(masks, [](const auto& texels) { return texels.has_value(); }))
        layer_masks_ = std::make_shared<const LayerMasks>(std::move(masks));
}

std::shared_ptr<const Landform> TerrainForm::shaped(const PlacedSplines& splines, const dvec3& origin,
                                                    const std::shared_ptr<const Landform>& earlier) const {
    const Shaping shaping{data_, splines_over(splines, *data_, origin), origin};
    if (shaping.splines.empty() && !layer_masks_) return nullptr;
    const auto* last = dynamic_cast<const TerrainForm*>(earlier.get());
    const bool is_alike = last != nullptr && last->shaping_.splines == shaping.splines &&
                          last->shaping_.origin == origin && last->data_->size == data_->size;
    if (is_alike && last->shaping_.base == data_) return earlier;

    // A stroke of a brush changes either the heights or the paint.
    TerrainData data = *data_;
    const TerrainData* base = is_alike ? last->shaping_.base.get() : nullptr;
    if (base != nullptr && base->heights.size() == data.heights.size() &&
        base->heights.differences(data.heights).empty()) {
        std::tie(data.heights, data.height_range) = std::tie(last->data_->heights, last->data_->height_range);
    } else {
        flatten_along(shaping.splines, origin, data);
    }
    if (base != nullptr && std::tie(base->layers, base->weights, base->masks, last->layer_masks_) ==
                               std::tie(data.layers, data.weights, data.masks, layer_masks_)) {
        std::tie(data.weights, data.masks) = std::tie(last->data_->weights, last->data_->masks);
    } else {
        if (layer_masks_) underlay(*layer_masks_, data);
        paint_along(shaping.splines, origin, map_size(), data);
    }
    auto form = std::make_shared<TerrainForm>(*this);
    form->shaping_ = shaping;
    form->data_ = std::make_shared<const TerrainData>(std::move(data));
    return form;
}

std::shared_ptr<const TerrainForm> TerrainForm::with(TerrainData edited) const {
    auto form = std::make_shared<TerrainForm>(*this);
    form->data_ = std::make_shared<const TerrainData>(std::move(edited));
    return form;
}

bool TerrainForm::has_edits() const {
    return !data_->heights.differences(original_->heights).empty() ||
           std::tie(data_->weights, data_->masks) != std::tie(original_->weights, original_->masks);
}

ivec2 TerrainForm::map_size() const {
    for (std::size_t index = 0; data_ && index < data_->weights.size(); ++index) {
        if (data_->weights[index]) return data_->weights[index]->texels.size();
    }
    return glm::max(glm::round(entry_.size / std::max(entry_.size.x, entry_.size.y) * double(entry_.paint_resolution)),
                    2.0);
}

Box TerrainForm::bounds() const {
    const dvec2 half = data_->size / 2.0;
    return {{-half.x, data_->height_range.x, -half.y}, {half.x, data_->height_range.y, half.y}};
}

std::unique_ptr<Streamer> TerrainForm::make_streamer(WorldId world, Channel& channel) const {
    return make_terrain_streamer(world, channel);
}

void TerrainForm::describe(Entity& entry, SavedFiles& files) const {
    TerrainComponent terrain = entry_;
    files.refer_to_files(terrain);
    if (Bytes edits = files.writes() ? encode_edits(*data_, *original_) : Bytes{}; !edits.empty())
        terrain.edits = files.add([&] { return edits; }, ".terrain");
    entry.terrain = std::move(terrain);
}

const TerrainForm* terrain_of(const World& world, uint entity) {
    return dynamic_cast<const TerrainForm*>(world.landform(entity).get());
}

const std::shared_ptr<const TerrainData>& shaped_terrain_of(const World& world, uint entity) {
    return static_cast<const TerrainForm*>(world.shaped_landform(entity))->data();
}

std::vector<PlacedTerrain> placed_terrains(const World& world) {
    std::vector<PlacedTerrain> terrains;
    for (const uint entity : world.landform_holders()) {
        const TerrainForm* form = terrain_of(world, entity);
        if (form != nullptr && world[entity].shown)
            terrains.push_back({shaped_terrain_of(world, entity), world[entity].world_from_entity()[3], entity});
    }
    return terrains;
}

}  // namespace oriel::scene
