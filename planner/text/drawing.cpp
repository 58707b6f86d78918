#include <algorithm>

#include <fmt/format.h>

#include "planner/notation.hpp"
#include "planner/rules.hpp"

namespace hanoi::planner {
namespace {

/// Past this many disks, drawing each as wide as its size would overflow a terminal.
constexpr std::size_t most_disks_to_scale = 9;

std::string disk_picture(Disk disk, std::size_t disks) {
    const std::string wing(disks <= most_disks_to_scale ? number_of(disk) : 1, '=');
    return fmt::format("{0}{1}{0}", wing, number_of(disk));
}

std::string cell_picture(const Puzzle& puzzle, const Layout& layout, Cell cell) {
    if (cell.level < layout.height(cell.peg)) {
        return disk_picture(layout.stack(cell.peg)[cell.level], puzzle.disks);
    }
    return std::ranges::find(puzzle.blocked, cell) == puzzle.blocked.end() ? "|" : "x";
}

template <typename PictureOfPeg>
std::string picture_row(const Puzzle& puzzle, char fill, PictureOfPeg picture_of) {
    const std::size_t width = disk_picture(disk_at(puzzle.disks - 1), puzzle.disks).size();
    std::string row;
    for (std::size_t peg = 0; peg < puzzle.pegs; ++peg) {
        const std::string picture = picture_of(peg_at(peg));
        const std::size_t spare = width - picture.size();
        row.append(spare / 2, fill).append(picture).append(spare - spare / 2, fill).push_back(' ');
    }
    return row.erase(row.find_last_not_of(' ') + 1);
}

}  // namespace

std::vector<std::string> draw(const Puzzle& puzzle, const Layout& layout) {
    check_fits(puzzle, layout);
    std::vector<std::string> lines;
    for (std::size_t level = puzzle.disks; level-- > 0;) {
        lines.push_back(
            picture_row(puzzle, ' ', [&](Peg peg) { return cell_picture(puzzle, layout, {peg, level}); }));
    }
    lines.push_back(picture_row(puzzle, '-', [](Peg peg) { return to_string(peg); }));
    return lines;
}

}  // namespace hanoi::planner
