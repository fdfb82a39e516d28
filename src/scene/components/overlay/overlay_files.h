#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <string>

#include "asset/text/font.h"
#include "scene/assets/shared_files.h"

namespace oriel::scene {

/// The images and fonts that one overlay uses, by path. An edit of the overlay does not read them again.
struct OverlayFiles {
    std::map<std::string, std::shared_ptr<const TextureData>> images;
    std::map<std::string, std::shared_ptr<const Font>> fonts;
};

/// Fills an overlay's files with those that are asked for, and takes them from `earlier` where that has them.
class OverlayLoader {
public:
    OverlayLoader(OverlayFiles& files, const OverlayFiles* earlier, const std::filesystem::path& confine_to)
        : files_(files), earlier_(earlier), confine_to_(confine_to) {}

    const std::shared_ptr<const TextureData>& image(const std::string& file) {
        const bool is_held = earlier_ != nullptr && earlier_->images.contains(file);
        return files_.images[file] = is_held ? earlier_->images.at(file) : shared_blended_image(file, confine_to_);
    }

    /// An empty path gives the built-in font.
    const Font& font(const std::string& file) {
        if (file.empty()) return Font::built_in();
        const bool is_held = earlier_ != nullptr && earlier_->fonts.contains(file);
        return *(files_.fonts[file] = is_held ? earlier_->fonts.at(file) : shared_font(file, confine_to_));
    }

private:
    OverlayFiles& files_;
    const OverlayFiles* earlier_;
    const std::filesystem::path& confine_to_;
};

}  // namespace oriel::scene
