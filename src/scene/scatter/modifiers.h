// What each modifier does. Its effect on a candidate depends on that candidate alone, never on the batch.
#pragma once

#include <map>

#include "asset/image/image.h"
#include "scene/query/maps/ground.h"
#include "scene/query/maps/water_levels.h"
#include "scene/scatter/noise.h"
#include "scene/scatter/scatter_component.h"

namespace oriel::scene {

/// What a modifier knows beside its settings.
struct ModifierContext {
    uint salt = 0;         // makes the modifier's randomness differ from that of other modifiers and seeds
    uint band_stride = 0;  // what each further band adds to a candidate's number
    double spacing = 1;    // of the grid
    Area area;             // the scatter's
    Area batch;            // holds the candidates
    std::span<const GenusComponent> genera;
    std::span<const PlacedTerrain> terrains;
    std::span<const GroundMesh> meshes;                                       // the meshes that the modifier names
    const ImageData* image = nullptr;                                         // the image that the modifier names
    const std::map<std::string, std::vector<GroundWater>>* waters = nullptr;  // by each name that a modifier gives
};

/// The name by which modifiers refer to a genus. It may be empty.
std::string_view name_of(const GenusComponent& genus);

/// How far an offset moves a candidate either way.
dvec3 range_of(const OffsetModifier& offset, double spacing);

/// The area in which an exclusion has any effect, unless it is inverted.
Area area_of(const ExcludeModifier& exclude);

/// The chance of each genus. The chances sum to 1, or are all 0.
std::vector<double> shares_of(const SelectModifier& select, std::span<const GenusComponent> genera);

/// The slope of the surface under each candidate, in degrees.
std::vector<double> slopes_of(const Candidates& candidates);

/// Each candidate's height, measured from the level of the waters of a name unless that is empty.
std::vector<double> heights_of(const Candidates& candidates, const std::string& water, const ModifierContext& context);

/// A map of the surface under each candidate.
std::vector<double> map_of(const Candidates& candidates, SurfaceMap map);

/// Removes the candidates on the strip of a spline that clears scatter.
void clear_along(const PlacedSpline& placed, const ModifierContext& context, Candidates& candidates);

/// Returns 1 for each value that passes the limits. Near a limit, passing is a matter of chance.
std::vector<std::uint8_t> passing(const Limits& limits, std::span<const double> values, const Candidates& candidates,
                                  uint salt);

void modify(const OffsetModifier& offset, const ModifierContext& context, Candidates& candidates);
void modify(const SampleModifier& sample, const ModifierContext& context, Candidates& candidates);
void modify(const RotationModifier& rotation, const ModifierContext& context, Candidates& candidates);
void modify(const ScaleModifier& scale, const ModifierContext& context, Candidates& candidates);
void modify(const TintModifier& tint, const ModifierContext& context, Candidates& candidates);
void modify(const PerlinClipModifier& clip, const ModifierContext& context, Candidates& candidates);
void modify(const PerlinScaleModifier& scale, const ModifierContext& context, Candidates& candidates);
void modify(const Limits& slope, const ModifierContext& context, Candidates& candidates);
void modify(const HeightLimits& height, const ModifierContext& context, Candidates& candidates);
void modify(const SurfaceModifier& surface, const ModifierContext& context, Candidates& candidates);
void modify(const MaskModifier& mask, const ModifierContext& context, Candidates& candidates);
void modify(const ExcludeModifier& exclude, const ModifierContext& context, Candidates& candidates);
void modify(const SelectModifier& select, const ModifierContext& context, Candidates& candidates);
void modify(const DataModifier& data, const ModifierContext& context, Candidates& candidates);

/// The noise at each candidate, for a modifier that has the fields of a noise.
template <class Settings>
std::vector<float> noise_of(const Settings& settings, const ModifierContext& context, const Candidates& candidates) {
    const uint seed = settings.pattern ? mix_bits(*settings.pattern) : context.salt;
    return noise_at(candidates, {settings.size, seed, settings.octaves, settings.gain});
}

}  // namespace oriel::scene
