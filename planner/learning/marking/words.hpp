#pragma once

#include <algorithm>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>

namespace hanoi::learning {

/// The line in lower case, with plain arrows and spaces, and without its comment, quotes or markup.
[[nodiscard]] std::string simplified(std::string_view line);

/// A cursor over a simplified line. A token is a run of letters, a run of digits, or one other character.
/// Copy it to try a reading, and assign the copy back to keep it.
class Words {
public:
    using Choices = std::initializer_list<std::string_view>;

    explicit Words(std::string_view line) : rest_{line} { skip(0); }

    [[nodiscard]] bool at_end() const { return next_.empty(); }
    /// Empty at the end.
    [[nodiscard]] std::string_view peek() const { return next_; }
    [[nodiscard]] bool next_is(Choices choices) const {
        return std::find(choices.begin(), choices.end(), next_) != choices.end();
    }
    [[nodiscard]] std::string_view rest() const { return rest_; }

    std::string_view take_any();
    bool take(Choices choices);
    /// Takes as many as there are, and tells whether there were any.
    bool take_all(Choices choices);
    std::optional<std::size_t> take_number();

private:
    void skip(std::size_t characters);

    std::string_view rest_;
    std::string_view next_;
};

constexpr bool is_digit(char symbol) {
    return symbol >= '0' && symbol <= '9';
}
constexpr bool is_letter(char symbol) {
    return symbol >= 'a' && symbol <= 'z';
}

}  // namespace hanoi::learning
