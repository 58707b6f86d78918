#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "cli/calibrate/guide.hpp"
#include "cli/calibrate/keys.hpp"

namespace hanoi::cli::calibrate {

struct Guide::Binding {
    std::string_view key;
    /// For the list of keys. Empty where the row before speaks for this one too.
    std::string_view help;
    void (*act)(Guide&);
};

std::span<const Guide::Binding> Guide::bindings() {
    using Text = const std::string&;
    static constexpr auto table = std::to_array<Binding>({
        {key::up, "arrows  jog x (up, down) and y", [](Guide& guide) { guide.jog('x', 1); }},
        {key::down, "", [](Guide& guide) { guide.jog('x', -1); }},
        {key::left, "", [](Guide& guide) { guide.jog('y', 1); }},
        {key::right, "", [](Guide& guide) { guide.jog('y', -1); }},
        {"u", "u d     jog z (or Page Up, Page Down)", [](Guide& guide) { guide.jog('z', 1); }},
        {"d", "", [](Guide& guide) { guide.jog('z', -1); }},
        {key::page_up, "", [](Guide& guide) { guide.jog('z', 1); }},
        {key::page_down, "", [](Guide& guide) { guide.jog('z', -1); }},
        {"1", "1 2 3   steps of 10, 1 and 0.1 mm", [](Guide& guide) { guide.step_mm_ = 10; }},
        {"2", "", [](Guide& guide) { guide.step_mm_ = 1; }},
        {"3", "", [](Guide& guide) { guide.step_mm_ = 0.1; }},
        {" ", "Space   STOP the arm", [](Guide& guide) { guide.run_.ask("stop"); }},
        {"a", "a       go above the cell", [](Guide& guide) { guide.move("calibrate goto " + guide.cell_); }},
        {"g", "g       go to typed coordinates",
         [](Guide& guide) {
             guide.prompt("Go to x y z", [&guide](Text to) { guide.move("calibrate goto " + to); });
         }},
        {key::enter, "Enter   teach the cell here", [](Guide& guide) { guide.teach(""); }},
        {"e", "e       teach it typed coordinates",
         [](Guide& guide) {
             guide.prompt(guide.cell_ + " is at x y z", [&guide](Text at) { guide.teach(at); });
         }},
        {"c", "c       choose another cell",
         [](Guide& guide) { guide.prompt("Cell", [&guide](Text cell) { guide.choose(cell); }); }},
        {"t", "t       switch the tool on or off", [](Guide& guide) { guide.switch_tool(); }},
        {"f", "f b     fit; shift a bumped board", [](Guide& guide) { guide.make_draft("fit"); }},
        {"b", "", [](Guide& guide) { guide.make_draft("shift"); }},
        {"m", "m       trim a cell",
         [](Guide& guide) {
             guide.prompt("Trim cell dx dy dz", [&guide](Text trim) { guide.make_draft("trim " + trim); });
         }},
        {"v", "v       verify", [](Guide& guide) { guide.verify(); }},
        {"s", "s       save and finish", [](Guide& guide) { guide.save(); }},
        {"r", "r h     reset after trouble; home", [](Guide& guide) { guide.reset(); }},
        {"h", "", [](Guide& guide) { guide.home(); }},
        {"q", "q ?     quit unsaved; list the keys", [](Guide& guide) { guide.quit(); }},
        {"?", "", [](Guide& guide) { guide.show_keys(); }},
    });
    return table;
}

void Guide::show_keys() {
    std::string left;
    for (const Binding& binding : bindings()) {
        if (left.empty()) {
            left = binding.help;
        } else if (!binding.help.empty()) {
            screen_.say(fmt::format("  {:<37}{}", std::exchange(left, ""), binding.help));
        }
    }
    if (!left.empty()) {
        screen_.say("  " + left);
    }
}

void Guide::press(std::span<const std::string> keys) {
    may_move_ = true;
    for (const std::string& key : keys) {
        if (outcome_ == Outcome::under_way) {
            press_one(key);
        }
    }
}

void Guide::press_one(const std::string& key) {
    if (key == key::interrupt) {
        abandon();
    } else if (prompt_) {
        type(key);
    } else if (const auto bound = std::ranges::find(bindings(), key, &Binding::key);
               bound != bindings().end()) {
        bound->act(*this);
    }
}

void Guide::type(const std::string& key) {
    // While the arm moves the space bar stops it, even at a prompt.
    if (key == " " && run_.moving()) {
        run_.ask("stop");
    }
    if (const auto answer = key.size() == 1 ? editor_.press(key.front()) : std::nullopt) {
        const Prompt answered = *std::exchange(prompt_, std::nullopt);
        if (answer->find_first_not_of(' ') != std::string::npos) {
            screen_.say(answered.question + ": " + *answer);
            answered.then(*answer);
        }
    }
}

void Guide::prompt(std::string question, std::function<void(const std::string&)> then) {
    prompt_ = Prompt{std::move(question), std::move(then)};
}

}  // namespace hanoi::cli::calibrate
