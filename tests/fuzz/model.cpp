// Runs a kernel one statement at a time for all the threads that are at it.
#include <algorithm>
#include <numeric>
#include <utility>

#include "program.h"

namespace fuzz {
namespace {

using Kind = Statement::Kind;
using Threads = std::vector<unsigned>;  // sorted
using Values = std::vector<uint32_t>;

class Model {
 public:
  Model(const Kernel& kernel, unsigned warpSize)
      : kernel_(kernel),
        warpSize_(warpSize),
        seed_(kernel.seed),
        cells_(kernel.threads()),
        kept_(cells_.size() * kKeptCells),
        spilled_(cells_.size() * kSpilledCells) {
    std::iota(cells_.begin(), cells_.end(), 0);
    for (unsigned i = 0; i < kVariables; ++i)
      for (const uint32_t t : cells_) variables_[i].push_back(t * (2 * i + 1) + i);
    Jumps none;
    run(kernel.body, cells_, none);
  }

  Values results() const {
    Values results;
    for (size_t t = 0; t < cells_.size(); ++t)
      results.push_back(variables_[0][t] + 3 * variables_[1][t] + 5 * variables_[2][t]);
    results.push_back(lockedSum_);
    return results;
  }

 private:
  // The threads that have jumped in the innermost loop.
  struct Jumps {
    Threads broken;
    Threads continued;
  };

  static Threads joined(Threads a, const Threads& b) {
    a.insert(a.end(), b.begin(), b.end());
    std::ranges::sort(a);
    return a;
  }

  uint32_t choose(const Statement& statement, unsigned t) const {
    const Choice& choice = statement.choice;
    const uint32_t source = choice.isUniform() ? seed_
                            : choice.source == Choice::Source::Warp
                                ? t / warpSize_
                                : variables_[statement.source][t];
    return (source + choice.salt + rounds_) * 2654435761u >> 29;
  }

  bool holds(const Statement& statement, unsigned t) const {
    return choose(statement, t) < statement.choice.threshold;
  }

  // Leaves in `threads` those for which the condition is false, and gives the others.
  Threads takeWhereTrue(const Statement& statement, Threads& threads) const {
    Threads taken;
    std::ranges::copy_if(threads, std::back_inserter(taken),
                         [&](unsigned t) { return holds(statement, t); });
    std::erase_if(threads, [&](unsigned t) { return holds(statement, t); });
    return taken;
  }

  uint32_t valueFor(const Statement& statement, const Threads& threads, unsigned t) {
    const Values& source = variables_[statement.source];
    uint64_t lanes = 0, votes = 0;
    uint32_t sum = 0, count = 0;
    for (const unsigned other : threads) {
      count += holds(statement, other);
      if (other / warpSize_ != t / warpSize_) continue;
      lanes |= uint64_t{1} << other % warpSize_;
      votes |= uint64_t{holds(statement, other)} << other % warpSize_;
      sum += source[other];
    }
    const auto firstOf = [&](uint64_t set) {
      uint32_t lane = source[t] + statement.choice.salt;
      while ((set >> lane % warpSize_ & 1) == 0) ++lane;
      return t / warpSize_ * warpSize_ + lane % warpSize_;
    };
    const unsigned partner = firstOf(lanes);
    const unsigned salt = statement.choice.salt, width = kernel_.shape[0];
    const Thread thread{t % width, t / width % kernel_.shape[1], t, rounds_, source[t]};
    switch (statement.kind) {
      case Kind::LookUp:
        return lookUp(salt, seed_, thread, tableEntry);
      case Kind::Keep:
        return std::exchange(kept_[t * kKeptCells + keptCell(salt, thread)], source[t]);
      case Kind::Spill:
        return std::exchange(spilled_[spilledCell(kernel_.spacing(), salt, thread)], source[t]);
      case Kind::Widen:
        return widen(salt, seed_, thread);
      case Kind::JumpIn:
        return jumpIn(holds(statement, t), source[t]);
      case Kind::UnsetShuffle:
        return votes == 0 ? 0 : source[firstOf(votes)];
      case Kind::Meet:
        return (holds(statement, partner) ? 1 : 3) * source[partner] +
               (holds(statement, t) ? 7 : t);
      case Kind::Lock:
        lockedSum_ += source[t];
        return salt;
      case Kind::Wait:
        return source[threads.back()];
      case Kind::Mix:
        return source[t] + statement.choice.salt;
      case Kind::Ballot:
        return votes + 7 * (votes >> 32);
      case Kind::Vote:
        return (votes != 0) + 2 * (votes == lanes);
      case Kind::Reduce:
        return sum;
      case Kind::Exchange:
        return cells_[(t + statement.choice.salt) % cells_.size()];
      case Kind::Count:
        return count;
      default:
        return source[partner];
    }
  }

  void assign(const Statement& statement, const Threads& threads) {
    if (statement.kind == Kind::Exchange)
      for (const unsigned t : threads) cells_[t] = variables_[statement.source][t];
    Values updated = variables_[statement.target];
    for (const unsigned t : threads) updated[t] = updated[t] * 31 + valueFor(statement, threads, t);
    variables_[statement.target] = updated;
  }

  Threads runLoop(const Statement& loop, Threads threads) {
    Values limits(cells_.size());
    for (const unsigned t : threads) limits[t] = choose(loop, t);
    const uint32_t outerRounds = rounds_;
    Jumps jumps;
    for (uint32_t round = 0; !threads.empty(); ++round) {
      const auto isDone = [&](unsigned t) { return round >= limits[t]; };
      std::ranges::copy_if(threads, std::back_inserter(jumps.broken), isDone);
      std::erase_if(threads, isDone);
      rounds_ = outerRounds + round;
      threads = run(loop.body, threads, jumps);
      threads = joined(threads, std::exchange(jumps.continued, {}));
    }
    rounds_ = outerRounds;
    return joined(jumps.broken, {});
  }

  // Gives the threads that come out at the end.
  Threads run(const std::vector<Statement>& block, Threads threads, Jumps& jumps) {
    for (const Statement& statement : block) {
      switch (statement.kind) {
        case Kind::If: {
          const Threads taken = run(statement.body, takeWhereTrue(statement, threads), jumps);
          threads = joined(taken, run(statement.otherwise, threads, jumps));
          break;
        }
        case Kind::Loop:
          threads = runLoop(statement, threads);
          break;
        case Kind::Call:
          threads = run(statement.body, threads, jumps);
          break;
        case Kind::Break:
          jumps.broken = joined(jumps.broken, takeWhereTrue(statement, threads));
          break;
        case Kind::Continue:
          jumps.continued = joined(jumps.continued, takeWhereTrue(statement, threads));
          break;
        case Kind::Return:
          takeWhereTrue(statement, threads);
          break;
        default:
          assign(statement, threads);
      }
    }
    return threads;
  }

  const Kernel& kernel_;
  unsigned warpSize_;
  uint32_t seed_;
  uint32_t rounds_ = 0;  // the sum of the enclosing loops' counters
  uint32_t lockedSum_ = 0;
  Values cells_;
  Values kept_;
  Values spilled_;
  std::array<Values, kVariables> variables_;
};

}  // namespace

std::vector<uint32_t> model(const Kernel& kernel, unsigned warpSize) {
  return Model(kernel, warpSize).results();
}

}  // namespace fuzz
