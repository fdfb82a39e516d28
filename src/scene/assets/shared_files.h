// Images and fonts that components share. Each version of a file is loaded once, while any entity of any scene holds
// it.
#pragma once

#include <filesystem>
#include <memory>

#include "asset/image/texture.h"
#include "asset/text/font.h"

namespace oriel::scene {

/// Loads an sRGB image with alpha, for a billboard, a UI element or a particle.
std::shared_ptr<const TextureData> shared_blended_image(const std::string& file,
                                                        const std::filesystem::path& confine_to);

std::shared_ptr<const Font> shared_font(const std::string& file, const std::filesystem::path& confine_to);

}  // namespace oriel::scene
