#pragma once

#include <algorithm>

#include "gpu/uploader.h"

namespace oriel {

/// An array kept on both the CPU and the GPU, of which only changed pages are sent.
template <class Row>
class Table {
public:
    uint size() const { return uint(rows_.size()); }
    const Row& operator[](uint index) const { return rows_[index]; }

    /// The table grows to hold `index`, with rows of zeros.
    void set(uint index, const Row& row) {
        if (index >= rows_.size()) {
            const size_t first_new_page = rows_.size() / page_rows;
            rows_.resize(index + size_t(1));
            is_dirty_.resize(index / page_rows + 1);
            for (size_t page = first_new_page; page < is_dirty_.size(); ++page) mark(page);
        }
        rows_[index] = row;
        mark(index / page_rows);
    }

    const gpu::SharedBuffer& send(gpu::Device& device, gpu::Uploader& uploader) {
        const std::span<const std::byte> bytes = std::as_bytes(std::span(rows_));
        if (!buffer_ || buffer_->size() < bytes.size()) {
            buffer_ = std::make_shared<gpu::BufferResource>(device, bytes.size() + bytes.size() / 4 + page_bytes);
            uploader.upload(buffer_, 0, bytes);
        } else {
            for (const size_t page : dirty_pages_) {
                const size_t first = page * page_bytes;
                uploader.upload(buffer_, first, bytes.subspan(first, std::min(page_bytes, bytes.size() - first)));
            }
        }
        for (const size_t page : dirty_pages_) is_dirty_[page] = false;
        dirty_pages_.clear();
        return buffer_;
    }

private:
    static constexpr size_t page_rows = 64;
    static constexpr size_t page_bytes = page_rows * sizeof(Row);

    void mark(size_t page) {
        if (!is_dirty_[page]) dirty_pages_.push_back(page);
        is_dirty_[page] = true;
    }

    std::vector<Row> rows_;
    std::vector<bool> is_dirty_;
    std::vector<size_t> dirty_pages_;
    gpu::SharedBuffer buffer_;
};

}  // namespace oriel
