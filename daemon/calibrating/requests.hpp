#pragma once

#include <span>
#include <string>

#include "daemon/commands/command.hpp"

namespace hanoi::daemon {

/// `calibrate …`: finds the row of the first word, and runs it.
Reply calibrate(Call& call);

/// The handlers. Each gives only its own fields, and the run's are added to them.
namespace calibrating {

/// The words after the row's own, which are as many as it allows.
using Words = std::span<const std::string>;

// life.cpp
Reply begin(Call& call, Words words);
Reply save(Call& call, Words words);
Reply abort(Call& call, Words words);
Reply rollback(Call& call, Words words);
Reply report(Call& call, Words words);

// motions.cpp
Reply jog(Call& call, Words words);
Reply go_to(Call& call, Words words);
Reply verify(Call& call, Words words);

// drafting.cpp
Reply select(Call& call, Words words);
Reply teach(Call& call, Words words);
Reply forget(Call& call, Words words);
Reply fit(Call& call, Words words);
Reply shift(Call& call, Words words);
Reply trim(Call& call, Words words);

/// The caller's run. Refused while a job is running or suspended, so that nothing queues behind a motion.
CalibrationRun& run_at_rest(const Call& call);
[[nodiscard]] planner::Cell cell_named(const Call& call, const std::string& word);

}  // namespace calibrating
}  // namespace hanoi::daemon
