#include "asset/content_cache.h"

#include <xxhash.h>

namespace oriel {

ContentHash hash_content(ByteSpan bytes) {
    const XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
    return {hash.low64, hash.high64};
}

}  // namespace oriel
