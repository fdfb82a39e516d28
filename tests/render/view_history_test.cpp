// The life cycle of what passes remember of a view, with histories that only this file knows.
#include "render/core/view_history.h"

#include <gmock/gmock.h>

#include "support/device.h"

namespace oriel::test {
namespace {

struct Blended {
    static constexpr HistoryRules rules{.idle_frames = 2, .ends_at_resize = true};
    int value = 0;
};

struct Cached {
    static constexpr HistoryRules rules{HistoryKind::cache, 2};
    int value = 0;
};

class ViewHistory : public testing::Test {
protected:
    /// -1 if there is none.
    template <class History>
    int value() const {
        const History* before = history.before<History>(0);
        return before != nullptr ? before->value : -1;
    }

    void begin() { state.tell(&Persistent::begin_frame, FrameInfo{groups}); }
    void finish() {
        state.tell(&Persistent::submitted);
        state.tell(&Persistent::commit, FrameInfo{groups});
    }
    void keep(int value) {
        history.continue_views();
        history.keep(0, Blended{value});
        history.keep(0, Cached{value});
    }
    void draw(int value) {
        begin();
        keep(value);
        finish();
    }

    PersistentState state;
    ViewExtras extras;
    ViewGroup group{.members = {0}, .views = {{.size = {8, 8}}}, .extras = {&extras}, .keys = {{}}};
    const std::vector<const ViewGroup*> groups{&group};
    const GroupHistory history{state.get<ViewHistories>(*shared_device()), group};
};

TEST_F(ViewHistory, ACacheHoldsOnceSubmittedAndATemporalOneOnlyOnceItsFrameIsFinal) {
    draw(1);
    begin();
    keep(2);
    EXPECT_EQ(value<Cached>(), 1);
    state.tell(&Persistent::submitted);
    EXPECT_EQ(value<Cached>(), 2);
    EXPECT_EQ(value<Blended>(), 1);
    state.tell(&Persistent::discard);
    begin();
    finish();
    EXPECT_EQ(value<Blended>(), 1);
}

TEST_F(ViewHistory, ATemporalOneEndsAtACutAResizeOrAnotherWorld) {
    draw(1);
    extras.camera_cut = true;
    begin();
    EXPECT_EQ(value<Blended>(), -1);
    EXPECT_EQ(value<Cached>(), 1);
    extras.camera_cut = false;

    draw(2);
    group.views[0].size.x = 9;
    begin();
    EXPECT_EQ(value<Blended>(), -1);
    EXPECT_EQ(value<Cached>(), -1);
    group.views[0].size.x = 8;
    EXPECT_EQ(value<Cached>(), 2);

    draw(3);
    group.keys[0].world = WorldId(1);
    begin();
    group.keys[0].world = {};
    EXPECT_EQ(value<Blended>(), -1);
}

TEST_F(ViewHistory, OneThatIsNotKeptAgainEnds) {
    draw(1);
    for (const int expected : {1, 1, -1}) {
        begin();
        EXPECT_EQ(value<Blended>(), expected);
        EXPECT_EQ(value<Cached>(), expected);
        finish();
    }
    draw(2);
    begin();
    history.continue_views();
    finish();
    EXPECT_EQ(value<Blended>(), -1);
    EXPECT_EQ(value<Cached>(), 2);
    state.tell(&Persistent::forget, WorldId{});
    EXPECT_EQ(value<Cached>(), -1);
}

}  // namespace
}  // namespace oriel::test
