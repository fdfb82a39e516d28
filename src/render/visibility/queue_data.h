// A list that one pass appends to and a later one is dispatched over.
#ifndef ORIEL_RENDER_QUEUE_DATA_H
#define ORIEL_RENDER_QUEUE_DATA_H

#include "base/shared.h"

SHARED_BEGIN

/// Long dispatches wrap into rows of this many workgroups, since a dimension may be limited to 65,535.
const uint groups_per_row = 2048;

/// Its first four words are a VkDrawIndirectCommand, and the last three of them a VkDispatchIndirectCommand.
struct QueueHeader {
    uint vertices_per_item;
    uint groups_x;
    uint groups_y;
    uint groups_z;
    uint64_t totals;       // low half: the items offered, which may exceed the capacity; high half: their summed weight
    uint overflows_above;  // this many items; only in the headers of Queues
    uint padding;
};
SHARED_SIZE(QueueHeader, 32)
SHARED_MUTABLE_POINTER(QueueHeaders, QueueHeader, 16)

struct QueueAccess {
    QueueHeaders header;
    uint64_t items;
    uint capacity;
    uint items_per_group;  // 0: the queue is drawn, with an instance for each item
};
SHARED_SIZE(QueueAccess, 24)

/// The most queues of one Queues.
const uint max_queues = 64;

struct FlagOverflowParameters {
    QueueHeaders headers;
    MutableWords flag;
    uint count;
    uint padding;
};

SHARED_END

#endif
