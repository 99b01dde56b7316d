#include "program.h"
#include "support/text.h"

namespace fuzz {
namespace {

using chip::concat;
using Kind = Statement::Kind;

struct Scope {
  std::string indent = "  ";
  std::string rounds;  // " + i2 + i4" inside two loops
};

std::string choice(const Statement& statement, const Scope& scope) {
  const std::string sources[] = {"seed", "*hiddenSeed", "t / warpSize",
                                 concat('v', statement.source)};
  return concat("choose(", sources[static_cast<size_t>(statement.choice.source)], " + ",
                statement.choice.salt, scope.rounds, ')');
}

std::string condition(const Statement& statement, const Scope& scope) {
  return concat(choice(statement, scope), " < ", statement.choice.threshold);
}

std::string value(const Statement& statement, const Scope& scope) {
  const std::string operands = concat('v', statement.source, ", ", statement.choice.salt, ')');
  const std::string place =
      concat(statement.choice.salt, ", THREAD(0", scope.rounds, ", v", statement.source, "))");
  switch (statement.kind) {
    case Kind::LookUp:
      return "lookUp(table, seed, " + place;
    case Kind::Keep:
      return "keep(kept, " + place;
    case Kind::Spill:
      return "spill(spilled, kSpacing, " + place;
    case Kind::Widen:
      return concat("fuzz::widen(", statement.choice.salt, ", seed, THREAD(0", scope.rounds, ", v",
                    statement.source, "))");
    case Kind::JumpIn:
      return concat("fuzz::jumpIn(", condition(statement, scope), ", v", statement.source, ')');
    case Kind::UnsetShuffle:
      return concat("unsetShuffle(", condition(statement, scope), ", ", operands);
    case Kind::Meet:
      return concat("meet(", condition(statement, scope), ", ", operands);
    case Kind::Lock:
      return "addUnderLock(locks, " + operands;
    case Kind::Wait:
      return "awaitLast(" + operands;
    case Kind::Ballot:
      return concat("ballot(", condition(statement, scope), ')');
    case Kind::Vote:
      return concat("vote(", condition(statement, scope), ')');
    case Kind::Count:
      return concat("__syncthreads_count(", condition(statement, scope), ')');
    case Kind::Reduce:
      return concat("__reduce_add_sync(__activemask(), v", statement.source, ')');
    case Kind::Shuffle:
      return "shuffle(" + operands;
    case Kind::MaskedShuffle:
      return "maskedShuffle(" + operands;
    case Kind::Lockstep:
      return "lockstep(" + operands;
    case Kind::Exchange:
      return "exchange(cells, " + operands;
    default:
      return concat('v', statement.source, " + ", statement.choice.salt);
  }
}

std::string block(const std::vector<Statement>& statements, const Scope& scope);

std::string line(const Statement& statement, const Scope& scope) {
  const std::string test = concat("if (", condition(statement, scope), ") ");
  const std::string counter = concat('i', scope.indent.size());
  const auto braced = [&](const std::vector<Statement>& body, const std::string& rounds) {
    return concat("{\n", block(body, {scope.indent + "  ", rounds}), scope.indent, '}');
  };
  switch (statement.kind) {
    case Kind::If:
      return concat(test, braced(statement.body, scope.rounds), " else ",
                    braced(statement.otherwise, scope.rounds));
    case Kind::Loop:
      return concat("for (unsigned ", counter, " = 0, end = ", choice(statement, scope), "; ",
                    counter, " < end; ++", counter, ") ",
                    braced(statement.body, concat(scope.rounds, " + ", counter)));
    case Kind::Call:
      return concat("[&]() __attribute__((noinline)) ", braced(statement.body, scope.rounds),
                    "();");
    case Kind::Break:
      return test + "break;";
    case Kind::Continue:
      return test + "continue;";
    case Kind::Return:
      return test + "FINISH;";
    default:
      return concat('v', statement.target, " = v", statement.target, " * 31 + ",
                    value(statement, scope), ';');
  }
}

std::string block(const std::vector<Statement>& statements, const Scope& scope) {
  std::string text;
  for (const Statement& statement : statements)
    text += concat(scope.indent, line(statement, scope), '\n');
  return text;
}

}  // namespace

std::string print(const Kernel& kernel) {
  return concat("KERNEL(kernel", kernel.seed, ") {\n  START(", kernel.spacing(), ");\n",
                kernel.isStraight() ? "" : "  START_CELLS;\n", block(kernel.body, {}),
                "  FINISH;\n}\n");
}

}  // namespace fuzz
