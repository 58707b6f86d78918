#include "cli/calibrate/screen.hpp"

#include <cstdio>
#include <utility>

#include <sys/ioctl.h>
#include <unistd.h>

namespace hanoi::cli::calibrate {
namespace {

void replace_bottom_line(std::string_view text) {
    std::fputs("\r\x1b[K", stdout);
    std::fwrite(text.data(), 1, text.size(), stdout);
    std::fflush(stdout);
}

/// A line that wrapped could not be rewritten.
std::size_t usable_columns() {
    winsize size{};
    const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0;
    return known ? size.ws_col - 1U : 79;
}

std::string wrapped(std::string text, std::size_t columns) {
    for (std::size_t line = 0; text.size() - line > columns;) {
        const std::size_t space = text.rfind(' ', line + columns);
        if (space == std::string::npos || space <= line) {
            break;
        }
        text[space] = '\n';
        line = space + 1;
    }
    return text;
}

}  // namespace

Screen::~Screen() {
    replace_bottom_line("");
}

void Screen::say(std::string_view text) {
    replace_bottom_line(wrapped(std::string{text}, usable_columns()) + '\n');
    bottom_line_.clear();
}

void Screen::show(std::string bottom_line) {
    if (bottom_line != bottom_line_) {
        bottom_line_ = std::move(bottom_line);
        replace_bottom_line(std::string_view{bottom_line_}.substr(0, usable_columns()));
    }
}

}  // namespace hanoi::cli::calibrate
