#include "tests/benchmarks/planner/baseline.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace hanoi::planner {
namespace {

/// Two bits for each disk's peg.
using Packed = std::uint32_t;

class Direction {
public:
    explicit Direction(const Layout& origin) : visited_((std::uint64_t{1} << (2 * origin.disks())) / 64 + 1) {
        Packed packed = 0;
        for (std::size_t disk = 0; disk < origin.disks(); ++disk) {
            packed |= static_cast<Packed>(origin.peg_of(disk_at(disk))) << (2 * disk);
            low_bits_ |= Packed{1} << (2 * disk);
        }
        visit(packed);
        layer_.swap(next_);
    }

    [[nodiscard]] std::size_t width() const { return layer_.size(); }
    [[nodiscard]] std::uint64_t bytes() const {
        return visited_.size() * sizeof(std::uint64_t) +
               (layer_.capacity() + next_.capacity()) * sizeof(Packed);
    }

    /// True if the new layer touches the other direction.
    bool advance(const Direction& other) {
        next_.clear();
        for (const Packed layout : layer_) {
            expand(layout);
        }
        layer_.swap(next_);
        return std::ranges::any_of(layer_, [&](Packed layout) { return other.has_visited(layout); });
    }

private:
    [[nodiscard]] bool has_visited(Packed layout) const {
        return ((visited_[layout / 64] >> (layout % 64)) & 1U) != 0;
    }

    void visit(Packed layout) {
        if (!has_visited(layout)) {
            visited_[layout / 64] |= std::uint64_t{1} << (layout % 64);
            next_.push_back(layout);
        }
    }

    void expand(Packed layout) {
        const Packed low = layout & low_bits_;
        const Packed high = (layout >> 1U) & low_bits_;
        const std::array<Packed, 4> on{low_bits_ & ~(low | high), low & ~high, high & ~low, low & high};
#pragma GCC unroll 3
        for (Packed one = 0; one < 3; ++one) {
#pragma GCC unroll 3
            for (Packed other = one + 1; other < 4; ++other) {
                const Packed either = on[one] | on[other];
                visit(layout ^ ((either & ~(either - 1)) * (one ^ other)));
            }
        }
    }

    std::vector<std::uint64_t> visited_;
    std::vector<Packed> layer_;
    std::vector<Packed> next_;
    Packed low_bits_ = 0;
};

}  // namespace

BaselineResult baseline_search(const Layout& start, const Layout& goal) {
    Direction forward{start};
    Direction backward{goal};
    std::uint64_t length = 0;
    for (bool met = start == goal; !met; ++length) {
        met = forward.width() <= backward.width() ? forward.advance(backward) : backward.advance(forward);
    }
    return {length, forward.bytes() + backward.bytes()};
}

}  // namespace hanoi::planner
