// The scenes of the data folder's light/, against Blender Cycles' pictures of them.
#include "paths/levels.h"

namespace oriel::test {
namespace {

TEST(Cycles, DefaultPicturesAreWithinThreeLevels) {
    SKIP_WITHOUT_DATA();
    expect_near_cycles(std::identity(), 3);
}

}  // namespace
}  // namespace oriel::test
