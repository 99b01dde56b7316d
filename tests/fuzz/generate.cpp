#include <random>

#include "program.h"

namespace fuzz {
namespace {

using Kind = Statement::Kind;

// What is valid HIP at a place: a barrier needs every thread that has not returned.
struct Place {
  unsigned depth = 0;
  bool isUniform = true;
  bool inLoop = false;
  bool loopHasBarriers = false;
  bool inCall = false;
};

class Generator {
 public:
  explicit Generator(const Kernel& kernel)
      : random_(kernel.seed),
        usesWarps_(kernel.seed % 4 != 0),
        isStraight_(kernel.isStraight()),
        meets_(kernel.seed % 8 == 1),
        waits_(kernel.seed % 8 == 2 || kernel.seed % 16 == 0) {}

  unsigned below(size_t limit) { return random_() % limit; }

  std::vector<Statement> block(const Place& place) {
    std::vector<Statement> statements;
    for (unsigned left = place.depth == 0 ? 3 + below(2) : 1 + below(3); left > 0; --left)
      statements.push_back(statement(place));
    return statements;
  }

 private:
  Kind kind(const Place& place, const Choice& choice) {
    std::vector<Kind> kinds{Kind::Mix, Kind::LookUp, Kind::LookUp, Kind::Spill, Kind::Widen};
    if (isStraight_) {
      kinds.insert(kinds.end(), {Kind::Widen, place.depth < 3 ? Kind::If : Kind::Widen});
      return kinds[below(kinds.size())];
    }
    kinds.insert(kinds.end(), {Kind::Keep, Kind::JumpIn});
    if (meets_) kinds.insert(kinds.end(), 3, Kind::Meet);
    if (waits_) kinds.insert(kinds.end(), {Kind::Lock, place.isUniform ? Kind::Wait : Kind::Lock});
    if (place.depth < 3) kinds.push_back(Kind::Call);
    if (usesWarps_) {
      kinds.insert(kinds.end(), {Kind::Ballot, Kind::Vote, Kind::Shuffle, Kind::MaskedShuffle,
                                 Kind::UnsetShuffle, Kind::Lockstep});
      if (!place.inCall) kinds.push_back(Kind::Return);
    }
    if (usesWarps_ && below(4) == 0) kinds.push_back(Kind::Reduce);
    if (place.isUniform) kinds.insert(kinds.end(), {Kind::Exchange, Kind::Exchange, Kind::Count});
    if (place.inLoop && (!place.loopHasBarriers || (place.isUniform && choice.isUniform())))
      kinds.insert(kinds.end(), {Kind::Break, Kind::Continue});
    for (unsigned i = place.depth; i < 3; ++i)
      kinds.insert(kinds.end(), {Kind::If, Kind::If, Kind::Loop});
    return kinds[below(kinds.size())];
  }

  Statement statement(const Place& place) {
    const Choice choice{static_cast<Choice::Source>(std::min(below(5), 3u)), below(100000),
                        2 + below(5)};
    Statement result{kind(place, choice), below(kVariables), below(kVariables), choice};
    Place inner = place;
    ++inner.depth;
    inner.isUniform &= choice.isUniform();
    if (result.kind == Kind::Return) result.choice.threshold = 1;
    if (result.kind == Kind::Loop) {
      inner.inLoop = true;
      inner.loopHasBarriers = inner.isUniform;
    }
    if (result.kind == Kind::Call)
      inner = {.depth = inner.depth, .isUniform = place.isUniform, .inCall = true};
    if (result.kind == Kind::If || result.kind == Kind::Loop || result.kind == Kind::Call)
      result.body = block(inner);
    if (result.kind == Kind::If && below(2) == 0) result.otherwise = block(inner);
    return result;
  }

  std::mt19937 random_;
  bool usesWarps_;  // kernels without them take other ways through chip-jit
  bool isStraight_;
  // These make a kernel slow to build, so few have them.
  bool meets_;
  bool waits_;
};

}  // namespace

Kernel generate(uint32_t seed) {
  constexpr std::array<unsigned, 3> kShapes[] = {{32, 1, 1}, {48, 1, 1}, {10, 5, 1}, {128, 1, 1},
                                                 {16, 8, 1}, {3, 5, 7},  {8, 4, 2},  {20, 3, 1}};
  Kernel kernel{seed};
  Generator generator(kernel);
  kernel.shape = kShapes[generator.below(std::size(kShapes))];
  kernel.body = generator.block({});
  return kernel;
}

}  // namespace fuzz
