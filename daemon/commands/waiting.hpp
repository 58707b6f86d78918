#pragma once

#include "daemon/commands/command.hpp"

namespace hanoi::daemon {

/// `wait [job=N]`.
Reply wait_for_jobs(Call& call);

/// Ends once the jobs from `first` to `last` have, and throws the first failure among them as a
/// protocol::Refusal. A stop, or the caller's connection closing, ends the wait in the same way.
async::Task<> jobs_ended(const Call& call, JobNumber first, JobNumber last);

}  // namespace hanoi::daemon
