#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "planner/puzzle.hpp"

namespace hanoi::planner::bfs {

/// What tells one search node from another, packed into as few words as the puzzle allows: each disk's peg
/// and, under the strict rule, the cells that each disk has left.
class NodeKey {
public:
    NodeKey(const Puzzle& puzzle, NoUndo mode)
        : pegs_{puzzle.pegs},
          disks_{puzzle.disks},
          peg_bits_{pegs_ <= 4 ? 2U : 4U},
          remembers_cells_{mode == NoUndo::strict},
          words_((disks_ * peg_bits_ + (remembers_cells_ ? disks_ * pegs_ * disks_ : 0) + 63) / 64) {}

    [[nodiscard]] std::vector<std::uint64_t>& words() { return words_; }
    [[nodiscard]] const std::vector<std::uint64_t>& words() const { return words_; }

    [[nodiscard]] Layout layout() const;
    /// Becomes the key of a node from which no move has been made.
    void start_at(const Layout& layout);
    /// Making the same call again takes the move back.
    void toggle_move(Disk disk, Cell from, Peg to);
    [[nodiscard]] bool has_left(Disk disk, Cell cell) const {
        const std::size_t bit = left_bit(disk, cell);
        return ((words_[bit / 64] >> (bit % 64)) & 1U) != 0;
    }

private:
    [[nodiscard]] std::size_t left_bit(Disk disk, Cell cell) const {
        return disks_ * peg_bits_ + (index_of(disk) * pegs_ + index_of(cell.peg)) * disks_ + cell.level;
    }
    void toggle(std::size_t bit, std::uint64_t value) { words_[bit / 64] ^= value << (bit % 64); }

    std::size_t pegs_;
    std::size_t disks_;
    std::size_t peg_bits_;  // divides 64, so that no disk straddles two words
    bool remembers_cells_;
    std::vector<std::uint64_t> words_;
};

}  // namespace hanoi::planner::bfs
