#pragma once

#include <cstdint>

#include "planner/puzzle.hpp"

namespace hanoi::planner {

struct BaselineResult {
    std::uint64_t length;
    std::uint64_t memory_bytes;
};

/// The yardstick for four pegs and up to 16 disks: bidirectional breadth-first search on one thread, with one
/// visited bit for each layout and direction. It finds the length only.
[[nodiscard]] BaselineResult baseline_search(const Layout& start, const Layout& goal);

}  // namespace hanoi::planner
