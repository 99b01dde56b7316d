// An ordered map from addresses to values. Neighbours share a sorted array, as in a B-tree's leaf,
// and a search starts at the leaf that changed last, as programs allocate and free in order.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <vector>

namespace chip::core {

template <class Value>
class AddressMap {
 public:
  // The value of the highest address that is not above this one, or null.
  const Value* atOrBelow(uintptr_t address) const {
    const uintptr_t number = address / kLeafBytes;
    if (const Value* value = isLatest(number) ? atOrBelow(*latest_, address) : nullptr)
      return value;
    for (auto leaf = leaves_.upper_bound(number); leaf != leaves_.begin();) {
      if (const Value* value = atOrBelow((--leaf)->second, address)) return value;
    }
    return nullptr;
  }

  // The address must be new.
  void add(uintptr_t address, Value value) {
    Leaf& entries = leafToChange(address);
    entries.emplace(std::ranges::upper_bound(entries, address, {}, &Entry::first), address,
                    std::move(value));
  }

  // The address must be there.
  Value take(uintptr_t address) {
    Leaf& entries = leafToChange(address);
    const auto entry = std::ranges::lower_bound(entries, address, {}, &Entry::first);
    Value value = std::move(entry->second);
    entries.erase(entry);
    if (entries.empty()) {
      leaves_.erase(latestNumber_);
      latest_ = nullptr;
    }
    return value;
  }

  // In the order of their addresses.
  std::vector<Value> values() const {
    std::vector<Value> all;
    for (const auto& [number, entries] : leaves_) {
      for (const Entry& entry : entries) all.push_back(entry.second);
    }
    return all;
  }

 private:
  using Entry = std::pair<uintptr_t, Value>;
  using Leaf = std::vector<Entry>;
  static constexpr uintptr_t kLeafBytes = 64 << 10;

  static const Value* atOrBelow(const Leaf& entries, uintptr_t address) {
    const auto after = std::ranges::upper_bound(entries, address, {}, &Entry::first);
    return after == entries.begin() ? nullptr : &after[-1].second;
  }

  bool isLatest(uintptr_t number) const { return latest_ && latestNumber_ == number; }

  Leaf& leafToChange(uintptr_t address) {
    const uintptr_t number = address / kLeafBytes;
    if (!isLatest(number)) latest_ = &leaves_[number];
    latestNumber_ = number;
    return *latest_;
  }

  std::map<uintptr_t, Leaf> leaves_;
  Leaf* latest_ = nullptr;
  uintptr_t latestNumber_ = 0;
};

}  // namespace chip::core
