#include "daemon/game/admission.hpp"

#include <fmt/format.h>

#include "daemon/game/advice.hpp"
#include "planner/rules.hpp"

namespace hanoi::daemon {
namespace {

using protocol::Code;
using protocol::Refusal;

void require_legal(const Situation& situation, const Job& job) {
    planner::Layout board = require_board_ahead(situation);
    for (const planner::Move move : job.moves) {
        if (const auto why = planner::why_illegal(situation.game.puzzle(), board, move)) {
            throw Refusal{Code::illegal_move, *why};
        }
        board = planner::after(board, move);
    }
}

}  // namespace

void require_ready_for(const Situation& situation, JobKind kind) {
    const Supervisor& supervisor = situation.supervisor;
    const State state = situation.state();
    const bool is_play = kind != JobKind::home && kind != JobKind::calibrate;
    if (state <= State::stopped || (state == State::calibrating && is_play)) {
        throw refusal_with_advice(situation, code_of(state));
    }
    if (kind != JobKind::home && !supervisor.homed() && !situation.jobs.homing_ahead()) {
        throw refusal_with_advice(situation, Code::unhomed);
    }
    // Teaching is done with a disk in the tool. A running move will have put its disk down.
    const bool tool_will_be_empty =
        supervisor.holding() == Holding::no || (state == State::moving && situation.game.state().open_move);
    if (!tool_will_be_empty && kind != JobKind::calibrate) {
        throw Refusal{Code::not_ready, "a disk may be in the tool; support it and send 'tool off' first"};
    }
    if (is_play && !situation.rig && !situation.practice) {
        throw Refusal{Code::not_ready, "the arm has no calibration; run 'hanoi calibrate'"};
    }
}

planner::Layout require_board_ahead(const Situation& situation) {
    if (!situation.reported_board()) {
        throw refusal_with_advice(situation, Code::not_ready);
    }
    // A stopped job that cannot be resumed will never make its moves.
    return situation.supervisor.resume_obstacle() ? *situation.game.board() : *situation.jobs.board_ahead();
}

void require_at_rest(const Situation& situation) {
    if (situation.moving()) {
        throw refusal_with_advice(situation, Code::moving);
    }
}

void require_current(const Situation& situation, std::uint64_t rev) {
    const std::uint64_t current = situation.game.state().rev;
    if (rev != current) {
        throw Refusal{Code::stale, fmt::format("the board is at rev {}, not {}; see 'status'", current, rev)};
    }
    if (!situation.jobs.empty()) {
        throw Refusal{Code::stale, "a job is ahead of this request; 'wait' for it and look again"};
    }
}

void require_acceptable(const Situation& situation, const Job& job, const Limits& limits) {
    require_ready_for(situation, job.kind);
    if (situation.jobs.pending().size() >= limits.queued_jobs) {
        throw Refusal{Code::busy,
                      fmt::format("{} jobs are queued, which is limits.queued_jobs; 'wait' for them",
                                  limits.queued_jobs)};
    }
    if (!job.moves.empty()) {
        require_legal(situation, job);
    }
}

}  // namespace hanoi::daemon
