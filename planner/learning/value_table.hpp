#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <unordered_map>

namespace hanoi::learning {

/// What a tabular learner knows: an estimate for each situation that it has met.
class ValueTable {
public:
    using Key = std::uint32_t;

    ValueTable() = default;
    explicit ValueTable(float initial) : initial_{initial} {}

    /// The estimate for whatever has not been met.
    [[nodiscard]] float initial() const { return initial_; }
    [[nodiscard]] float operator[](Key key) const {
        const auto found = values_.find(key);
        return found == values_.end() ? initial_ : found->second;
    }
    [[nodiscard]] bool contains(Key key) const { return values_.contains(key); }
    [[nodiscard]] std::size_t size() const { return values_.size(); }
    [[nodiscard]] std::map<Key, float> sorted() const { return {values_.begin(), values_.end()}; }

    /// The temporal-difference step: moves the estimate the fraction `rate` of the way to `target`.
    void learn(Key key, double target, double rate);
    void set(Key key, float value) { values_[key] = value; }

    bool operator==(const ValueTable&) const = default;

private:
    float initial_ = 0;
    // Single precision comes back from any JSON reader exactly as it was saved.
    std::unordered_map<Key, float> values_;
};

}  // namespace hanoi::learning
