#include "planner/methods/four_pegs/space.hpp"

#include <algorithm>

namespace hanoi::planner::four_pegs {

Space::Space(const Puzzle& puzzle, std::size_t disks) : disks_{disks} {
    const std::size_t small_disks = std::min(disks, disks_in_block);
    const std::size_t large_disks = disks - small_disks;
    for (std::size_t disk = 0; disk < large_disks; ++disk) {
        low_bit_of_digits_ |= BlockKey{1} << (2 * disk);
    }
    for (std::size_t peg = 0; peg < 4; ++peg) {
        const std::size_t capacity = puzzle.capacity(peg_at(peg));
        if (capacity >= disks && small_disks == disks_in_block) {
            continue;
        }
        Ceiling ceiling{peg, {}};
        for (std::size_t large = 0; large <= large_disks; ++large) {
            ceiling.legal_with_large.push_back(layouts_where([&](std::size_t layout) {
                return layout >> (2 * small_disks) == 0 &&
                       large + count_on(peg, layout, small_disks) <= capacity;
            }));
        }
        ceilings_.push_back(std::move(ceiling));
    }
}

Code Space::code_of(const Layout& layout) const {
    Code code = 0;
    for (std::size_t disk = 0; disk < disks_; ++disk) {
        code |= Code{index_of(layout.peg_of(disk_at(disk)))} << (2 * disk);
    }
    return code;
}

}  // namespace hanoi::planner::four_pegs
