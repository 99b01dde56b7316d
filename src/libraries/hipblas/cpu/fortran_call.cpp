#include "libraries/hipblas/cpu/fortran_call.h"

#include <cstring>
#include <memory>
#include <span>
#include <vector>

#include "libraries/hipblas/core/numbers.h"
#include "libraries/hipblas/cpu/host_work.h"
#include "libraries/hipblas/cpu/openblas.h"

namespace chip::blas {
namespace {

using namespace fortran;
using Arguments = std::span<const Argument>;

// What one call of any size costs, in runInStream's units.
constexpr double kCostOfCall = 500;

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};

// OpenBLAS's integers have 32 bits.
bool fits(double value) { return std::abs(value) <= INT32_MAX; }

bool fits(const Array& array) {
  const double step = array.memory.step, length = array.length;
  if (array.kind == Array::matrix) return fits(step);
  const double parts = isComplex(array.memory.type) ? 2 : 1;
  if (array.kind == Array::packed) return fits(parts * length * (length + 1));
  return fits(parts * length * step) && fits(step);
}

// The type of all the arrays, or none if OpenBLAS cannot take these arguments.
Type typeOf(Arguments arguments) {
  Type type = Type::none;
  const Overloaded suits{
      [](Index size) { return fits(double(size)); },
      [](const Depth& depth) { return fits(double(depth.value)); },
      [&](const Array& array) {
        if (type == Type::none) type = array.memory.type;
        return array.memory.type == type && fits(array);
      },
      [](const auto&) { return true; },
  };
  for (const Argument& argument : arguments) {
    if (!std::visit(suits, argument)) return Type::none;
  }
  return type >= Type::f32 ? type : Type::none;
}

void* memberOf(const Operand& operand, Index member) {
  if (!operand.data) return nullptr;
  return operand.from(member).member<char>(0);
}

template <class R>
Complex<R> valueOf(const Scalar& scalar) {
  if (!scalar.onDevice) return {R(scalar.real), R(scalar.imaginary)};
  return conjugate(loadAs<Complex<R>>(scalar.onDevice, scalar.type), scalar.isConjugated);
}

using Workspaces = std::vector<std::pair<std::shared_ptr<char[]>, int>>;

// One call's arguments as Fortran takes them: each by its address, and then the length of each
// string. On x86-64 all of those are words, and a function ignores any extra ones.
template <class R>
class Frame {
 public:
  // Without workspaces, the call only asks how long they should be.
  Frame(Arguments arguments, Index member, const Workspaces& workspaces)
      : member_(member), workspaces_(workspaces) {
    words_.fill(1);
    for (const Argument& argument : arguments)
      std::visit([&](const auto& known) { pass(known); }, argument);
  }

  void run(void* function) {
    switch (result_.type) {
      case Type::none:
        return invoke<void>(function);
      case Type::i32:
        return store(invoke<int>(function));
      case Type::i64:
        return store(Index{invoke<int>(function)});
      case Type::c32:
      case Type::c64:
        return store(invoke<Complex<R>>(function));
      default:
        return store(invoke<R>(function));
    }
  }

  // After a call that asked for their lengths.
  Workspaces allocateWorkspaces() const {
    Workspaces workspaces;
    for (const auto& [type, answer] : std::span(questions_).first(workspaceCount_)) {
      const double length = type == Type::i32 ? answer->integer : answer->number.real;
      require(fits(length), Failure::notSupported);
      workspaces.emplace_back(new char[size_t(length) * sizeOf(type)], int(length));
    }
    return workspaces;
  }

 private:
  static constexpr size_t kMostWords = 18;
  union Value {
    int integer;
    Complex<R> number;
  };

  template <class Returned>
  Returned invoke(void* function) {
    return [&]<size_t... kPlaces>(std::index_sequence<kPlaces...>) {
      return reinterpret_cast<Returned (*)(decltype(intptr_t(kPlaces))...)>(function)(
          words_[kPlaces]...);
    }(std::make_index_sequence<kMostWords>());
  }

  template <class T>
  void store(T value) {
    std::memcpy(static_cast<char*>(const_cast<void*>(result_.data)) + member_ * sizeof value,
                &value, sizeof value);
  }

  void passAddress(const void* address) { words_[count_++] = intptr_t(address); }

  const Value* passValue(Value value) {
    Value* place = &(values_[count_] = value);
    passAddress(place);
    return place;
  }

  void pass(const char& letter) { passAddress(&letter); }
  void pass(Index size) { passValue({.integer = int(size)}); }
  // A routine that takes a real factor reads just the first part.
  void pass(const Scalar& scalar) { passValue({.number = valueOf<R>(scalar)}); }
  void pass(const Depth& depth) { pass(valueOf<R>(depth.alpha) == R(0) ? 0 : depth.value); }
  void pass(const Address& address) { passAddress(memberOf(address.memory, member_)); }
  void pass(const Result& result) { result_ = result.memory; }

  void pass(const Array& array) {
    pass(Address{array.memory});
    if (array.kind == Array::vector) pass(array.memory.step);
    if (array.kind == Array::matrix) pass(std::max<Index>(array.memory.step, 1));
  }

  void pass(const Workspace& workspace) {
    if (workspaces_.empty()) {
      questions_[workspaceCount_++] = {workspace.type, passValue({})};
      return pass(Index{-1});
    }
    const auto& [memory, length] = workspaces_[workspaceCount_++];
    passAddress(memory.get());
    pass(Index{length});
  }

  void pass(const Info& info) {
    const bool isQuestion = workspaceCount_ > 0 && workspaces_.empty();
    if (info.reports && !isQuestion) return passAddress(info.reports + member_);
    passValue({});
  }

  const Index member_;
  const Workspaces& workspaces_;
  std::array<intptr_t, kMostWords> words_;
  std::array<Value, kMostWords> values_;
  std::array<std::pair<Type, const Value*>, 3> questions_;
  size_t count_ = 0, workspaceCount_ = 0;
  Operand result_;
};

template <class R>
void submit(const Call& call, void* function, Arguments arguments, double cost) {
  // Allocated now, while a failure can still be the call's status.
  Workspaces workspaces;
  if (std::ranges::any_of(arguments,
                          [](auto& a) { return std::holds_alternative<Workspace>(a); })) {
    const DefaultArithmetic arithmetic;
    Frame<R> question(arguments, 0, workspaces);
    question.run(function);
    workspaces = question.allocateWorkspaces();
  }
  const auto run = [function, workspaces, count = call.batchCount](Arguments arguments) {
    const DefaultArithmetic arithmetic;
    for (Index member = 0; member < count; ++member)
      Frame<R>(arguments, member, workspaces).run(function);
  };
  // Only a call that has to wait its turn needs a copy of its arguments.
  if (mayRunAtOnce(call, (cost + kCostOfCall) * double(call.batchCount))) return run(arguments);
  enqueue(call, [run, copy = std::vector(arguments.begin(), arguments.end())] { run(copy); });
}

}  // namespace

bool FortranCall::tryOn(const Call& call, double cost) const {
  if (!call.handle.usesOpenBlas || !name_) return false;
  const Arguments arguments(arguments_.data(), count_);
  const Type type = typeOf(arguments);
  if (type == Type::none) return false;
  (realOf(type) == Type::f32 ? submit<float> : submit<double>)(call, findInOpenBlas(name_, type),
                                                               arguments, cost);
  return true;
}

}  // namespace chip::blas
