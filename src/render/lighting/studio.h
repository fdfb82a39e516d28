#pragma once

#include "asset/hdr_image.h"

namespace oriel {

/// The built-in environment: soft boxes over a grey backdrop, set up for the framing camera.
HdrImage make_studio();

}  // namespace oriel
