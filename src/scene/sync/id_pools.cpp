#include "scene/sync/id_pools.h"

#include "base/error.h"

namespace oriel::scene {

uint RangePool::take(uint count) {
    if (count == 0) return 0;
    const std::uint64_t first = runs_.allocate(count);
    if (first + count <= std::numeric_limits<uint>::max()) return uint(first);
    runs_.free(first, count);
    fail("more than 2^32 ids are in use; remove some entities");
}

}  // namespace oriel::scene
