#pragma once

#include <oriel/geometry.h>

#include <filesystem>
#include <vector>

namespace oriel::inline v1 {

/// A kind of picture. `Pictures` describes each.
enum class Output {
    display,  ///< Saved as .png.
    linear,   ///< Saved as .exr or .npy, as are the rest.
    depth,    ///< One channel.
    normal,   ///< Three channels.
    ids,      ///< One unsigned channel.
    motion,   ///< Two channels.
    classes,  ///< One unsigned channel.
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
    std::vector<std::uint32_t> classes;  ///< `SceneObject::class_id`; 0 where nothing is hit.
    /// True if the view was drawn without a background. A PNG then has four channels even if every pixel is opaque.
    bool has_alpha = false;
};

/// Throws unless the extension of `file`, in any letter case, is a format that can hold `output`.
void check_format(Output output, const std::filesystem::path& file);

/// Writes one picture in the format of the file's extension. On failure, the file stays as it was. It
/// never replaces a file that this process has read: see `check_output`.
void save(const Pictures& pictures, Output output, const std::filesystem::path& file);

}  // namespace oriel::inline v1
