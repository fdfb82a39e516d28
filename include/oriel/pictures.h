#pragma once

#include <oriel/geometry.h>

#include <array>
#include <filesystem>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace oriel::inline v1 {

/// A kind of picture. `Pictures` describes each.
enum class Output {
    display,            ///< Saved as .png, or over black as .jpg.
    linear,             ///< Saved as .exr or .npy, as are the rest.
    depth,              ///< One channel. It can be saved as a 16-bit .png too, as can ids and classes.
    normal,             ///< Three channels.
    ids,                ///< One unsigned channel.
    motion,             ///< Two channels.
    classes,            ///< One unsigned channel.
    albedo,             ///< Three channels.
    roughness,          ///< One channel. In a 16-bit .png the highest level is 1, as for metallic and intensity.
    metallic,           ///< One channel.
    position,           ///< Three channels.
    camera_normal,      ///< Three channels.
    intensity,          ///< One channel.
    object_position,    ///< Three channels.
    forward_motion,     ///< Two channels. Real-time frames have neither this nor the next.
    forward_occlusion,  ///< One unsigned channel.
};

/// The pictures of one view, row by row from the top. Those not asked for are empty. Only colour is anti-aliased;
/// the others come from one sample at the centre of each pixel.
struct Pictures {
    Size size;                          ///< Of each picture.
    std::vector<std::uint8_t> display;  ///< Four a pixel: tone-mapped sRGB with straight alpha.
    std::vector<float> linear;          ///< Four a pixel: premultiplied RGBA, before exposure and tone map.
    std::vector<float> depth;           ///< Metres along the view axis; 0 where nothing is hit.
    std::vector<float> normal;          ///< Three a pixel: a unit vector in the world; 0 where nothing is hit.
    std::vector<std::uint32_t> ids;     ///< For `Scene::object`; 0 where nothing is hit.
    /// Two a pixel: how many pixels right and down what it shows has come since the frame before. For a still, see
    /// `Scene::mark_previous` and `View::previous_camera`.
    std::vector<float> motion;
    std::vector<std::uint32_t> classes;  ///< `SceneObject::class_id`; 0 where nothing is hit, as are those below.
    std::vector<float> albedo;           ///< Three a pixel: the material's linear base colour.
    std::vector<float> roughness;        ///< The material's, from 0 to 1.
    std::vector<float> metallic;         ///< The material's, from 0 to 1.
    std::vector<float> position;         ///< Three a pixel: the point in the world.
    std::vector<float>
        camera_normal;             ///< Three a pixel: `normal` in the camera's space, with X right, Y down and Z ahead.
    std::vector<float> intensity;  ///< What a lidar measures: the albedo's luminance, times the cosine of incidence.
    /// Three a pixel: the point in metres, from the origin and along the axes of what has its class, or else of its
    /// entity's copy. It is 0 on terrain and water.
    std::vector<float> object_position;
    /// Two for each pixel of the *previous* picture: how many pixels right and down what it showed has gone since.
    std::vector<float> forward_motion;
    /// For each pixel of the previous picture: 1 if what it showed is now hidden or outside the picture, else 0.
    std::vector<std::uint32_t> forward_occlusion;
    /// True if the view was drawn without a background. A PNG then has four channels even if every pixel is opaque.
    bool has_alpha = false;
    /// The metres that one level of a depth picture stands for, when it is saved as a PNG.
    double depth_unit = 0.001;
};

/// How an output is carried from a pinhole picture into one with lens distortion.
enum class Resampling {
    color,         ///< It is filtered. Only such outputs are anti-aliased; all others are labels.
    object,        ///< It is that of the nearest pixel.
    surface,       ///< It is that of the nearby pixel whose triangle the exact ray meets.
    depth,         ///< It is measured again, along the exact ray.
    motion,        ///< Both of its ends are distorted.
    point,         ///< It is measured again, as depth is.
    direction,     ///< As `surface`, and then it is turned from the pinhole camera's space into the lens's.
    object_point,  ///< It is interpolated again, where the exact ray meets its triangle.
};

