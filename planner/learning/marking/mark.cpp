#include "planner/learning/marking/mark.hpp"

#include <algorithm>
#include <chrono>

#include <fmt/format.h>

#include "planner/notation.hpp"
#include "planner/rules.hpp"

namespace hanoi::learning {
namespace {

std::optional<std::string> fault_in(const ListedMove& listed, const planner::Puzzle& puzzle,
                                    const planner::Layout& layout) {
    const planner::Peg from = listed.move.from;
    if (listed.disk && from <= puzzle.last_peg()) {
        if (const auto top = layout.top(from); top && number_of(*top) != *listed.disk) {
            return fmt::format("it names disk {}, but the top disk on {} is disk {}", *listed.disk,
                               letter_of(from), number_of(*top));
        }
    }
    return planner::why_illegal(puzzle, layout, listed.move);
}

class Marker {
public:
    Marker(const planner::Request& task, std::span<const ListedMove> moves) : task_{task}, moves_{moves} {}

    [[nodiscard]] Mark mark() const {
        Mark result = play();
        result.shortest = distance_after(0);
        result.remaining =
            result.reached_goal ? Distance{.moves = 0, .proved = true} : distance_after(result.legal_moves);
        if (result.shortest.moves) {
            find_lost_ground(result);
        } else {
            result.ground_known = result.shortest.proved;
        }
        return result;
    }

private:
    using Clock = std::chrono::steady_clock;

    [[nodiscard]] Mark play() const {
        Mark result{.end = task_.start};
        for (const ListedMove& listed : moves_) {
            result.illegal = fault_in(listed, task_.puzzle, result.end);
            if (result.illegal) {
                break;
            }
            result.end = planner::after(result.end, listed.move);
            ++result.legal_moves;
        }
        result.reached_goal = result.end == task_.goal;
        return result;
    }

    [[nodiscard]] Distance distance_after(std::size_t moves) const {
        planner::Request request = task_;
        for (const ListedMove& listed : moves_.first(moves)) {
            request.start = planner::after(request.start, listed.move);
        }
        request.budget.time =
            std::max(planner::Seconds{0.001}, task_.budget.time - planner::Seconds{Clock::now() - began_});
        return measure(request);
    }

    /// Ground once lost is never made up, so bisection finds the move with a few searches.
    void find_lost_ground(Mark& result) const {
        const auto on_course = [&](std::size_t made, const Distance& left) {
            return left.moves && made <= *result.shortest.moves &&
                   *left.moves <= *result.shortest.moves - made;
        };
        const auto unknown = [](const Distance& distance) { return !distance.moves && !distance.proved; };
        if (on_course(result.legal_moves, result.remaining)) {
            return;
        }
        LostGround lost{0, result.shortest, result.remaining};
        for (std::size_t off_course = result.legal_moves;
             !unknown(lost.after) && off_course - lost.index > 1;) {
            const std::size_t middle = lost.index + (off_course - lost.index) / 2;
            const Distance left = distance_after(middle);
            const bool still_on_course = on_course(middle, left);
            (still_on_course ? lost.index : off_course) = middle;
            (still_on_course ? lost.before : lost.after) = left;
        }
        result.ground_known = !unknown(lost.after);
        if (result.ground_known) {
            result.lost_ground = lost;
        }
    }

    const planner::Request& task_;
    std::span<const ListedMove> moves_;
    Clock::time_point began_ = Clock::now();
};

}  // namespace

Mark mark(const planner::Request& task, std::span<const ListedMove> moves) {
    return Marker{task, moves}.mark();
}

std::size_t disks_needed(std::span<const ListedMove> moves) {
    std::ptrdiff_t away = 0;
    std::size_t needed = 0;
    for (const ListedMove& listed : moves) {
        away += static_cast<int>(listed.move.from == planner::peg_at(0)) -
                static_cast<int>(listed.move.to == planner::peg_at(0));
        needed = std::max(needed, static_cast<std::size_t>(std::max<std::ptrdiff_t>(away, 0)));
    }
    return needed;
}

}  // namespace hanoi::learning
