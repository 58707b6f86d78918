#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <vector>

#include "planner/methods/four_pegs/doors.hpp"
#include "planner/puzzle.hpp"

namespace hanoi::planner::four_pegs {

/// A layout in base 4.
using Code = std::uint64_t;
/// The digits of the large disks, which name a block.
using BlockKey = std::uint64_t;

inline constexpr std::size_t most_disks = 32;

/// The layouts of a puzzle's smallest `disks` disks, cut into blocks.
class Space {
public:
    Space(const Puzzle& puzzle, std::size_t disks);

    [[nodiscard]] Code code_of(const Layout& layout) const;

    /// The block behind the door. There is none if neither of its pegs has a large disk.
    [[nodiscard]] std::optional<BlockKey> neighbour(BlockKey key, const Door& door) const {
        const auto [one, other] = door.pegs();
        const BlockKey on_either = large_disks_on(one, key) | large_disks_on(other, key);
        const BlockKey smallest = on_either & ~(on_either - 1);
        return smallest == 0 ? std::nullopt : std::optional{key ^ (smallest * (one ^ other))};
    }

    /// Drops the layouts that use a blocked cell, or move a disk that the puzzle is too small to have.
    void keep_legal(BlockKey key, Bits& layouts) const {
        for (const Ceiling& ceiling : ceilings_) {
            const auto large = static_cast<std::size_t>(std::popcount(large_disks_on(ceiling.peg, key)));
            const Bits& legal = ceiling.legal_with_large[large];
            for (std::size_t word = 0; word < words_in_block; ++word) {
                layouts[word] &= legal[word];
            }
        }
    }

private:
    struct Ceiling {
        std::size_t peg;
        std::vector<Bits> legal_with_large;  ///< By the number of large disks on the peg.
    };

    /// The low bit of each digit that equals `peg`.
    [[nodiscard]] BlockKey large_disks_on(std::size_t peg, BlockKey key) const {
        const BlockKey difference = key ^ (low_bit_of_digits_ * peg);
        return ~(difference | difference >> 1U) & low_bit_of_digits_;
    }

    std::size_t disks_;
    BlockKey low_bit_of_digits_ = 0;
    std::vector<Ceiling> ceilings_;
};

}  // namespace hanoi::planner::four_pegs
