// A texture as a value: an image, and the strokes that have been painted on it. Each stroke makes a new one, which
// shares all that came before. Its texels exist only on the GPUs that draw it, until `flattened` works them out.
#pragma once

#include <map>
#include <mutex>

#include "asset/image/texture.h"
#include "asset/paint/paint_layout.h"

namespace oriel {

/// What all the strokes on one texture share.
struct PaintCanvas {
    using Meshes = std::map<std::shared_ptr<const ClusterMesh>, std::shared_ptr<const PaintMesh>>;

    std::shared_ptr<const TextureData> base;  // 8-bit RGBA, with its texels
    AlphaUse alpha;
    Meshes meshes;  // that show the texture, at rest
    PaintLayout layout;

    // The state that was last flattened, and the result, from which the next one goes on.
    mutable std::mutex mutex;
    mutable std::weak_ptr<const TextureData> flat_state;
    mutable std::shared_ptr<const TextureData> flat_texels;
};

struct TextureStroke {
    /// A mesh that the brush reaches. In the brush's space, it is the unit sphere.
    struct Target {
        std::shared_ptr<const PaintMesh> mesh;
        dmat4 brush_from_mesh{1};
    };

    std::vector<Target> targets;
    PaintStyle style{};
};

/// It is `paintable` and has no levels, which is how `as_painted` knows it.
class PaintedTexture : public TextureData {
public:
    /// `earlier` is on the same canvas, and is null for the first stroke.
    PaintedTexture(std::shared_ptr<const PaintCanvas> canvas, std::shared_ptr<const PaintedTexture> earlier,
                   TextureStroke stroke);
    ~PaintedTexture();
    PaintedTexture(const PaintedTexture&) = delete;
    PaintedTexture& operator=(const PaintedTexture&) = delete;

    const std::shared_ptr<const PaintCanvas>& canvas() const { return canvas_; }
    const std::shared_ptr<const PaintedTexture>& earlier() const { return earlier_; }
    /// The strokes, in order, that lead here from one of its earlier states, or with null from the canvas's base.
    std::vector<const TextureStroke*> strokes_since(const TextureData* state) const;

private:
    std::shared_ptr<const PaintCanvas> canvas_;
    std::shared_ptr<const PaintedTexture> earlier_;
    TextureStroke stroke_;
};

/// Returns null for any other texture.
inline std::shared_ptr<const PaintedTexture> as_painted(const std::shared_ptr<const TextureData>& texture) {
    const bool is_painted = texture && texture->paintable && texture->levels.empty();
    return is_painted ? std::static_pointer_cast<const PaintedTexture>(texture) : nullptr;
}

/// Where one stroke has work to do.
struct StrokePlan {
    std::vector<PaintTriangle> triangles;  // in the brush's space
    std::vector<PaintBlock> blocks;        // whose texels get weights
    std::vector<uint> tiles;               // whose texels are then blended
};

StrokePlan plan_stroke(const PaintLayout& layout, const TextureStroke& stroke);

/// Paints a PaintedTexture on the CPU, and returns it as a plain texture. Any other texture is returned as it is.
std::shared_ptr<const TextureData> flattened(const std::shared_ptr<const TextureData>& texture);

}  // namespace oriel
