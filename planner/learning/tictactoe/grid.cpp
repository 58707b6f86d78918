#include "planner/learning/tictactoe/grid.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <stdexcept>

#include <fmt/format.h>

#include "planner/notation.hpp"

namespace hanoi::learning::tictactoe {
namespace {

constexpr std::uint32_t every_square = 0777;

bool has_line(std::uint32_t held) {
    // In octal, a digit is a row.
    static constexpr std::array lines{0007U, 0070U, 0700U, 0111U, 0222U, 0444U, 0421U, 0124U};
    return std::any_of(lines.begin(), lines.end(), [&](unsigned line) { return (held & line) == line; });
}

using Images = std::array<std::uint32_t, 8>;

/// The squares after each rotation and reflection.
Images images_of(std::uint32_t held) {
    Images images{};
    for (Square square = 0; square < square_count; ++square) {
        const std::uint32_t bit = (held >> square) & 1U;
        for (unsigned symmetry = 0; symmetry < images.size(); ++symmetry) {
            const unsigned row = (symmetry & 1U) != 0 ? 2 - square / 3 : square / 3;
            const unsigned column = (symmetry & 2U) != 0 ? 2 - square % 3 : square % 3;
            images[symmetry] |= bit << ((symmetry & 4U) != 0 ? 3 * column + row : 3 * row + column);
        }
    }
    return images;
}

std::vector<Images> all_images() {
    std::vector<Images> images;
    for (std::uint32_t held = 0; held <= every_square; ++held) {
        images.push_back(images_of(held));
    }
    return images;
}

}  // namespace

Grid Grid::parse(std::string_view text) {
    if (text.size() != square_count || text.find_first_not_of("XxOo.-_") != std::string_view::npos) {
        throw std::invalid_argument{
            planner::quote(text) + " is not a board; give nine of X, O and '.', row by row, as in X.O......"};
    }
    Grid grid;
    for (Square square = 0; square < square_count; ++square) {
        grid.x_ |= text[square] == 'X' || text[square] == 'x' ? 1U << square : 0;
        grid.o_ |= text[square] == 'O' || text[square] == 'o' ? 1U << square : 0;
    }
    const int lead = std::popcount(grid.x_) - std::popcount(grid.o_);
    if (lead != 0 && lead != 1) {
        throw std::invalid_argument{
            fmt::format("{} cannot arise: X moves first, so it has as many squares as O or one more", text)};
    }
    if (has_line(lead == 0 ? grid.x_ : grid.o_)) {
        throw std::invalid_argument{fmt::format("{} cannot arise: play went on after a win", text)};
    }
    return grid;
}

Grid Grid::from_key(std::uint32_t key) {
    Grid grid;
    grid.x_ = key >> square_count;
    grid.o_ = key & every_square;
    return grid;
}

Side Grid::to_move() const {
    return std::popcount(x_ | o_) % 2 == 0 ? Side::x : Side::o;
}

std::optional<Side> Grid::winner() const {
    if (to_move() == Side::o) {
        return has_line(x_) ? std::optional{Side::x} : std::nullopt;
    }
    return has_line(o_) ? std::optional{Side::o} : std::nullopt;
}

bool Grid::over() const {
    return (x_ | o_) == every_square || winner().has_value();
}

bool Grid::is_free(Square square) const {
    return square < square_count && (((x_ | o_) >> square) & 1U) == 0;
}

std::vector<Square> Grid::free_squares() const {
    std::vector<Square> squares;
    squares.reserve(square_count);
    for (Square square = 0; square < square_count; ++square) {
        if (is_free(square)) {
            squares.push_back(square);
        }
    }
    return squares;
}

Grid Grid::after(Square square) const {
    Grid next = *this;
    (to_move() == Side::x ? next.x_ : next.o_) |= 1U << square;
    return next;
}

std::uint32_t Grid::key() const {
    static const std::vector<Images> images = all_images();
    const Images& xs = images[x_];
    const Images& os = images[o_];
    std::uint32_t least = UINT32_MAX;
    for (std::size_t symmetry = 0; symmetry < xs.size(); ++symmetry) {
        least = std::min(least, (xs[symmetry] << square_count) | os[symmetry]);
    }
    return least;
}

std::string Grid::text() const {
    std::string letters(square_count, '.');
    for (Square square = 0; square < square_count; ++square) {
        if (!is_free(square)) {
            letters[square] = ((x_ >> square) & 1U) != 0 ? 'X' : 'O';
        }
    }
    return letters;
}

}  // namespace hanoi::learning::tictactoe
