// KTX2 files of Basis Universal, which glTF's KHR_texture_basisu refers to. Errors leave the file's name to the caller.
#pragma once

#include "asset/image/texture.h"

namespace oriel {

/// The first bytes of a KTX file of any version.
constexpr std::string_view ktx_signature = "\xabKTX";

/// Reads the size from the header alone.
uvec2 ktx2_size(ByteSpan bytes);

/// Decodes level 0 to rgba8.
ImageData decode_ktx2(ByteSpan bytes);

/// Makes a BC7 texture. The file's own mips are kept if it has them all, unless `alpha` calls for mips that suit it.
TextureData make_ktx2_texture(ByteSpan bytes, bool srgb, AlphaUse alpha);

}  // namespace oriel
