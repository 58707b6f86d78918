// The requests of a calibration run that move the arm. Each is a job, and none may queue.
#include <memory>
#include <utility>

#include "calibration/paths/guidance.hpp"
#include "calibration/paths/tour.hpp"
#include "daemon/calibrating/requests.hpp"
#include "daemon/calibrating/wording.hpp"
#include "daemon/commands/planning.hpp"
#include "daemon/game/admission.hpp"
#include "daemon/protocol/text.hpp"

namespace hanoi::daemon::calibrating {
namespace {

using calibration::Guidance;
using hardware::Point;

constexpr double slow_fraction = 0.2;
constexpr double picking_fraction = 0.5;

/// The steps from where the tool is. It throws if there is no safe way.
using Way = std::function<calibration::Steps(Point tool)>;

/// Leave to move the arm, which lapses if a stop comes while the request is being prepared.
class Departure {
public:
    explicit Departure(Call& call) : call_{call}, stops_{call.station.recovery.stops()} {
        run_at_rest(call);
        require_may_start(call, JobKind::calibrate);
    }

    [[nodiscard]] CalibrationRun& run() const {
        if (call_.station.recovery.stops() != stops_) {
            throw overtaken_by_stop();
        }
        return run_at_rest(call_);
    }

    [[nodiscard]] protocol::Fields start(Job job, Verified proves) const {
        CalibrationRun& ours = run();
        const JobNumber number = call_.situation().jobs.next_number();
        job.kind = JobKind::calibrate;
        const std::size_t length = job.moves.size();
        protocol::Fields fields = start_job(call_, std::move(job));
        ours.motion = {number, proves};
        return fields.add("length", length);
    }

    /// The job works the way out again, from wherever it starts or is resumed.
    [[nodiscard]] protocol::Fields follow(const Way& way, Verified proves = Verified::no) const {
        const Route route = [way](Point tool) { return calibration::targets_of(way(tool)); };
        return start({.route = route, .speed_fraction = slow_fraction}, proves);
    }

private:
    Call& call_;
    std::uint64_t stops_;
};

Point step_from(Words words) {
    const std::string axis = protocol::lower_case(words[0]);
    const double length = parse_millimetres(words[1]);
    if (axis != "x" && axis != "y" && axis != "z") {
        throw protocol::Refusal{protocol::Code::bad_argument,
                                "the axis is x, y or z, as in 'calibrate jog z -1'"};
    }
    return {axis == "x" ? length : 0, axis == "y" ? length : 0, axis == "z" ? length : 0};
}

enum class Disks { untouched, may_be_moved };

/// Refuses a way that is not safe before it becomes a job.
Reply travel(Call& call, Departure departure, Way way, Disks disks, Verified proves) {
    const Point tool = co_await call.station.arm.measure();
    way(tool);
    if (disks == Disks::may_be_moved) {
        co_await call.station.calibrator.doubt_board();
    }
    co_return departure.follow(way, proves);
}

Reply pick_and_place(Call& call, Departure departure) {
    const auto rig = std::make_shared<const calibration::Rig>(departure.run().teaching.draft());
    const planner::Layout start = require_board_ahead(call.situation());
    const std::uint64_t rev = call.situation().game.state().rev;
    const auto tour = std::make_shared<std::vector<planner::Move>>();
    const auto search = [rig, start, tour] {
        *tour = calibration::tour_of_cells(rig->setup().puzzle, start);
    };
    co_await call.station.calibrator.off_loop(search);

    require_current(call.situation(), rev);
    co_return departure.start({.moves = *tour, .rig = rig, .speed_fraction = picking_fraction},
                              Verified::pick);
}

}  // namespace

Reply jog(Call& call, Words words) {
    const Point step = step_from(words);
    const Departure departure{call};
    const Point tool = co_await call.station.arm.measure();
    // Fixed now, so that a jog which is stopped and resumed does not go a whole step further.
    calibration::Steps steps = Guidance{departure.run().teaching}.jog(tool, step);
    co_await call.station.calibrator.doubt_board();
    const Way way = [steps](Point) { return calibration::Steps{steps}; };
    co_return departure.follow(way).add("step_mm", distance(tool, steps.back().target), 2);
}

Reply go_to(Call& call, Words words) {
    const Departure departure{call};
    const Guidance guidance{departure.run().teaching};
    if (words.size() == 1) {
        const Way way = [guidance, cell = cell_named(call, words[0])](Point tool) {
            return guidance.way_above(tool, cell);
        };
        return travel(call, departure, way, Disks::untouched, Verified::no);
    }
    const Way way = [guidance, target = parse_point(words)](Point tool) {
        return guidance.way_to(tool, target);
    };
    return travel(call, departure, way, Disks::may_be_moved, Verified::no);
}

Reply verify(Call& call, Words words) {
    const Departure departure{call};
    const bool ready_to_pick = departure.run().verified != Verified::no && call.situation().reported_board();
    const std::string usual = ready_to_pick ? "pick" : "hover";
    const std::string pass = words.empty() ? usual : protocol::lower_case(words[0]);
    if (pass == "pick") {
        return pick_and_place(call, departure);
    }
    if (pass != "hover") {
        throw protocol::Refusal{protocol::Code::bad_argument, "the pass is 'hover' or 'pick'"};
    }
    const Way way = [guidance = Guidance{departure.run().teaching}](Point tool) {
        return guidance.hover_pass(tool);
    };
    return travel(call, departure, way, Disks::untouched, Verified::hover);
}

}  // namespace hanoi::daemon::calibrating
