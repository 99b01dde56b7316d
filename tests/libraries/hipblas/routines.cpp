// The routines of hipBLAS and rocBLAS against the reference.
#include <cmath>

#include "comparison.h"

using namespace comparison;

namespace {

const Number kAlpha(0.75, -0.5), kBeta(-1.25, 0.25);

struct Increments {
  int x, y;
};
constexpr Increments kIncrements[] = {{1, 1}, {2, -3}, {-1, 1}};

// Element i of a vector of n, as BLAS counts.
Number element(const Argument& x, int member, int n, int i) {
  return x.get(member, x.value < 0 ? (i + 1 - n) * x.value : i * x.value);
}

double sumOfMagnitudes(Number x) { return std::fabs(x.real()) + std::fabs(x.imag()); }

// The reference's functions return their values in ways that vary, so these are their definitions.
auto dotReference(bool conjugates) {
  return [=](Arguments& a, int member) {
    Number sum = 0;
    for (int n = a[0].value, i = 0; i < n; ++i) {
      const Number x = element(a[1], member, n, i);
      sum += (conjugates ? std::conj(x) : x) * element(a[2], member, n, i);
    }
    a[3].set(member, 0, sum);
  };
}

auto reductionReference(const std::string& name) {
  return [=](Arguments& a, int member) {
    const int n = a[1].value > 0 ? a[0].value : 0, sign = name == "amax" ? 1 : -1;
    const auto size = [&](int i) { return sumOfMagnitudes(element(a[1], member, n, i)); };
    double sum = 0;
    int best = 0;
    for (int i = 0; i < n; ++i) {
      sum += name == "asum" ? size(i) : std::norm(element(a[1], member, n, i));
      if (sign * size(i) > sign * size(best)) best = i;
    }
    a[2].set(member, 0, name == "asum" ? sum : name == "nrm2" ? std::sqrt(sum) : n ? best + 1 : 0);
  };
}

auto referenceNamed(char type, const std::string& name) {
  return [=](Arguments& a, int member) { callReference(type, name, a, member); };
}

void level1(char t) {
  const char r = realOf(t);
  const std::string prefix = prefixOf(t), realPrefix = isComplex(t) ? prefixOf(r) + t : prefix;
  const Argument result = output(Argument::kResult, t);
  for (int n : {0, 1, 777, 9001}) {
    for (auto [incx, incy] : kIncrements) {
      const Argument x = vector(t, n, incx), y = vector(t, n, incy);
      compare(t, "axpy", {n, scalar(t, kAlpha), x, y});
      compare(t, "axpy", {n, scalar(t, 0), x.nans(), y});
      compare(t, "scal", {n, scalar(t, kAlpha), x});
      compare(t, "copy", {n, x, y.nans()});
      compare(t, "swap", {n, x, y});
      compare(t, "rot", {n, x, y, scalar(r, 0.5), scalar(t, kAlpha)});
      if (isComplex(t)) {
        compare({prefix + r, "scal", t, referenceNamed(t, "dscal")}, {n, scalar(r, 3), x});
        compare({prefix + r, "rot", t, referenceNamed(t, "drot")},
                {n, x, y, scalar(r, 0.5), scalar(r, 0.75)});
        compare({prefix, "dotc", t, dotReference(true)}, {n, x, y, result});
      }
      compare({prefix, isComplex(t) ? "dotu" : "dot", t, dotReference(false)}, {n, x, y, result});
      for (const char* name : {"asum", "nrm2"}) {
        compare({realPrefix, name, t, reductionReference(name)},
                {n, x, output(Argument::kResult, r)});
      }
      // Coarse values make ties, of which the first must win.
      const Argument coarse = x.map([](int, int, Number v) {
        return Number(std::round(40 * v.real()), std::round(4 * v.imag()));
      });
      for (const char* name : {"amax", "amin"}) {
        compare({std::string("I") + t, name, t, reductionReference(name)},
                {n, coarse, output(Argument::kResult, 'x')});
      }
    }
  }
}

void rotations(char t) {
  const char r = realOf(t);
  const auto single = [&](const char* name) { return Routine{prefixOf(t), name, t, {}, kSingle}; };
  for (Number a : {Number(0), kAlpha, -4.0 * kAlpha}) {
    for (Number b : {Number(0), kBeta}) {
      compare(single("rotg"), {scalar(t, a), scalar(t, b), scalar(r, 9), scalar(t, 9)});
    }
  }
  if (isComplex(t)) return;
  const Argument parameters = output(Argument::kScalar, t, 5);
  for (double d1 : {2.0, 0.125}) {
    for (double y : {0.0, 0.5, -7.0}) {
      compare(single("rotmg"),
              {scalar(t, d1), scalar(t, 3), scalar(t, 1.5), scalar(t, y), parameters});
    }
  }
  for (double flag : {-2, -1, 0, 1}) {
    for (auto [incx, incy] : kIncrements) {
      compare(single("rotm"),
              {1500, vector(t, 1500, incx), vector(t, 1500, incy),
               parameters.map([&](int i, int, Number) { return i ? i - 2.5 : flag; })});
    }
  }
}

// NaNs show any use of the other triangle.
Argument triangle(const Argument& a, char uplo) {
  return a.map([&](int i, int j, Number v) { return (uplo == 'L' ? i >= j : i <= j) ? v : NAN; });
}

// Far from singular, even with a unit diagonal.
template <class IsDiagonal>
Argument dominant(const Argument& a, int n, IsDiagonal isDiagonal) {
  return a.map(
      [&](int i, int j, Number v) { return isDiagonal(i, j) ? v + 3.0 : v * (4.0 / (n + 4)); });
}

Argument solvable(char t, char uplo, int n) {
  return triangle(dominant(matrix(t, n, n), n, std::equal_to()), uplo);
}

bool isPackedDiagonal(char uplo, int n, int place) {
  int at = 0;
  for (int j = 0; at < place; ++j) at += uplo == 'L' ? n - j : j + 2;
  return at == place;
}

void generalLevel2(char t) {
  const Argument alpha = scalar(t, kAlpha), beta = scalar(t, kBeta), zero = scalar(t, 0);
  for (auto [m, n] :
       {std::pair{0, 5}, {5, 0}, {1, 1}, {67, 131}, {300, 3}, {2, 20000}, {20000, 2}}) {
    for (auto [incx, incy] : kIncrements) {
      if (m + n > 1000 && incx < 0) continue;
      const Argument a = matrix(t, m, n, 1);
      for (char op : {'N', 'T', 'C'}) {
        const Argument x = vector(t, op == 'N' ? n : m, incx),
                       y = vector(t, op == 'N' ? m : n, incy);
        compare(t, "gemv", {operation(op), m, n, alpha, a, x, beta, y});
        if (m + n > 1000) continue;
        compare(t, "gemv", {operation(op), m, n, alpha, a, x, zero, y.nans()});
        compare(t, "gbmv",
                {operation(op), m, n, 2, 5, zero, matrix(t, 8, n).nans(), x, zero, y.nans()});
        compare(t, "gemv", {operation(op), m, n, zero, a.nans(), x.nans(), beta, y});
        compare(t, "gbmv", {operation(op), m, n, 2, 5, alpha, matrix(t, 8, n), x, beta, y});
      }
      const Arguments update = {m, n, alpha, vector(t, m, incx), vector(t, n, incy), a};
      compare(t, isComplex(t) ? "geru" : "ger", update);
      if (isComplex(t)) compare(t, "gerc", update);
    }
  }
}

void structuredLevel2(char t) {
  const Argument alpha = scalar(t, kAlpha), beta = scalar(t, kBeta), real = scalar(realOf(t), 1.5);
  const std::string sy = isComplex(t) ? "he" : "sy", s = sy.substr(0, 1);
  int turn = 0;
  for (int n : {0, 1, 31, 139}) {
    for (char uplo : {'U', 'L'}) {
      const auto [incx, incy] = kIncrements[turn++ % 3];
      const int k = n / 8;
      const Argument x = vector(t, n, incx), y = vector(t, n, incy), part = fill(uplo);
      const Argument a = solvable(t, uplo, n);
      const Argument band =
          dominant(matrix(t, k + 1, n), n, [&](int i, int) { return i == (uplo == 'L' ? 0 : k); });
      const Argument packed = dominant(array(t, n * (n + 1) / 2), n,
                                       [&](int i, int) { return isPackedDiagonal(uplo, n, i); });
      compare(t, sy + "mv", {part, n, alpha, a, x, beta, y});
      compare(t, sy + "mv", {part, n, alpha, a, x, scalar(t, 0), y.nans()});
      compare(t, s + "bmv", {part, n, k, alpha, band, x, scalar(t, 0), y.nans()});
      compare(t, s + "pmv", {part, n, alpha, packed, x, scalar(t, 0), y.nans()});
      compare(t, s + "bmv", {part, n, k, alpha, band, x, beta, y});
      compare(t, s + "pmv", {part, n, alpha, packed, x, beta, y});
      compare(t, sy + "r", {part, n, real, x, a});
      compare(t, s + "pr", {part, n, real, x, packed});
      compare(t, sy + "r2", {part, n, alpha, x, y, a});
      compare(t, s + "pr2", {part, n, alpha, x, y, packed});
      if (isComplex(t)) {
        compare(t, "symv", {part, n, alpha, a, x, beta, y});
        compare(t, "symv", {part, n, alpha, a, x, scalar(t, 0), y.nans()});
        compare(t, "syr", {part, n, alpha, x, a});
        compare(t, "spr", {part, n, alpha, x, packed});
      }
      for (char op : {'N', 'T', 'C'}) {
        for (char unit : {'N', 'U'}) {
          for (const std::string action : {"mv", "sv"}) {
            compare(t, "tr" + action, {part, operation(op), diagonal(unit), n, a, x});
            compare(t, "tb" + action, {part, operation(op), diagonal(unit), n, k, band, x});
            compare(t, "tp" + action, {part, operation(op), diagonal(unit), n, packed, x});
          }
        }
      }
    }
  }
}

Argument operand(char t, char op, int rows, int columns, int padding = 3) {
  return op == 'N' ? matrix(t, rows, columns, padding) : matrix(t, columns, rows, padding);
}

struct Shape {
  int m, n, k, padding;
};
// Empty, vectors, ragged, aligned with a ragged edge, and two whose sums are split.
constexpr Shape kShapes[] = {{0, 4, 4, 1},    {5, 6, 0, 1},      {1, 9, 40, 1},  {9, 1, 40, 1},
                             {67, 35, 21, 3}, {136, 132, 44, 4}, {5, 7, 700, 3}, {40, 7, 300, 2}};

void gemm(char t) {
  const Argument alpha = scalar(t, kAlpha), beta = scalar(t, kBeta), zero = scalar(t, 0);
  for (auto [m, n, k, padding] : kShapes) {
    for (char onA : {'N', 'T', 'C'}) {
      for (char onB : {'N', 'T', 'C'}) {
        if (!isComplex(t) && (onA == 'C') != (onB == 'C')) continue;
        const Argument a = operand(t, onA, m, k, padding), b = operand(t, onB, k, n, padding);
        const Argument c = matrix(t, m, n), first = operation(onA), second = operation(onB);
        compare(t, "gemm", {first, second, m, n, k, alpha, a, b, beta, c});
        if (onA != onB) continue;
        compare(t, "gemm", {first, second, m, n, k, alpha, a, b, zero, c.nans()});
        compare(t, "gemm", {first, second, m, n, k, zero, a.nans(), b.nans(), beta, c});
      }
    }
  }
}

void rankUpdates(char t, const std::string& family) {
  const char r = family == "he" ? realOf(t) : t, across = family == "he" ? 'C' : 'T';
  for (auto [n, k] : {std::pair{0, 3}, {1, 4}, {6, 0}, {139, 19}, {9, 600}}) {
    for (char uplo : {'U', 'L'}) {
      for (char op : {'N', across}) {
        const Argument a = operand(t, op, n, k), b = operand(t, op, n, k), c = matrix(t, n, n);
        const Argument beta = scalar(r, kBeta), alpha = scalar(t, kAlpha);
        compare(t, family + "rk", {fill(uplo), operation(op), n, k, scalar(r, kAlpha), a, beta, c});
        compare(t, family + "r2k", {fill(uplo), operation(op), n, k, alpha, a, b, beta, c});
        const Argument zero = scalar(r, 0);
        compare(t, family + "rk",
                {fill(uplo), operation(op), n, k, zero, a.nans(), zero, c.nans()});
        compare(t, family + "r2k", {fill(uplo), operation(op), n, k, alpha, a, b, zero, c.nans()});
        // With b = a, the extension is the standard routine.
        compare({prefixOf(t), family + "rkx", t, referenceNamed(t, family + "rk")},
                {fill(uplo), operation(op), n, k, scalar(t, 2), a, a.onlyFor(Argument::kUs),
                 scalar(r, 0), c.nans()});
      }
    }
  }
}

// Sets element (i, j) of the last argument, for the sizes at `sizes`.
auto elementsReference(int sizes, std::function<Number(Arguments&, int, int, int)> value) {
  return [=](Arguments& a, int member) {
    for (int j = 0; j < a[sizes + 1].value; ++j) {
      for (int i = 0; i < a[sizes].value; ++i) {
        a.back().set(member, i + j * a.back().value, value(a, member, i, j));
      }
    }
  };
}

Number entry(const Argument& a, int member, char op, int i, int j) {
  const Number value = a.get(member, op == 'N' ? i + j * a.value : j + i * a.value);
  return op == 'C' ? std::conj(value) : value;
}

void sidedLevel3(char t) {
  const Argument alpha = scalar(t, kAlpha), beta = scalar(t, kBeta);
  // The reference works in place, on a copy of b.
  const auto trmm = [&](Arguments& a, int member) {
    Arguments inPlace(a.begin(), a.end() - 1);
    callReference(t, "trmm", inPlace, member);
    elementsReference(4, [&](Arguments&, int, int i, int j) {
      return entry(inPlace[8], member, 'N', i, j);
    })(a, member);
  };
  for (auto [m, n] : {std::pair{0, 3}, {1, 1}, {70, 37}}) {
    for (char hand : {'L', 'R'}) {
      const Argument b = matrix(t, m, n), c = matrix(t, m, n, 1);
      for (char uplo : {'U', 'L'}) {
        const Argument a = solvable(t, uplo, hand == 'L' ? m : n), where = side(hand),
                       part = fill(uplo);
        compare(t, "symm", {where, part, m, n, alpha, a, b, beta, c});
        const Argument zero = scalar(t, 0), plain = operation('N');
        compare(t, "symm", {where, part, m, n, zero, a.nans(), b, zero, c.nans()});
        compare(t, "trsm", {where, part, plain, diagonal('N'), m, n, zero, a.nans(), b.nans()});
        if (isComplex(t)) compare(t, "hemm", {where, part, m, n, alpha, a, b, beta, c});
        for (char op : {'N', 'T', 'C'}) {
          for (char unit : {'N', 'U'}) {
            Arguments arguments = {where, part, operation(op), diagonal(unit), m, n, alpha, a, b};
            compare(t, "trsm", arguments);
            arguments.push_back(c.nans());
            compare({prefixOf(t), "trmm", t, trmm}, arguments);
          }
        }
      }
      const auto scaled = [&](Arguments& a, int member, int i, int j) {
        return entry(a[3], member, 'N', i, j) *
               (hand == 'L' ? element(a[4], member, m, i) : element(a[4], member, n, j));
      };
      compare({prefixOf(t), "dgmm", t, elementsReference(1, scaled)},
              {side(hand), m, n, b, vector(t, hand == 'L' ? m : n, -2), c});
    }
    for (char op : {'N', 'T', 'C'}) {
      const auto sum = [&](Arguments& a, int member, int i, int j) {
        return a[4].get(0, 0) * entry(a[5], member, op, i, j) +
               a[6].get(0, 0) * entry(a[7], member, 'C', i, j);
      };
      compare({prefixOf(t), "geam", t, elementsReference(2, sum)},
              {operation(op), operation('C'), m, n, alpha, operand(t, op, m, n), beta,
               matrix(t, n, m), matrix(t, m, n).nans()});
    }
  }
}

// Replaces the last matrix by the identity, for the reference to solve with.
void setIdentity(Argument& a, int member, int n) {
  for (int i = 0; i < n * n; ++i) a.set(member, i % n + i / n * a.value, i % n == i / n);
}

void inverses(char t) {
  const int n = 45;
  for (char uplo : {'U', 'L'}) {
    const auto reference = [&](Arguments& a, int member) {
      setIdentity(a[4], member, n);
      Arguments solve = {side('L'), a[0], operation('N'), a[1], n, n, scalar(t, 1), a[3], a[4]};
      callReference(t, "trsm", solve, member);
      a[4] = solve[8];
    };
    compare({prefixOf(t), "trtri", t, reference, kAllForms, false},
            {fill(uplo), diagonal('N'), n, solvable(t, uplo, n), matrix(t, n, n)});
  }
}

void lu(char t) {
  const Argument info = output(Argument::kInfo, 'i');
  const auto routine = [&](const char* name) {
    return Routine{prefixOf(t), name, t, {}, kAllForms, false};
  };
  for (int n : {0, 1, 7, 75}) {
    const Argument order = Argument(n).onlyFor(Argument::kReference);
    // Well conditioned, but with its large elements off the diagonal.
    const Argument a =
        dominant(matrix(t, n, n), n, [&](int i, int j) { return n && i == (2 * j + 3) % n; });
    const Argument pivots = output(Argument::kPivots, 'i', n);
    const Argument singular = a.map([&](int, int j, Number v) { return j == n / 2 ? 0 : v; });
    compare(routine("getrf"), {order, n, singular, pivots, info});
    const Arguments factored = compare(routine("getrf"), {order, n, a, pivots, info});
    for (char op : {'N', 'T', 'C'}) {
      compare(routine("getrs"), {operation(op), n, 5, factored[2], factored[3], matrix(t, n, 5),
                                 output(Argument::kHostInfo, 'i')});
    }
    const auto invert = [&](Arguments& a, int member) {
      setIdentity(a[3], member, n);
      Arguments solve = {operation('N'), n, n, a[1], a[2], a[3], a[4]};
      callReference(t, "getrs", solve, member);
      a[3] = solve[5], a[4] = solve[6];
    };
    compare({prefixOf(t), "getri", t, invert, kArrays, false},
            {n, factored[2], factored[3], matrix(t, n, n), info});
  }
}

void leastSquares(char t) {
  Argument workspace = array(t, 4096).onlyFor(Argument::kReference);
  workspace.kind = Argument::kWorkspace;
  const auto solve = [t](Arguments& a, int member) {
    callReference(t, "gels", a, member);
    a[8].set(member, 0, a[7].get(member, 0));
  };
  for (auto [m, n] : {std::pair{0, 3}, {3, 0}, {5, 5}, {47, 36}, {36, 47}}) {
    const Argument a = dominant(matrix(t, m, n), 50, [](int i, int j) { return i == j; });
    for (char op : {'N', isComplex(t) ? 'C' : 'T'}) {
      compare(
          {prefixOf(t), "gels", t, solve, kAllForms, false},
          {operation(op), m, n, 3, a, matrix(t, std::max(m, n), 3), workspace,
           output(Argument::kHostInfo, 'i'), output(Argument::kInfo, 'i').onlyFor(Argument::kUs)});
    }
  }
}

// `t` is stored, and `wide` is computed in.
void mixedTypes(char t, char wide) {
  const auto ex = [&](const char* name) { return Routine{"", name, t, {}, kAllForms, true, true}; };
  const int code = wide == 'i' ? 9 : realOf(wide) == 'd' ? 7 : 2;  // hipblasComputeType_t
  const Argument compute(Argument::kCompute, code, wide);
  const auto reusing = [](Routine routine, auto reference) {
    return routine.reference = reference, routine;
  };
  for (auto [m, n, k, padding] : kShapes) {
    for (char op : {'N', 'T'}) {
      const char stored = op == 'N' || t == 'q' ? wide : t;
      Arguments arguments = {operation(op),
                             operation('N'),
                             m,
                             n,
                             k,
                             scalar(wide, 2),
                             operand(t, op, m, k, padding).withType(),
                             matrix(t, k, n, padding).withType(),
                             scalar(wide, -3),
                             matrix(stored, m, n).withType(),
                             compute};
      if (library() == "hipblas") compare(ex("gemm"), arguments);
    }
  }
  if (t == 'q') return;
  for (int n : {3, 9001}) {
    for (auto [incx, incy] : kIncrements) {
      const Argument x = vector(t, n, incx).withType(), y = vector(t, n, incy).withType();
      const Argument alpha = scalar(wide, kAlpha).withType();
      compare(ex("axpy"), {n, alpha, x, y, compute});
      compare(ex("scal"), {n, alpha, x, compute});
      compare(reusing(ex("rot"), referenceNamed(t, isComplex(t) ? "drot" : "rot")),
              {n, x, y, scalar(realOf(t), 0.5), scalar(realOf(t), 0.75).withType(), compute});
      const Argument result = output(Argument::kResult, t).withType();
      compare(reusing(ex("dot"), dotReference(false)), {n, x, y, result, compute});
      compare(reusing(ex("dotc"), dotReference(true)), {n, x, y, result, compute});
      compare(reusing(ex("nrm2"), reductionReference("nrm2")),
              {n,
               x,
               output(Argument::kResult, realOf(t)).withType(),
               {Argument::kCompute, 0, realOf(wide)}});
    }
  }
}

void cases(char t) {
  if (t == 'h') {
    gemm(t);
    compare(t, "axpy", {99, scalar(t, kAlpha), vector(t, 99, 1), vector(t, 99, -1)});
  }
  if (t == 'h' || t == 'b') {
    compare({t == 'h' ? "H" : "Bf", "dot", t, dotReference(false)},
            {99, vector(t, 99, 1), vector(t, 99, 2), output(Argument::kResult, t)});
    return mixedTypes(t, 's');
  }
  if (t == 'q') return mixedTypes(t, 'i');
  level1(t);
  rotations(t);
  generalLevel2(t);
  structuredLevel2(t);
  gemm(t);
  rankUpdates(t, "sy");
  if (isComplex(t)) rankUpdates(t, "he");
  sidedLevel3(t);
  inverses(t);
  mixedTypes(t, t);
  if (library() == "hipblas") lu(t), leastSquares(t);
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, cases); }
