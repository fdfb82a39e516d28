#include "proxy/settings/settings.h"

namespace oriel {

template const FieldTable& table_of<RenderSettings>();

}  // namespace oriel
