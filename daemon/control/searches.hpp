#pragma once

#include <memory>
#include <vector>

#include "daemon/people/audience.hpp"
#include "daemon/settings.hpp"
#include "daemon/system/workers.hpp"
#include "hardware/async/condition.hpp"
#include "hardware/async/task.hpp"
#include "planner/solve.hpp"

namespace hanoi::daemon {

/// Runs the planner within the limits: a tiny search at once, and any other on a background worker.
class Searches {
public:
    Searches(async::Loop& loop, const Limits& limits, const Audience& audience);
    ~Searches();
    Searches(const Searches&) = delete;
    Searches& operator=(const Searches&) = delete;

    /// Throws protocol::Refusal unless there is a plan. The client hears how a long search is going.
    async::Task<planner::Plan> find(planner::Request request, ClientNumber client);

    void cancel_all(const protocol::Refusal& why);
    void cancel(ClientNumber client);

private:
    struct Search;

    void end(Search& search, const protocol::Refusal& why);

    void report(const Search& search, const planner::Progress& progress) const;

    async::Loop& loop_;
    const Limits& limits_;
    const Audience& audience_;
    async::Condition ended_;
    std::vector<std::shared_ptr<Search>> running_;
    Workers workers_;
};

}  // namespace hanoi::daemon
