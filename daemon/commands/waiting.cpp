#include "daemon/commands/waiting.hpp"

#include <fmt/format.h>

#include "daemon/game/advice.hpp"

namespace hanoi::daemon {

async::Task<> jobs_ended(const Call& call, JobNumber first, JobNumber last) {
    const Situation& situation = call.situation();
    std::optional<protocol::Refusal> first_failure;
    for (JobNumber number = first; number <= last; ++number) {
        while (situation.jobs.is_pending(number)) {
            if (situation.supervisor.latched()) {
                throw refusal_with_advice(situation, protocol::Code::stopped);
            }
            if (call.client.connection == nullptr) {
                throw protocol::Refusal{protocol::Code::cancelled, "the connection closed"};
            }
            co_await call.station.changed.wait();
        }
        if (const JobOutcome* outcome = situation.jobs.outcome(number);
            outcome != nullptr && !first_failure) {
            first_failure = outcome->failure;
        }
    }
    if (first_failure) {
        throw protocol::Refusal{*first_failure};
    }
}

Reply wait_for_jobs(Call& call) {
    const Situation& situation = call.situation();
    const JobQueue& jobs = situation.jobs;
    if (const auto number = call.request.count_option("job")) {
        if (!jobs.is_pending(*number) && jobs.outcome(*number) == nullptr) {
            throw protocol::Refusal{
                protocol::Code::bad_argument,
                fmt::format(
                    "job {} is not among the last {} since the daemon started; see 'status' and 'history'",
                    *number, situation.game.memory())};
        }
        co_await jobs_ended(call, *number, *number);
    } else if (!jobs.empty()) {
        co_await jobs_ended(call, jobs.pending().front().number, jobs.pending().back().number);
    } else if (situation.state() != State::idle) {
        throw refusal_with_advice(situation, code_of(situation.state()));
    }
    co_return status_fields(situation);
}

}  // namespace hanoi::daemon