/// What a program needs to handle an output without knowing it.
struct OutputInfo {
    /// A member of `Pictures` with numbers of this type.
    template <class Number>
    using Member = std::vector<Number> Pictures::*;

    Output output;           ///< Its place in `output_table`.
    std::string_view name;   ///< The name of its member, and of a label's flag on the command line.
    std::uint32_t channels;  ///< The numbers in a pixel.
    /// Where `Pictures` holds it, which also gives the type of its numbers.
    std::variant<Member<std::uint8_t>, Member<float>, Member<std::uint32_t>> member;
    Resampling resampling;  ///< What lens distortion does to it.
    std::string_view help;  ///< One line that describes it.

    /// Whether a lidar gives it.
    constexpr bool is_scanned() const {
        return resampling != Resampling::color && resampling != Resampling::motion &&
               resampling != Resampling::direction;
    }
    /// The size of a pixel.
    constexpr std::uint32_t pixel_bytes() const {
        return channels * (std::holds_alternative<Member<std::uint8_t>>(member) ? 1 : 4);
    }
};

/// Every output. Reading back, lens distortion, files, the command line and Python all follow this table.
inline constexpr auto output_table = std::to_array<OutputInfo>({
    {Output::display, "display", 4, &Pictures::display, Resampling::color, "Tone-mapped sRGB with straight alpha"},
    {Output::linear, "linear", 4, &Pictures::linear, Resampling::color, "Premultiplied radiance, before exposure"},
    {Output::depth, "depth", 1, &Pictures::depth, Resampling::depth, "Metres along the view axis"},
    {Output::normal, "normal", 3, &Pictures::normal, Resampling::surface, "World-space normals"},
    {Output::ids, "ids", 1, &Pictures::ids, Resampling::object, "The object at each pixel"},
    {Output::motion, "motion", 2, &Pictures::motion, Resampling::motion, "Pixels moved since the previous frame"},
    {Output::classes, "classes", 1, &Pictures::classes, Resampling::object, "The class id at each pixel"},
    {Output::albedo, "albedo", 3, &Pictures::albedo, Resampling::surface, "Linear base colours"},
    {Output::roughness, "roughness", 1, &Pictures::roughness, Resampling::surface, "The materials' roughness"},
    {Output::metallic, "metallic", 1, &Pictures::metallic, Resampling::surface, "How metallic the materials are"},
    {Output::position, "position", 3, &Pictures::position, Resampling::point, "World-space points"},
    {Output::camera_normal, "camera_normal", 3, &Pictures::camera_normal, Resampling::direction,
     "Camera-space normals"},
    {Output::intensity, "intensity", 1, &Pictures::intensity, Resampling::surface, "What a lidar would measure"},
    {Output::object_position, "object_position", 3, &Pictures::object_position, Resampling::object_point,
     "Points in their objects' spaces"},
    {Output::forward_motion, "forward_motion", 2, &Pictures::forward_motion, Resampling::motion,
     "Where the previous frame's pixels have gone"},
    {Output::forward_occlusion, "forward_occlusion", 1, &Pictures::forward_occlusion, Resampling::motion,
     "Which of the previous frame's pixels are now hidden"},
});

/// The row of an output.
constexpr const OutputInfo& describe(Output output) {
    return output_table.at(std::size_t(output));
}

/// Throws unless the extension of `file`, in any letter case, is a format that can hold `output`.
void check_format(Output output, const std::filesystem::path& file);

/// Writes one picture in the format of the file's extension. On failure, the file stays as it was. It
/// never replaces a file that this process has read: see `check_output`. Throws if a value does not fit a 16-bit PNG.
void save(const Pictures& pictures, Output output, const std::filesystem::path& file);

/// Returns the bytes of a PNG file for a grey picture of one byte a pixel, such as a mask.
std::vector<std::uint8_t> encode_grey_png(std::span<const std::uint8_t> levels, Size size);

}  // namespace oriel::inline v1
