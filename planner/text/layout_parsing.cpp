#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "planner/notation.hpp"
#include "planner/rules.hpp"
#include "planner/text/scanner.hpp"

namespace hanoi::planner {
namespace {

/// Disk numbers as they were written, a list for each peg.
using DiskLists = std::vector<std::vector<std::size_t>>;

[[noreturn]] void refuse_as_layout(std::string_view text) {
    throw BadNotation{fmt::format(
        "{} is not a layout; give a peg letter for each disk, smallest first, as in CAA, or a list for each "
        "peg, top disk first, as in [[2, 3], [], [1]]",
        quote(text))};
}

void check_disk_count(std::size_t disks) {
    if (disks < 1 || disks > max_disks) {
        throw IllegalLayout{fmt::format("the layout has {} disks; give 1 to {}", disks, max_disks)};
    }
}

Layout read_letters(std::string_view text) {
    Scanner scanner{text};
    std::vector<Peg> pegs;
    do {
        const auto peg = scanner.take_peg();
        if (!peg || index_of(*peg) >= max_pegs) {
            refuse_as_layout(text);
        }
        pegs.push_back(*peg);
    } while (!scanner.at_end());
    check_disk_count(pegs.size());
    return Layout{pegs};
}

/// Reads `[item, item]`. Nothing here recurses, so no text can nest deeper than the two calls below.
bool take_list(Scanner& scanner, const std::function<bool()>& take_item) {
    if (!scanner.take("[")) {
        return false;
    }
    while (!scanner.take("]")) {
        if (!take_item()) {
            return false;
        }
        scanner.take(",");
    }
    return true;
}

DiskLists read_lists(std::string_view text) {
    Scanner scanner{text};
    DiskLists lists;
    const auto take_disk = [&] {
        const auto number = scanner.take_number();
        lists.back().push_back(number.value_or(0));
        return number.has_value();
    };
    const auto take_stack = [&] {
        lists.emplace_back();
        return take_list(scanner, take_disk);
    };
    if (!take_list(scanner, take_stack) || !scanner.at_end()) {
        refuse_as_layout(text);
    }
    return lists;
}

Layout place_listed_disks(const DiskLists& lists) {
    if (lists.size() < min_pegs || lists.size() > max_pegs) {
        throw IllegalLayout{fmt::format("the layout lists {}; give a list for each of {} to {} pegs",
                                        count_of(lists.size(), "peg"), min_pegs, max_pegs)};
    }
    std::size_t disks = 0;
    for (const auto& list : lists) {
        disks += list.size();
    }
    check_disk_count(disks);

    constexpr Peg unplaced = peg_at(max_pegs);
    std::vector<Peg> pegs(disks, unplaced);
    for (std::size_t peg = 0; peg < lists.size(); ++peg) {
        for (const std::size_t number : lists[peg]) {
            const bool exists = number >= 1 && number <= disks;
            if (!exists || pegs[number - 1] != unplaced) {
                throw IllegalLayout{fmt::format("disk {} is {}; list each of the disks 1 to {} once", number,
                                                exists ? "listed twice" : "out of range", disks)};
            }
            pegs[number - 1] = peg_at(peg);
        }
    }
    return Layout{pegs};
}

void check_top_first(const DiskLists& lists, const Layout& layout) {
    const bool legal_bottom_first = std::ranges::all_of(
        lists, [](const auto& list) { return std::is_sorted(list.rbegin(), list.rend()); });
    for (std::size_t peg = 0; peg < lists.size(); ++peg) {
        const auto above = std::ranges::adjacent_find(lists[peg], std::greater{});
        if (above != lists[peg].end()) {
            throw IllegalLayout{fmt::format(
                "disk {} is above the smaller disk {} on peg {}; lists go top disk first{}", above[0],
                above[1], letter_of(peg_at(peg)),
                legal_bottom_first ? ". If you wrote them bottom first, type " + to_string(layout) : "")};
        }
    }
}

}  // namespace

WrittenLayout parse_unsized_layout(std::string_view text) {
    if (!Scanner{text}.take("[")) {
        return {read_letters(text), std::nullopt};
    }
    const DiskLists lists = read_lists(text);
    const Layout layout = place_listed_disks(lists);
    check_top_first(lists, layout);
    return {layout, lists.size()};
}

Layout parse_layout(std::string_view text, const Puzzle& puzzle) {
    const auto [layout, pegs] = parse_unsized_layout(text);
    if (pegs && *pegs != puzzle.pegs) {
        throw IllegalLayout{fmt::format(
            "the layout lists {} pegs but the board has {}; give a list for each peg", *pegs, puzzle.pegs)};
    }
    check_fits(puzzle, layout);
    return layout;
}

Layout parse_goal(std::string_view text, const Puzzle& puzzle) {
    Scanner scanner{text};
    if (scanner.at_end()) {
        return Layout::tower(puzzle.disks, puzzle.last_peg());
    }
    if (scanner.take_peg() && scanner.at_end()) {
        return Layout::tower(puzzle.disks, parse_peg(text, puzzle.pegs));
    }
    return parse_layout(text, puzzle);
}

}  // namespace hanoi::planner
