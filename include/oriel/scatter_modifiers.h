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
    std::span<double> x;                           ///< In the world.
    std::span<double> y;                           ///< Likewise.
    std::span<double> z;                           ///< Likewise.
    std::array<std::span<float>, 4> rotation;      ///< A quaternion's x, y, z and w; it is normalized afterwards.
    std::span<float> scale;                        ///< 0 or less clips it.
    std::array<std::span<float>, 3> tint;          ///< Linear RGB; drawn from 0 to 1.
    std::array<std::span<float>, 4> data;          ///< For material graphs; drawn from 0 to 1.
    std::span<std::uint32_t> genus;                ///< Its place in the list of genera.
    std::array<std::span<const float>, 3> normal;  ///< Of the surface last sampled; before that, +Y.
    std::span<std::uint8_t> keep;                  ///< At first 1. Set it to 0 to clip the candidate.
    std::span<const std::uint32_t> seed;           ///< From the scatter's seed, its place on the grid and the modifier.

    /// The length of each array.
    std::size_t size() const { return x.size(); }

    /// From 0 up to 1, and always the same for one candidate. Each stream is independent of the others.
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
    /// A flag.
    bool flag(std::string_view name) const;
    /// A number, whole or not.
    double number(std::string_view name) const;
    /// Text, or a choice.
    const std::string& text(std::string_view name) const;
    /// Several numbers.
    const std::vector<double>& numbers(std::string_view name) const;

private:
    friend struct ModifierInternals;

    std::map<std::string, std::variant<bool, double, std::string, std::vector<double>>, std::less<>> values_;
};

/// Called on many threads at once. What it does to a candidate must depend on that candidate and the settings alone.
using ModifierFunction = std::function<void(ScatterCandidates& batch, const ModifierSettings& settings)>;

/// Declares a key for the entries of a scatter's "modifiers", on the terms of oriel/fields.h. `reach` is the most
/// metres that it moves a candidate along X or Z. To go further, or to leave a value that is not finite or a genus that
/// does not exist, is an error of the frame or the query that needed the candidate.
void register_modifier(std::string_view name, std::string_view help, const std::vector<FieldDescription>& fields,
                       ModifierFunction apply, double reach = 0);

}  // namespace oriel::inline v1
