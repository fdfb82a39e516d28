#include "proxy/settings/settings.h"

namespace oriel {

template const FieldTable& table_of<RenderSettings>();

std::shared_ptr<RenderSettings> make_default_settings() {
    return std::make_shared<RenderSettings>();
}

}  // namespace oriel
