#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

// Moves 1,024 four-peg layouts at once. A layout is a number in base 4, with each disk's peg as a digit and
// the smallest disk lowest. Layouts that differ only in the five smallest disks form a block, and are the
// bits of sixteen words: three digits pick the bit, and two the word.
namespace hanoi::planner::four_pegs {

using Word = std::uint64_t;

inline constexpr std::size_t disks_in_word = 3;
inline constexpr std::size_t disks_in_block = 5;
inline constexpr std::size_t layouts_in_block = std::size_t{1} << (2 * disks_in_block);
inline constexpr std::size_t words_in_block = layouts_in_block / 64;

using Bits = std::array<Word, words_in_block>;

constexpr std::size_t digit(std::uint64_t number, std::size_t place) {
    return static_cast<std::size_t>((number >> (2 * place)) & 3U);
}

/// The layouts of a block for which `wanted(layout)` holds.
template <typename Wanted>
constexpr Bits layouts_where(Wanted wanted) {
    Bits bits{};
    for (std::size_t layout = 0; layout < layouts_in_block; ++layout) {
        bits[layout / 64] |= Word{wanted(layout)} << (layout % 64);
    }
    return bits;
}

/// How many of the `disks` smallest are on the peg.
constexpr std::size_t count_on(std::size_t peg, std::uint64_t layout, std::size_t disks) {
    std::size_t count = 0;
    for (std::size_t disk = 0; disk < disks; ++disk) {
        count += digit(layout, disk) == peg ? 1U : 0U;
    }
    return count;
}

/// The layouts in which no smaller disk shares the disk's peg.
template <std::size_t disk>
inline constexpr Bits on_top =
    layouts_where([](std::size_t layout) { return count_on(digit(layout, disk), layout, disk) == 0; });

// A disk can move exactly when it is on top both before and after. So to make all its moves: keep the layouts
// in which it is on top, copy each to all four values of its digit, and keep those in which it is on top
// again.

template <std::size_t disk>
inline Word move_within_word(Word layouts) {
    constexpr std::size_t stride = std::size_t{1} << (2 * disk);
    constexpr Word on_last_peg =
        layouts_where([](std::size_t layout) { return digit(layout, disk) == 3; })[0];
    // Gather upwards and spread downwards. The other way round, g++ makes a multiplication of the spreading,
    // which it cannot vectorise.
    Word copies = layouts & on_top<disk>[0];
    copies |= copies << (2 * stride);
    copies = (copies | copies << stride) & on_last_peg;
    copies |= copies >> stride;
    return (copies | copies >> (2 * stride)) & on_top<disk>[0];
}

template <std::size_t disk>
inline void move_across_words(const Bits& layouts, Bits& moved) {
    constexpr std::size_t stride = std::size_t{1} << (2 * (disk - disks_in_word));
    for (std::size_t group = 0; group < words_in_block; group += 4 * stride) {
        for (std::size_t first = group; first < group + stride; ++first) {
            Word copies = 0;
#pragma GCC unroll 4
            for (std::size_t peg = 0; peg < 4; ++peg) {
                copies |= layouts[first + peg * stride] & on_top<disk>[first + peg * stride];
            }
#pragma GCC unroll 4
            for (std::size_t peg = 0; peg < 4; ++peg) {
                moved[first + peg * stride] |= copies & on_top<disk>[first + peg * stride];
            }
        }
    }
}

/// The layouts, and all that one move of a small disk makes of them.
inline Bits with_small_moves(const Bits& layouts) {
    Bits moved;
    for (std::size_t word = 0; word < words_in_block; ++word) {
        moved[word] = move_within_word<0>(layouts[word]) | move_within_word<1>(layouts[word]) |
                      move_within_word<2>(layouts[word]);
    }
    move_across_words<3>(layouts, moved);
    move_across_words<4>(layouts, moved);
    return moved;
}

}  // namespace hanoi::planner::four_pegs
