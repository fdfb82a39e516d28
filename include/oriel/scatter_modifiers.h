// Modifiers of your own for scatters. Their settings are checked, saved and listed in the schema like any others.
//
//     oriel::register_modifier("thin", "Keeps a share", {{.name = "share", .initial = 0.5, .min = 0, .max = 1}},
//         [](oriel::ScatterCandidates& batch, const oriel::ModifierSettings& settings) {
//             const double share = settings.number("share");
//             for (std::size_t i = 0; i < batch.size(); ++i) batch.keep[i] = batch.random(i) < share;
//         });
#pragma once

#include <oriel/fields.h>

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <span>

namespace oriel::inline v1 {

/// A batch of candidates, as an array for each of their values.
struct ScatterCandidates {
    std::span<double> x;                           ///< The world-space X of each candidate.
    std::span<double> y;                           ///< The world-space Y of each candidate.
    std::span<double> z;                           ///< The world-space Z of each candidate.
    std::array<std::span<float>, 4> rotation;      ///< A quaternion's x, y, z and w; it is normalized afterwards.
    std::span<float> scale;                        ///< The size factor. 0 or less removes the candidate.
    std::array<std::span<float>, 3> tint;          ///< Linear RGB, which is clamped to 0 to 1 for drawing.
    std::array<std::span<float>, 4> data;          ///< Values for material graphs, clamped to 0 to 1 for drawing.
    std::span<std::uint32_t> genus;                ///< The index of the genus in the scatter's list.
    std::array<std::span<const float>, 3> normal;  ///< The normal of the surface last sampled, or else +Y.
    std::span<std::uint8_t> keep;                  ///< It starts as 1. Set it to 0 to remove the candidate.
    std::span<const std::uint32_t> seed;           ///< A hash of the scatter's seed, the grid point and the modifier.
    /// The colour of the surface last sampled, as in `SurfaceMaps`. It is empty unless a `sample` has `maps`.
    std::array<std::span<const float>, 3> color;
    std::array<std::span<const float>, 2> contour;  ///< That surface's edge flag and curvature, likewise.

    /// The length of each array.
    std::size_t size() const { return x.size(); }

    /// Returns a random number from 0 up to but not including 1, which is always the same for one candidate. Each
    /// `stream` gives an independent number.
    float random(std::size_t index, std::uint32_t stream = 0) const {
        std::uint32_t bits = seed[index] + stream * 0x9e3779b9u;
        bits = (bits ^ bits >> 16) * 0x85ebca6bu;
        bits = (bits ^ bits >> 13) * 0xc2b2ae35u;
        return static_cast<float>(static_cast<std::int32_t>(bits >> 8)) * 0x1p-24f;
    }
};

/// The settings of one use of a modifier. Each function throws unless there is a field of that name and type.
class ModifierSettings {
public:
    /// Returns a boolean field.
    bool flag(std::string_view name) const;
    /// Returns a number or an integer field.
    double number(std::string_view name) const;
    /// Returns a text or a choice field.
    const std::string& text(std::string_view name) const;
    /// Returns a field that is a list of numbers.
    const std::vector<double>& numbers(std::string_view name) const;

private:
    friend struct ModifierInternals;

    std::map<std::string, std::variant<bool, double, std::string, std::vector<double>>, std::less<>> values_;
};

/// A modifier's code, which is called on many threads at once. What it does to a candidate must depend only on that
/// candidate and the settings.
using ModifierFunction = std::function<void(ScatterCandidates& batch, const ModifierSettings& settings)>;

/// Declares a key for the entries of a scatter's "modifiers". The rules of oriel/fields.h apply to the declaration.
/// `reach` is the furthest, in metres, that the modifier moves a candidate along X or Z. If it moves one further, or
/// leaves a value that is not finite or a genus that does not exist, the frame or query that needed the candidate
/// fails.
void register_modifier(std::string_view name, std::string_view help, const std::vector<FieldDescription>& fields,
                       ModifierFunction apply, double reach = 0);

}  // namespace oriel::inline v1
