// What the emulated uArm does with a command.

#include <algorithm>

#include <fmt/format.h>

#include "hardware/uarm/emulated_swift.hpp"
#include "hardware/uarm/kinematics.hpp"

namespace hanoi::hardware::uarm {
namespace {

int command_number(const gcode::Block& block) {
    return block.words().empty() ? -1
                                 : static_cast<int>(std::clamp(block.words().front().value, -1.0, 9999.0));
}

std::string level_answer(int level) {
    return fmt::format("ok V{}", level);
}

}  // namespace

std::string EmulatedSwift::run_move(const gcode::Block& block) {
    constexpr double top_feed = 100;
    const double feed = block.value('F').value_or(top_feed);
    if (block.flaw() != gcode::Block::Flaw::none || feed <= 0) {
        return "";
    }
    if (!block.has('G', 0) && !block.has('G', 1)) {
        return "E20";
    }
    last_target_ = block.point(last_target_);
    if (!motors_on_) {
        return "E27";
    }
    if (why_out_of_reach(last_target_)) {
        return "E22";
    }
    if (!locked_ && !controller_.has_variant("no-power")) {
        moves_.push_back({last_target_, std::min(feed, top_feed), block.has('G', 1)});
        if (moves_.size() == 1) {
            run_first_move();
        }
    }
    return "ok";
}

std::string EmulatedSwift::run_m_command(const gcode::Block& block) {
    const int number = command_number(block);
    switch (number) {
        case 17:
            motors_on_ = true;
            machine_.adopt_true_pose();
            return "ok";
        case 2019: motors_on_ = false; return "ok";
        case 2222: return level_answer(why_out_of_reach(block.point({})) ? 0 : 1);
        case 2231:
        case 2232: break;
        default: return "E20";
    }
    if (!block.has('V', 0) && !block.has('V', 1)) {
        return "E21";
    }
    const bool pump = number == 2231;
    (pump ? pump_on_ : jaws_closed_) = block.has('V', 1);
    if (pump == (controller_.arm.tool == ToolKind::suction)) {
        machine_.set_tool(block.has('V', 1));
    }
    return "ok";
}

std::string EmulatedSwift::answer_query(const gcode::Block& block) const {
    const Point tool = machine_.true_pose();
    switch (command_number(block)) {
        case 2201: return "ok SwiftPro";
        case 2202: return "ok V3.3.1";
        case 2203: return controller_.has_variant("version-3") ? "ok V3.2.0" : "ok V4.10.0";
        case 2204: return "ok V4.0.5";
        case 2200: {
            const Joints joints = joints_at(tool).value_or(Joints{});
            return fmt::format("ok B{:.4f} L{:.4f} R{:.4f}", joints.base + 90, joints.left, joints.right);
        }
        case 2220: return fmt::format("ok X{:.4f} Y{:.4f} Z{:.4f}", tool.x, tool.y, tool.z);
        case 2231:
            return level_answer(
                tool_level(pump_on_ && !controller_.has_variant("dead-sensor"), ToolKind::suction));
        case 2232: return level_answer(tool_level(jaws_closed_, ToolKind::gripper));
        case 2234: return level_answer(controller_.has_variant("no-power") ? 0 : 1);
        case 2400: return level_answer(controller_.has_variant("laser-mode") ? 1 : 0);
        default: return "ok";
    }
}

int EmulatedSwift::tool_level(bool switched_on, ToolKind kind) const {
    if (!switched_on) {
        return 0;
    }
    return machine_.holding() && controller_.arm.tool == kind ? 2 : 1;
}

std::string EmulatedSwift::debug_text() const {
    if (!pump_on_) {
        return "";
    }
    const int live_current = machine_.holding() ? 45 : 90;
    return fmt::format("value:{0}      value2:{0}",
                       controller_.has_variant("dead-sensor") ? 0 : live_current);
}

}  // namespace hanoi::hardware::uarm
