// hipSOLVER's routines against LAPACK, in the regular and the Dn forms.
#include <hipsolver/hipsolver.h>

#include <cmath>

#include "check.h"
#include "comparison.h"

using namespace comparison;

namespace {

Routine routine(char t, const std::string& name, int forms = kSingle) {
  return {prefixOf(t), name, t, {}, forms, false};
}

const Argument kInfo = output(Argument::kInfo, 'i');

Argument workspace(char t) { return output(Argument::kWorkspace, t, 512); }
Argument ourWorkspace(char t) { return workspace(t).onlyFor(Argument::kUs); }

// Well conditioned, with its large elements at (shift + i, i).
Argument conditioned(char t, int m, int n, int shift) {
  const int order = std::max(m, n);
  return matrix(t, m, n).map([&](int i, int j, Number v) {
    return m > 0 && i == (j + shift) % m ? v.real() + 6 : v * (4.0 / (order + 4));
  });
}

void cholesky(char t) {
  for (int n : {0, 1, 32, 75}) {
    for (char uplo : {'U', 'L'}) {
      const Argument a = conditioned(t, n, n, 0);
      for (int form : {kSingle, kArrays}) {
        compare(routine(t, "potrf", form), {fill(uplo), n, a, ourWorkspace(t), kInfo});
      }
      Arguments factored = {fill(uplo), n, a, kInfo};
      for (int member = 0; member < kBatch; ++member) callReference(t, "potrf", factored, member);
      Argument report = kInfo;
      for (int form : {kSingle, kArrays, kSingle}) {
        report.isChecked = form == kSingle;  // a batch has only one
        compare(routine(t, "potrs", form),
                {fill(uplo), n, 3, factored[2], matrix(t, n, 3), ourWorkspace(t), report});
      }
      // What is left of a matrix that is not positive definite is unspecified.
      Argument indefinite =
          a.map([&](int i, int j, Number v) { return i == j && i >= n / 2 ? -v : v; });
      indefinite.isChecked = false;
      compare(routine(t, "potrf"), {fill(uplo), n, indefinite, ourWorkspace(t), kInfo});
      indefinite =
          indefinite.map([&](int i, int j, Number v) { return i == j && i == n / 2 ? NAN : v; });
      compare(routine(t, "potrf"), {fill(uplo), n, indefinite, ourWorkspace(t), kInfo});
    }
  }
}

void lu(char t) {
  for (auto [m, n] : {std::pair{0, 3}, {1, 1}, {300, 40}, {35, 70}, {75, 75}}) {
    const Argument pivots = output(Argument::kPivots, 'i', std::min(m, n));
    const Arguments factored = compare(
        routine(t, "getrf"), {m, n, conditioned(t, m, n, 5), ourWorkspace(t), pivots, kInfo});
    if (m != n) continue;
    // Only the first member was factored.
    Routine solve = routine(t, "getrs");
    solve.reference = [&](Arguments& a, int member) {
      if (member == 0) callReference(t, "getrs", a, member);
    };
    for (char op : {'N', 'T', 'C'}) {
      compare(solve, {operation(op), n, 4, factored[2], factored[4], matrix(t, n, 4),
                      ourWorkspace(t), kInfo});
    }
  }
}

void qr(char t) {
  const std::string family = isComplex(t) ? "un" : "or";
  for (auto [m, n] : {std::pair{0, 0}, {1, 1}, {290, 35}, {9, 20}}) {
    const int k = std::min(m, n);
    const Arguments factored =
        compare(routine(t, "geqrf"), {m, n, matrix(t, m, n), array(t, k + 1), workspace(t), kInfo});
    const Argument &vectors = factored[2], &tau = factored[3];
    for (int used : {k, k / 2}) {
      compare(routine(t, family + "gqr"), {m, k, used, vectors, tau, workspace(t), kInfo});
    }
    for (char op : {'N', isComplex(t) ? 'C' : 'T'}) {
      compare(routine(t, family + "mqr"), {side('L'), operation(op), m, 5, k, vectors, tau,
                                           matrix(t, m, 5), workspace(t), kInfo});
      compare(routine(t, family + "mqr"), {side('R'), operation(op), 5, m, k, vectors, tau,
                                           matrix(t, 5, m), workspace(t), kInfo});
    }
  }
}

// Eigenvectors are unique only up to a phase, so they are checked by their definition.
void expectEigenvectors(char uplo, int n, const Argument& a, const Argument& v, const Argument& w) {
  const double tolerance = (realOf(a.type) == 's' ? 2e-6 : 4e-15) * (n + 4);
  const auto at = [](const Argument& m, int i, int j) { return m.get(0, i + j * m.value); };
  for (int j = 0; j < n; ++j) {
    for (int i = 0; i < n; ++i) {
      Number image = 0, overlap = 0;
      for (int k = 0; k < n; ++k) {
        const Number element = (uplo == 'L') == (i > k) ? at(a, i, k) : std::conj(at(a, k, i));
        image += (i == k ? element.real() : element) * at(v, k, j);
        overlap += std::conj(at(v, k, i)) * at(v, k, j);
      }
      EXPECT(std::abs(image - w.get(0, j) * at(v, i, j)) < tolerance);
      EXPECT(std::abs(overlap - Number(i == j)) < tolerance);
    }
  }
}

void eigenvalues(char t) {
  Routine solver = routine(t, isComplex(t) ? "heevd" : "syevd");
  solver.reference = [&](Arguments& a, int member) {
    Arguments values = {{Argument::kOption, 0, 'N'}, a[1], a[2], a[3], a[4], workspace(t), kInfo};
    if (isComplex(t)) values.insert(values.end() - 1, array('d', 3 * a[2].value + 1));
    callReference(t, isComplex(t) ? "heev" : "syev", values, member);
    a[4] = values[4], a[6].set(member, 0, values.back().get(member, 0));
  };
  for (int n : {0, 1, 2, 70}) {
    for (char uplo : {'U', 'L'}) {
      // The second has one eigenvalue many times over.
      Argument a = matrix(t, n, n).map([&](int, int, Number v) { return uplo == 'U' ? v : 0.25; });
      a.isChecked = false;
      for (int job : {HIPSOLVER_EIG_MODE_NOVECTOR, HIPSOLVER_EIG_MODE_VECTOR}) {
        const Arguments got =
            compare(solver, {job, fill(uplo), n, a, array(realOf(t), n + 1), workspace(t), kInfo});
        if (job == HIPSOLVER_EIG_MODE_VECTOR) expectEigenvectors(uplo, n, a, got[3], got[4]);
      }
    }
  }
}

void statuses() {
  hipsolverHandle_t handle;
  EXPECT(hipsolverDnCreate(&handle) == HIPSOLVER_STATUS_SUCCESS);
  const std::vector<float> before(4, 3);
  float* a = upload(before);
  int size = 0, *info = upload(std::vector{9});
  constexpr hipblasFillMode_t kLower = HIPBLAS_FILL_MODE_LOWER;
  EXPECT(hipsolverDnSpotrf_bufferSize(handle, kLower, 2, a, 2, &size) == HIPSOLVER_STATUS_SUCCESS);
  EXPECT(size > 0);
  EXPECT(hipsolverSgetrf_bufferSize(nullptr, 2, 2, a, 2, &size) ==
         HIPSOLVER_STATUS_NOT_INITIALIZED);
  EXPECT(hipsolverDnSpotrf(handle, kLower, 2, a, 1, a, size, info) ==
         HIPSOLVER_STATUS_INVALID_VALUE);
  EXPECT(hipsolverDnSpotrf(handle, hipblasFillMode_t(0), 2, a, 2, a, size, info) ==
         HIPSOLVER_STATUS_INVALID_ENUM);
  EXPECT(hipsolverDnSgesvd_bufferSize(handle, 2, 2, &size) == HIPSOLVER_STATUS_NOT_SUPPORTED);
  EXPECT(download(a, 4) == before && download(info, 1)[0] == 9);
  EXPECT(hipsolverDnDestroy(handle) == HIPSOLVER_STATUS_SUCCESS);
}

void cases(char t) {
  statuses();
  cholesky(t);
  lu(t);
  qr(t);
  eigenvalues(t);
}

}  // namespace

int main(int argc, char** argv) { return run(argc, argv, cases); }
