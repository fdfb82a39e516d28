#include "proxy/settings.h"

namespace oriel {

template const FieldTable& table_of<RenderSettings>();

}  // namespace oriel
