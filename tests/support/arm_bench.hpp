#pragma once

#include <cstddef>
#include <exception>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "hardware/drivers.hpp"
#include "hardware/emulator/emulator.hpp"
#include "hardware/world/spots.hpp"
#include "tests/support/line_stream.hpp"
#include "tests/support/paths.hpp"

namespace hanoi::test {

/// The example rig, a cup beside the posts of a stacked 3x3 board, on an arm that never waits.
inline hardware::EmulatorSettings example_rig(hardware::ArmSettings arm) {
    arm.grip_offset_mm = {arm.tool == hardware::ToolKind::suction ? -14.0 : 0.0, 0, 0};
    const hardware::Point centre = hardware::find_driver(arm.driver).table_centre(arm);
    const hardware::TableSettings table{
        .spots = hardware::lay_out({.centre = centre, .pegs = 3, .peg_pitch_mm = 70}),
        .post_height_mm = 40,
        .post_diameter_mm = 6,
        .disk_height_mm = 8,
        .disk_diameters_mm = {44, 54, 64}};
    return {.arm = std::move(arm), .simulation = {.speed = 0, .table = table}};
}

/// A driver and its emulator on one loop, joined by a pseudo-terminal; or the simulated arm alone.
class ArmBench : public hardware::ArmListener {
public:
    explicit ArmBench(hardware::EmulatorSettings rig_settings) : rig{std::move(rig_settings)} {
        rig.link = rig.arm.port = folder / "arm";
        const hardware::Driver& driver = hardware::find_driver(rig.arm.driver);
        if (!driver.simulated()) {
            emulator.emplace(loop, rig);
        }
        arm = driver.make_arm(loop, rig.arm, rig.simulation, *this);
    }

    [[nodiscard]] hardware::Simulation& truth() {
        return emulator ? emulator->machine() : *arm->simulation();
    }

    /// Runs the loop until the condition holds.
    template <typename Condition>
    void run_until(Condition condition) {
        const async::Instant deadline = async::Loop::now() + patience;
        while (!condition()) {
            if (async::Loop::now() > deadline) {
                throw std::runtime_error{"the bench ran out of patience"};
            }
            const async::Pending pause = loop.after(std::chrono::microseconds{200}, [this] { loop.stop(); });
            loop.run();
        }
    }

    /// Runs the loop until the task ends, and gives its value or throws its exception.
    template <typename Value>
    Value run(async::Task<Value> task) {
        async::Task<> ended = until_ended(task);
        ended.start();
        run_until([&] { return !ended.running(); });
        return task.await_resume();
    }

    /// The fault that the task ends in, if any.
    template <typename Value>
    std::optional<hardware::ArmFault> fault_of(async::Task<Value> task) {
        try {
            run(std::move(task));
        } catch (const hardware::ArmFault& fault) {
            return fault;
        }
        return std::nullopt;
    }

    async::Task<> connect_and_home() {
        co_await arm->connect();
        co_await arm->home();
    }

    /// Where the tool holds a disk that has `height` disks under it.
    [[nodiscard]] hardware::Point cell(std::size_t spot, int height) const {
        const hardware::TableSettings& table = rig.simulation.table;
        return table.spots[spot] + rig.arm.grip_offset_mm +
               hardware::Point{.z = table.disk_height_mm * (height + 1)};
    }
    [[nodiscard]] hardware::Point above(hardware::Point point) const {
        return at_height(point, rig.simulation.table.spots[0].z + 55);
    }

    /// Motions 1 to 3 and the first tool command of a transfer.
    async::Task<> pick(hardware::Point from) {
        co_await arm->move_to({.target = above(from)});
        co_await arm->move_to({.target = from});
        co_await arm->set_tool(hardware::ToolAction::grip);
        co_await arm->move_to({.target = above(from), .carrying = true});
    }
    /// Motions 4 to 6 and the second.
    async::Task<> place(hardware::Point to) {
        co_await arm->move_to({.target = above(to), .carrying = true});
        co_await arm->move_to({.target = to, .carrying = true});
        co_await arm->set_tool(hardware::ToolAction::release);
        co_await arm->move_to({.target = above(to)});
    }
    async::Task<> carry(hardware::Point from, hardware::Point to) {
        co_await pick(from);
        co_await place(to);
    }

    void pose_changed(hardware::Point pose) override { poses.push_back(pose); }
    void trouble_noticed() override { ++troubles; }
    void guided_to(hardware::Point pose) override { guided.push_back(pose); }

    ScratchFolder folder;
    async::Loop loop;
    hardware::EmulatorSettings rig;
    std::optional<hardware::Emulator> emulator;
    std::unique_ptr<hardware::Arm> arm;
    std::vector<hardware::Point> poses;
    std::vector<hardware::Point> guided;
    int troubles = 0;

private:
    /// Awaits the task, and leaves its outcome in it.
    template <typename Value>
    static async::Task<> until_ended(async::Task<Value>& task) {
        struct Ending : std::suspend_always {
            async::Task<Value>* awaited;
            bool await_suspend(std::coroutine_handle<> waiting) { return awaited->await_suspend(waiting); }
        };
        co_await Ending{{}, &task};
    }
};

}  // namespace hanoi::test
