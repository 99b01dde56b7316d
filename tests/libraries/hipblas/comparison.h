// Runs a routine in each of its forms, and compares all of its data with what the reference BLAS or
// LAPACK makes of it in double precision. Functions are found by name, so a case is one line.
#pragma once

#include <complex>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace comparison {

using Number = std::complex<double>;

// A type is one of BLAS's letters, or h (half), b (bfloat16), q (int8), i (int32) or x (an index of
// the function's width).
inline bool isComplex(char type) { return type == 'c' || type == 'z'; }
inline char realOf(char type) { return type == 'c' ? 's' : type == 'z' ? 'd' : type; }

constexpr int kBatch = 3;

struct Argument {
  enum Kind {
    kOption,  // a letter for the reference
    kSize,
    kScalar,  // where the pointer mode says
    kArray,
    kResult,    // one for each member, where the pointer mode says
    kPivots,    // on the device, end to end
    kInfo,      // one for each member, on the device
    kHostInfo,  // one in all
    kWorkspace,
    kCompute,
  };
  enum Audience { kBoth, kUs, kReference };

  Kind kind;
  int64_t value = 0;  // or the increment or leading dimension
  char type = 0;
  int64_t length = 0;  // of one member
  std::vector<double> parts;
  bool hasStep = false, namesType = false, isChecked = true;
  Audience audience = kBoth;

  Argument(int size) : kind(kSize), value(size) {}
  Argument(Kind kind, int64_t value, char type) : kind(kind), value(value), type(type) {}

  Number get(int member, int64_t i) const;
  void set(int member, int64_t i, Number number);
  double* data(int member) { return parts.data() + member * length * (isComplex(type) ? 2 : 1); }

  // Sets each element of each member to change(i, j, element).
  Argument map(const std::function<Number(int, int, Number)>& change) const;
  Argument nans() const;
  Argument withType() const;
  Argument onlyFor(Audience who) const;
};

using Arguments = std::vector<Argument>;

Argument operation(char letter);
Argument fill(char letter);
Argument diagonal(char letter);
Argument side(char letter);
Argument scalar(char type, Number number);
// Random data, with padding.
Argument array(char type, int64_t length);
Argument vector(char type, int n, int increment);
Argument matrix(char type, int rows, int columns, int padding = 3);
Argument output(Argument::Kind kind, char type, int64_t length = 1);

// Calls the function of that name with arguments that are all integers or pointers.
int callByName(const std::string& name, std::vector<intptr_t> words);
// Calls the double-precision reference, such as "gemm", on one member.
void callReference(char type, const std::string& routine, Arguments& arguments, int member);

enum Forms { kSingle = 1, kArrays = 2, kStrided = 4, kAllForms = 7 };

struct Routine {
  std::string prefix, name;  // such as "Sc" and "nrm2"
  char type;
  // Replaces the reference of the same name.
  std::function<void(Arguments&, int member)> reference;
  int forms = kAllForms;
  bool has64 = true, isEx = false;
};

inline std::string prefixOf(char type) { return {char(type - 'a' + 'A')}; }

// Returns what the last form computed.
Arguments compare(const Routine& routine, const Arguments& arguments);
inline Arguments compare(char type, const std::string& name, const Arguments& arguments) {
  return compare({prefixOf(type), name, type}, arguments);
}

// The main function of a test: PROGRAM LIBRARY TYPES. Runs the cases for each type.
int run(int argc, char** argv, void (*cases)(char type));
const std::string& library();

}  // namespace comparison
