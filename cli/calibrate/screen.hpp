#pragma once

#include <string>
#include <string_view>

namespace hanoi::cli::calibrate {

/// Lines that scroll, above one that is rewritten in place.
class Screen {
public:
    Screen() = default;
    ~Screen();
    Screen(const Screen&) = delete;
    Screen& operator=(const Screen&) = delete;

    void say(std::string_view text);
    void show(std::string bottom_line);

private:
    std::string bottom_line_;
};

}  // namespace hanoi::cli::calibrate
