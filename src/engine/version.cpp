#include <oriel/version.h>

namespace oriel::inline v1 {

std::string_view version() {
    return ORIEL_VERSION;
}

}  // namespace oriel::inline v1
