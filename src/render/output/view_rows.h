// Tables of which each view has a run of rows. Views of one world share theirs.
#pragma once

#include <map>

#include "gpu/graph.h"
#include "render/core/view_group.h"

namespace oriel {

struct ViewRows {
    gpu::Buffer ranges;  // RowRanges
    gpu::Buffer rows;
};

template <class Row>
ViewRows upload_view_rows(gpu::Graph& graph, const ViewGroup& group,
                          std::shared_ptr<const std::vector<Row>> ViewExtras::* member) {
    std::vector<Row> rows(1);  // a buffer cannot be empty
    std::map<const void*, uvec2> tables = {{nullptr, uvec2(0)}};
    std::vector<uvec2> ranges;
    for (const ViewExtras* extras : group.extras) {
        const std::vector<Row>* own = (extras->*member).get();
        const auto [table, is_new] = tables.try_emplace(own);
        if (is_new) {
            table->second = {rows.size(), rows.size() + own->size()};
            rows.insert(rows.end(), own->begin(), own->end());
        }
        ranges.push_back(table->second);
    }
    return {graph.upload("labels.ranges", ranges), graph.upload("labels.rows", rows)};
}

}  // namespace oriel
