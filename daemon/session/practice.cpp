#include "daemon/session/practice.hpp"

namespace hanoi::daemon {
namespace {

/// Small, as there may be thousands of these boards.
constexpr std::size_t practice_memory = 64;

}  // namespace

Practice::Practice(const planner::Puzzle& puzzle)
    : situation_{Game{puzzle, first_game(puzzle), practice_memory}, 1} {
    situation_.practice = true;
    situation_.supervisor.connected({.homed = true}, {});
}

JobEvent Practice::advance() {
    Job& job = situation_.jobs.front();
    if (job.made < job.wanted) {
        situation_.game.begin_move(job.moves[job.made++]);
        situation_.game.finish_move(history_entry_for(job, {}));
        return moved_event(situation_);
    }
    const std::optional<Score> score = score_round(situation_.game, job);
    const Job ended = situation_.jobs.end(job.number, std::nullopt);
    return done_event(situation_, ended, score);
}

}  // namespace hanoi::daemon
