// For what holds settings without reading them, and so need not be compiled again when one is added.
#pragma once

#include <memory>

namespace oriel {

struct RenderSettings;

std::shared_ptr<RenderSettings> make_default_settings();

}  // namespace oriel
