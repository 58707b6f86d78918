#include <algorithm>

#include "tests/end_to_end/scenes.hpp"

namespace hanoi::test {
namespace {

TEST_CASE("an unplugged arm is one event and no motion, and is found again when it returns") {
    EmulatedRig rig;
    Client client = rig.start();
    rig.recover(client, "AAA");
    rig.arm("inject unplug=3600@tool:5");
    client.ok("solve");
    client.ok("move C A");
    CHECK(client.ask("wait").code() == "offline");
    const auto events = client.take_events();
    CHECK(std::ranges::count(events, "moved", &Said::name) == 2);
    CHECK(std::ranges::count(events, "failed", &Said::name) == 2);
    CHECK(client.ask("move A B").code() == "offline");
    CHECK(client.ok("status")["candidates"] == "CBA,BBA");

    const long long steps = rig.steps();
    rig.arm("plug");
    CHECK(client.until("state", "unhomed")["board"] == "unknown");
    client.ok("reset");
    CHECK(client.take_events().empty());
    CHECK(rig.steps() == steps);
    rig.recover(client, "CBA");
    CHECK(client.play("solve")["board"] == "CCC");
    CHECK(rig.arm()["board"] == "CCC");
}

TEST_CASE("a restart at rest needs only homing, and one in mid-move is a fault") {
    EmulatedRig rig;
    Client client = rig.start();
    rig.recover(client, "AAA");
    rig.arm("inject restart");
    const Said at_rest = client.until("state", "unhomed");
    CHECK(at_rest["board"] == "AAA");
    CHECK(at_rest["steps"] == "home");
    client.play("home");

    rig.arm("inject restart@motion:4:50%");
    client.ok("solve");
    CHECK(client.ask("wait").code() == "fault");
    const Said in_move = client.ok("status");
    CHECK(in_move["board"] == "unknown");
    CHECK(in_move["steps"] == "tool_off,reset,home,set");
    CHECK_MENTIONS(in_move["reason"], "restart");
}

TEST_CASE("homing first rises straight up from between the pegs") {
    EmulatedRig rig;
    rig.arm("guide 230 -70 -30");
    Client client = rig.start();
    client.play("home");
    const Said arm = rig.arm();
    CHECK(arm["motions"] == "1");
    CHECK(arm["homings"] == "1");
    CHECK(arm["mishaps"] == "0");
}

TEST_CASE("with a sensor, a missed pick is tried once more, and a second miss is a fault") {
    EmulatedRig rig{{.arm_keys = "grip_sensor: {pin: 15}"}};
    Client client = rig.start();
    rig.recover(client, "AAA");
    rig.arm("inject missed-pick");
    const Said retried = client.play("move A C");
    CHECK(retried["evidence"] == "sensed");
    CHECK(rig.arm()["board"] == "CAA");

    rig.arm("arrange BBB");
    const long long switches = rig.arm().number("tool_commands");
    client.ok("move C A");
    CHECK_MENTIONS(client.event("failed")["reason"], "two tries");
    CHECK(rig.arm().number("tool_commands") == switches + 4);
    CHECK(client.ok("status")["board"] == "unknown");
}

TEST_CASE("faults can be staged from the command line, and on_fault hears of each once, with no shell") {
    const ScratchFolder notes;
    const auto script =
        notes.write("alert.sh", "printf '%s|%s|%s\\n' \"$HANOI_STATE\" \"$HANOI_BOARD\" \"$2\" >>\"$1\"\n");
    notes.write("alerts", "");
    Simulated rig{
        fmt::format("on_fault: [/bin/sh, {}, {}, '$(id); *']", script.string(), (notes / "alerts").string()),
        {"--sim-fault", "dropped-disk@motion:4:50%"}};
    rig.client.ok("solve");
    CHECK(rig.client.ask("wait").code() == "fault");
    const std::string first = "fault|unknown|$(id); *\n";
    eventually("on_fault ran", [&] { return read_file(notes / "alerts") == first; });

    rig.client.ok("sim inject alarm");
    rig.client.ok("reset");
    rig.client.ok("set AAA");
    rig.client.ok("sim inject unplug=0.5");
    rig.client.until("state", "unhomed");
    eventually("on_fault ran again",
               [&] { return read_file(notes / "alerts") == first + "offline|AAA|$(id); *\n"; });
}

TEST_CASE("without a sensor, the status says that the board is assumed") {
    Simulated rig{"simulation: {grip_sensor: false}"};
    CHECK(rig.client.play("move A B")["evidence"] == "assumed");
}

}  // namespace
}  // namespace hanoi::test
