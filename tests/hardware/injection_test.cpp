#include "hardware/injection.hpp"

#include <stdexcept>

#include <doctest/doctest.h>

namespace hanoi::hardware {

TEST_CASE("a fault's text gives its kind, size and moment") {
    CHECK(parse_injection("restart") == Injection{.kind = InjectionKind::restart});
    CHECK(parse_injection("unplug@now") == Injection{.kind = InjectionKind::unplug, .amount = 1});
    CHECK(parse_injection("alarm@tool") == Injection{.kind = InjectionKind::alarm, .trigger = Trigger::tool});
    const Injection late{InjectionKind::late_reply, 2.5, Trigger::motion, 3, 0.5};
    CHECK(parse_injection("late-reply=2.5@motion:3:50%") == late);
    CHECK(parse_injection(" Late_Reply = 2.5 @ MOTION : 3 : 50%\r\n") == late);
}

TEST_CASE("a fault that cannot be read is refused") {
    for (const char* text : {"",
                             "@",
                             "explode",
                             "restart=1",
                             "unplug=",
                             "unplug=0",
                             "unplug=-1",
                             "unplug=nan",
                             "unplug=1e99",
                             "unplug=1,5",
                             "alarm@",
                             "alarm@move:1",
                             "alarm@motion:0",
                             "alarm@motion:",
                             "alarm@motion:1.5",
                             "alarm@motion:99999999999",
                             "alarm@motion:1:50",
                             "alarm@motion:1:101%",
                             "alarm@motion:1:%",
                             "alarm@tool:1@tool:2"}) {
        CAPTURE(std::string{text});
        CHECK_THROWS_AS((void)parse_injection(text), std::invalid_argument);
    }
    CHECK_THROWS_WITH((void)parse_injection("explode"), doctest::Contains("choose from unplug, silence"));
}

}  // namespace hanoi::hardware
