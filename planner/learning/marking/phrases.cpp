#include "planner/learning/marking/phrases.hpp"

#include <utility>

#include "planner/puzzle.hpp"

namespace hanoi::learning {
namespace {

/// Whether a comma may stand between a move's two pegs. In a list, it stands between moves.
enum class Commas { join_pegs, part_moves };

bool take_verb(Words& words) {
    return words.take({"move", "moves", "moved", "moving", "take", "transfer", "shift"});
}

std::optional<std::size_t> take_disk(Words& words) {
    Words ahead = words;
    ahead.take({"the"});
    ahead.take({"top"});
    if (ahead.take({"disk", "disc", "ring"})) {
        ahead.take({"number", ":", "="});
        const auto number = ahead.take_number();
        ahead.take({":", ",", "-"});
        take_verb(ahead);
        words = ahead;
        return number;
    }
    const auto number = ahead.take_number();
    if (!number || !ahead.next_is({"from"})) {
        return std::nullopt;
    }
    words = ahead;
    return number;
}

std::optional<char> take_peg(Words& words) {
    words.take({"source", "destination", "target"});
    words.take({"peg", "rod", "tower", "pole", "stack", "post", "pin"});
    const std::string_view name = words.take_any();
    return name.size() == 1 && (is_letter(name[0]) || is_digit(name[0])) ? std::optional{name[0]}
                                                                         : std::nullopt;
}

std::optional<WrittenMove> take_two_letters(Words& words) {
    const auto is_peg = [](char letter) {
        return is_letter(letter) && static_cast<std::size_t>(letter - 'a') < planner::max_pegs;
    };
    const std::string_view word = words.peek();
    if (word.size() != 2 || !is_peg(word[0]) || !is_peg(word[1])) {
        return std::nullopt;
    }
    words.take_any();
    return WrittenMove{.from = word[0], .to = word[1]};
}

std::optional<WrittenMove> take_pegs(Words& words, Commas commas) {
    if (const auto move = take_two_letters(words)) {
        return move;
    }
    const auto from = take_peg(words);
    const bool joined = words.take_all({"-", "=", ">"}) || words.take({"to", "onto"}) ||
                        (commas == Commas::join_pegs && words.take({",", ";"}));
    const auto to = take_peg(words);
    // In `1 3 1 2`, nothing shows where one move ends.
    if (!from || !to || (!joined && !words.next_is({"", ",", ";", ".", ")", "]", "("}))) {
        return std::nullopt;
    }
    return WrittenMove{.from = *from, .to = *to};
}

void take_disk_in_brackets(Words& words, WrittenMove& move) {
    Words ahead = words;
    if (!move.disk && ahead.take({"("})) {
        if (const auto disk = take_disk(ahead); disk && ahead.take({")"})) {
            move.disk = disk;
            words = ahead;
        }
    }
}

std::optional<WrittenMove> take_sentence(Words& words, Commas commas) {
    const bool has_verb = take_verb(words);
    const auto disk = take_disk(words);
    const bool has_from = words.take({"from"});
    auto move = take_pegs(words, commas);
    // "Move 1 to C" names a disk and one peg, not two pegs.
    if (!move || (has_verb && !has_from && is_digit(move->from) && is_letter(move->to))) {
        return std::nullopt;
    }
    move->disk = disk;
    take_disk_in_brackets(words, *move);
    return move;
}

/// Two pegs, perhaps after a number, and then one of `endings`, which is not taken.
std::optional<WrittenMove> take_fields(Words& words, Words::Choices endings) {
    for (const bool numbered : {false, true}) {
        Words ahead = words;
        std::optional<std::size_t> number;
        if (numbered) {
            take_verb(ahead);
            number = ahead.take_number();
            ahead.take({",", ";"});
        }
        auto move = take_sentence(ahead, Commas::join_pegs);
        ahead.take_all({",", ";", "."});
        if (move && numbered == number.has_value() && ahead.next_is(endings)) {
            move->leading_number = number;
            words = ahead;
            return move;
        }
    }
    return std::nullopt;
}

std::optional<WrittenMove> take_tuple(Words& words) {
    take_verb(words);
    const std::string_view closing = words.peek() == "[" ? "]" : ")";
    if (!words.take({"[", "("})) {
        return std::nullopt;
    }
    auto move = take_fields(words, {closing});
    if (move && move->leading_number) {
        move->disk = std::exchange(move->leading_number, std::nullopt);
    }
    words.take_any();
    return move;
}

void skip_number_label(Words& words) {
    Words ahead = words;
    const bool is_step = ahead.take({"step"});
    const bool in_brackets = !ahead.take({"move"}) && ahead.take({"[", "("});
    if (!ahead.take_number()) {
        return;
    }
    const bool is_fraction = ahead.rest().size() > 1 && ahead.rest()[0] == '.' && is_digit(ahead.rest()[1]);
    const bool closed = in_brackets ? ahead.take({"]", ")"}) : ahead.take({".", ":", ")"});
    if (!is_fraction && (closed || is_step)) {
        ahead.take({":", "-"});
        words = ahead;
    }
}

}  // namespace

std::optional<WrittenMove> take_move(Words& words) {
    Words ahead = words;
    auto move = take_tuple(ahead);
    if (!move) {
        ahead = words;
        move = take_sentence(ahead, Commas::part_moves);
    }
    if (move) {
        words = ahead;
    }
    return move;
}

std::optional<WrittenMove> only_move(Words words) {
    if (const auto move = take_fields(words, {""})) {
        return move;
    }
    if (Words ahead = words; words.peek().size() == 2 && ahead.take_number() && ahead.at_end()) {
        return WrittenMove{.from = words.peek()[0], .to = words.peek()[1]};
    }
    const auto move = take_tuple(words);
    return words.at_end() ? move : std::nullopt;
}

void skip_label(Words& words) {
    if (words.rest().starts_with("- ")) {
        words.take_any();
    }
    skip_number_label(words);
    // "Moves: 15" is a total, and no move from 1 to 5.
    Words ahead = words;
    if (ahead.take({"moves", "solution", "answer", "plan"}) && ahead.take({":", "="})) {
        if (Words list = ahead; take_move(list) || list.next_is({"["})) {
            words = ahead;
        }
    }
}

}  // namespace hanoi::learning
