#pragma once

#include <array>
#include <bit>
#include <cstddef>

#include "planner/methods/four_pegs/kernel.hpp"

namespace hanoi::planner::four_pegs {

/// The way from a block to its neighbour. A large disk can move between two pegs only in the 32 layouts that
/// have every small disk on the other two. They are 8 bits in each of 4 words, and travel interleaved in one
/// word.
class Door {
public:
    constexpr Door(std::size_t one_peg, std::size_t other_peg) : pegs_{one_peg, other_peg} {
        const Bits open = layouts_where([&](std::size_t layout) {
            return count_on(one_peg, layout, disks_in_block) + count_on(other_peg, layout, disks_in_block) ==
                   0;
        });
        Word taken = 0;
        auto* lane = lanes_.begin();
        for (std::size_t word = 0; word < words_in_block; ++word) {
            if (open[word] == 0) {
                continue;
            }
            mask_ = open[word];
            int turn = 0;
            while ((std::rotl(mask_, turn) & taken) != 0) {
                ++turn;
            }
            taken |= std::rotl(mask_, turn);
            *lane++ = {word, turn};
        }
    }

    [[nodiscard]] constexpr const std::array<std::size_t, 2>& pegs() const { return pegs_; }

    [[nodiscard]] Word pack(const Bits& layouts) const {
        Word packed = 0;
#pragma GCC unroll 8
        for (const auto [word, turn] : lanes_) {
            packed |= std::rotl(layouts[word] & mask_, turn);
        }
        return packed;
    }

    void unpack(Word packed, Bits& layouts) const {
#pragma GCC unroll 8
        for (const auto [word, turn] : lanes_) {
            layouts[word] |= std::rotr(packed, turn) & mask_;
        }
    }

private:
    struct Lane {
        std::size_t word;
        int turn;
    };

    std::array<std::size_t, 2> pegs_;
    Word mask_ = 0;
    std::array<Lane, std::size_t{1} << (disks_in_block - disks_in_word)> lanes_{};
};

inline constexpr std::array doors{Door{0, 1}, Door{0, 2}, Door{0, 3}, Door{1, 2}, Door{1, 3}, Door{2, 3}};

}  // namespace hanoi::planner::four_pegs
