#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace hanoi::learning::tictactoe {

enum class Side : char { x = 'X', o = 'O' };

/// 0 to 8, row by row from the top left.
using Square = unsigned;
inline constexpr Square square_count = 9;

/// A tic-tac-toe position that can arise in play. X moves first.
class Grid {
public:
    /// Nine of X, O and '.', as in "X.O......". Throws std::invalid_argument.
    [[nodiscard]] static Grid parse(std::string_view text);
    [[nodiscard]] static Grid from_key(std::uint32_t key);

    [[nodiscard]] Side to_move() const;
    [[nodiscard]] std::optional<Side> winner() const;
    [[nodiscard]] bool over() const;
    [[nodiscard]] bool is_free(Square square) const;
    [[nodiscard]] std::vector<Square> free_squares() const;
    /// The square must be free.
    [[nodiscard]] Grid after(Square square) const;

    /// The same for every rotation and reflection of a position, and different for any other.
    [[nodiscard]] std::uint32_t key() const;
    [[nodiscard]] std::string text() const;

private:
    // A bit for each square that the side holds.
    std::uint32_t x_ = 0;
    std::uint32_t o_ = 0;
};

}  // namespace hanoi::learning::tictactoe
