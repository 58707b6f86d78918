// How a calibration run begins and ends, and what is asked outside one.
#include <memory>
#include <optional>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "config/calibration_store.hpp"
#include "daemon/calibrating/requests.hpp"
#include "daemon/calibrating/wording.hpp"
#include "daemon/commands/planning.hpp"
#include "daemon/game/advice.hpp"

namespace hanoi::daemon::calibrating {
namespace {

void require_no_run_or_job(const Call& call) {
    call.station.calibrator.require_not_working();
    if (call.station.calibrator.run() != nullptr) {
        throw protocol::Refusal{
            protocol::Code::calibrating,
            "a calibration run is under way; end it with 'calibrate save' or 'calibrate abort'"};
    }
    if (!call.situation().jobs.empty()) {
        throw refusal_with_advice(call.situation(), code_of(call.situation().state()));
    }
}

std::optional<calibration::Rig> rig_in_force(const Call& call) {
    const auto& rig = call.situation().rig;
    return rig ? std::optional{*rig} : std::nullopt;
}

}  // namespace

Reply begin(Call& call, Words /*words*/) {
    Station& station = call.station;
    require_may_start(call, JobKind::calibrate);
    require_no_run_or_job(call);
    station.calibrator.begin(call.client, {station.setup, station.config.fit, rig_in_force(call)});
    co_await station.calibrator.doubt_board();
    co_return protocol::Fields{};
}

Reply save(Call& call, Words /*words*/) {
    Station& station = call.station;
    const calibration::Teaching& teaching = run_at_rest(call).teaching;
    if (teaching.origin() == calibration::Draft::saved) {
        throw protocol::Refusal{
            protocol::Code::not_ready,
            "nothing has changed; teach cells and fit, or end the run with 'calibrate abort'"};
    }
    const calibration::Rig rig = teaching.draft();
    const std::string file = station.config.calibration_file.string();
    const auto write = [config = station.config, rig] {
        config::save_calibration(config, rig.calibration());
    };
    co_await station.calibrator.off_loop(write);

    station.use_rig(rig);
    station.calibrator.end("saved to " + file);
    call.say(fmt::format("Saved to {}, and in force.", file));
    co_return protocol::Fields{}.add("file", file);
}

Reply abort(Call& call, Words /*words*/) {
    Calibrator& calibrator = call.station.calibrator;
    if (calibrator.run() != nullptr) {
        calibrator.require_not_working();
        calibrator.end("aborted by " + call.client.player.name);
    }
    co_return protocol::Fields{};
}

Reply rollback(Call& call, Words /*words*/) {
    require_no_run_or_job(call);
    const auto earlier = std::make_shared<std::optional<calibration::Rig>>();
    const auto restore = [config = call.station.config, earlier] {
        try {
            *earlier = config::roll_back_calibration(config);
        } catch (const std::invalid_argument& none_usable) {
            throw protocol::Refusal{protocol::Code::not_ready, none_usable.what()};
        }
    };
    co_await call.station.calibrator.off_loop(restore);
    spdlog::info("{} rolled the calibration back", call.client.player.name);
    call.station.use_rig(*earlier);
    co_return protocol::Fields{}.add("file", call.station.config.calibration_file.string());
}

Reply report(Call& call, Words /*words*/) {
    const CalibrationRun* run = call.station.calibrator.run();
    const bool is_owner = run != nullptr && run->owner == call.client.number;
    const auto rig = is_owner ? std::optional{run->teaching.draft()} : rig_in_force(call);
    if (!rig) {
        throw protocol::Refusal{protocol::Code::not_ready,
                                "the arm has no calibration; run 'hanoi calibrate'"};
    }
    const auto fields = std::make_shared<protocol::Fields>();
    const auto survey = [rig, fields] { *fields = report_fields(*rig); };
    co_await call.station.calibrator.off_loop(survey);
    co_return *fields;
}

}  // namespace hanoi::daemon::calibrating
