#include "comparison.h"

#include <dlfcn.h>
#include <hip/hip_bfloat16.h>
#include <hip/hip_fp16.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <deque>
#include <map>
#include <utility>

#include "check.h"

namespace comparison {
namespace {

using enum Argument::Kind;

std::string theLibrary;
void* theHandle;
void* theReference;
int theCallCount;

// One of the ways to call a routine.
struct Variant {
  Forms form;
  bool is64, isV2, isDn, scalarsAreOnDevice;
};

template <class Action>
void withStorage(char type, bool is64, Action action) {
  switch (realOf(type)) {
    case 's':
      return action(float{});
    case 'd':
      return action(double{});
    case 'h':
      return action(__half{});
    case 'b':
      return action(hip_bfloat16{});
    case 'q':
      return action(int8_t{});
    default:
      return type == 'x' && is64 ? action(int64_t{}) : action(int32_t{});
  }
}

// An argument's data as the library takes it.
struct Buffer {
  std::vector<char> host;
  char* device = nullptr;
  char** members = nullptr;

  Buffer(const Argument& argument, const Variant& variant) {
    withStorage(argument.type, variant.is64, [&]<class S>(S) {
      host.resize(argument.parts.size() * sizeof(S) + 1);
      std::transform(argument.parts.begin(), argument.parts.end(),
                     reinterpret_cast<S*>(host.data()), [](double part) {
                       return S(std::conditional_t < sizeof(S) == 2, float, double > (part));
                     });
    });
    const bool followsMode = argument.kind == kScalar || argument.kind == kResult;
    if (argument.kind == kHostInfo || (followsMode && !variant.scalarsAreOnDevice)) return;
    device = upload(host);
    if (argument.kind != kArray || variant.form != kArrays) return;
    const size_t each = (host.size() - 1) / kBatch;
    members = upload(std::vector{device, device + each, device + 2 * each});
  }

  ~Buffer() {
    OK(hipFree(device));
    OK(hipFree(members));
  }

  intptr_t address() const {
    return members ? intptr_t(members) : device ? intptr_t(device) : intptr_t(host.data());
  }

  void readInto(Argument& argument, const Variant& variant) {
    if (device) host = download(device, host.size());
    withStorage(argument.type, variant.is64, [&]<class S>(S) {
      for (size_t i = 0; i < argument.parts.size(); ++i) {
        const S part = reinterpret_cast<S*>(host.data())[i];
        argument.parts[i] = double(std::conditional_t < sizeof(S) == 2, float, S > (part));
      }
    });
  }
};

std::string nameOf(const Routine& routine, const Variant& variant) {
  std::string stem = routine.prefix + routine.name;
  const std::string width = variant.is64 ? "_64" : "";
  if (theLibrary == "rocblas") {
    std::ranges::transform(stem, stem.begin(), tolower);
    const char* form = variant.form == kSingle   ? ""
                       : variant.form == kArrays ? "_batched"
                                                 : "_strided_batched";
    return "rocblas_" + stem + form + (routine.isEx ? "_ex" : "") + width;
  }
  const char* form = variant.form == kSingle   ? ""
                     : variant.form == kArrays ? "Batched"
                                               : "StridedBatched";
  stem[0] = char(toupper(stem[0]));
  return theLibrary + (variant.isDn ? "Dn" : "") + stem + form + (routine.isEx ? "Ex" : "") +
         (variant.isV2 ? "_v2" : "") + width;
}

int codeOf(char type, const Variant& variant) {
  static const std::map<char, std::pair<int, int>> kCodes = {
      {'h', {150, HIP_R_16F}}, {'s', {151, HIP_R_32F}}, {'d', {152, HIP_R_64F}},
      {'c', {154, HIP_C_32F}}, {'z', {155, HIP_C_64F}}, {'q', {160, HIP_R_8I}},
      {'i', {162, HIP_R_32I}}, {'b', {168, HIP_R_16BF}}};
  return variant.isV2 ? kCodes.at(type).second : kCodes.at(type).first;
}

Arguments callLibrary(const Routine& routine, const Variant& variant, Arguments arguments) {
  std::vector<intptr_t> words = {intptr_t(theHandle)};
  std::deque<Buffer> buffers;
  bool needsCount = variant.form != kSingle;
  for (const Argument& argument : arguments) {
    Buffer& buffer = buffers.emplace_back(argument, variant);
    if (argument.audience == Argument::kReference) continue;
    if (needsCount && (argument.kind == kResult || argument.kind == kCompute)) {
      words.push_back(kBatch);
      needsCount = false;
    }
    if (argument.kind == kOption || argument.kind == kSize) {
      words.push_back(argument.value);
    } else if (argument.kind == kCompute) {
      // GEMM's second version has codes of its own.
      words.push_back(variant.isV2 && routine.name == "gemm" ? argument.value
                                                             : codeOf(argument.type, variant));
    } else if (argument.kind == kWorkspace) {
      // As in cuSOLVER, the Dn forms of the solves take none, and that of getrf takes no size.
      if (variant.isDn && (routine.name.ends_with("trs") || variant.form == kArrays)) continue;
      words.push_back(buffer.address());
      if (!variant.isDn || routine.name != "getrf") words.push_back(argument.length);
    } else {
      words.push_back(buffer.address());
      if (argument.namesType) words.push_back(codeOf(argument.type, variant));
      if (argument.hasStep) words.push_back(argument.value);
      const bool hasStride = argument.kind == kArray || argument.kind == kPivots;
      if (variant.form == kStrided && hasStride) words.push_back(argument.length);
    }
  }
  if (needsCount) words.push_back(kBatch);

  if (theLibrary != "hipsolver") {
    const char* setMode =
        theLibrary == "rocblas" ? "rocblas_set_pointer_mode" : "hipblasSetPointerMode";
    EXPECT(callByName(setMode, {intptr_t(theHandle), variant.scalarsAreOnDevice}) == 0);
  }
  const std::string name = nameOf(routine, variant);
  const int status = callByName(name, words);
  if (status != 0) std::printf("%s returned %d\n", name.c_str(), status);
  EXPECT(status == 0);
  for (size_t i = 0; i < arguments.size(); ++i) buffers[i].readInto(arguments[i], variant);
  return arguments;
}

// Relative to the largest element. The narrow types are rounded once.
double toleranceOf(char type) {
  switch (realOf(type)) {
    case 's':
      return 1e-4;
    case 'd':
      return 1e-12;
    case 'h':
      return 1e-3;
    case 'b':
      return 8e-3;
    default:
      return 0;
  }
}

std::string describe(const Arguments& arguments) {
  std::string text;
  for (const Argument& argument : arguments) {
    if (argument.kind == kOption) text += std::string(" ") + argument.type;
    if (argument.kind == kSize) text += " " + std::to_string(argument.value);
    if (argument.kind == kScalar) text += " " + std::to_string(argument.parts[0]);
    if (argument.hasStep) text += " [" + std::to_string(argument.value) + "]";
  }
  return text;
}

// Members that the form leaves out must be as they were, like the padding.
void expectClose(const std::string& name, const Variant& variant, const Arguments& before,
                 const Arguments& expected, const Arguments& got) {
  for (size_t a = 0; a < got.size(); ++a) {
    if (!got[a].isChecked || got[a].kind == kWorkspace || got[a].audience == Argument::kReference)
      continue;
    const bool isOne = variant.form == kSingle || got[a].kind == kHostInfo;
    const size_t size = got[a].parts.size(), used = isOne ? size / kBatch : size;
    double largest = 1;
    for (double part : expected[a].parts) largest = std::fmax(largest, std::fabs(part));
    for (size_t i = 0; i < size; ++i) {
      const double want = (i < used ? expected : before)[a].parts[i], have = got[a].parts[i];
      if (std::fabs(want - have) <= toleranceOf(got[a].type) * largest) continue;
      if (std::isnan(want) && std::isnan(have)) continue;
      std::printf("%s%s, scalars on the %s: part %zu of argument %zu is %g, not %g\n", name.c_str(),
                  describe(before).c_str(), variant.scalarsAreOnDevice ? "device" : "host", i, a,
                  have, want);
      EXPECT(!"equal to the reference");
    }
  }
}

}  // namespace

// On x86-64, each integer or pointer takes one word, and a function ignores any extra ones.
int callByName(const std::string& name, std::vector<intptr_t> words) {
  void* function = dlsym(name.ends_with('_') ? theReference : RTLD_DEFAULT, name.c_str());
  if (!function) std::printf("%s is not exported\n", name.c_str());
  EXPECT(function);
  constexpr size_t kMostWords = 32;
  words.resize(kMostWords, 1);  // Fortran takes the lengths of its strings last
  return [&]<size_t... kPlaces>(std::index_sequence<kPlaces...>) {
    return reinterpret_cast<int (*)(decltype(intptr_t(kPlaces))...)>(function)(words[kPlaces]...);
  }(std::make_index_sequence<kMostWords>());
}

void callReference(char type, const std::string& routine, Arguments& arguments, int member) {
  std::vector<intptr_t> words;
  std::deque<std::vector<int>> integers;
  const auto passInteger = [&](int64_t value) {
    words.push_back(intptr_t(integers.emplace_back(1, int(value)).data()));
  };
  std::vector<std::pair<double*, const std::vector<int>*>> results;
  for (Argument& argument : arguments) {
    if (argument.audience == Argument::kUs || argument.kind == kCompute) continue;
    double* data = argument.data(member);
    if (argument.kind == kOption) {
      words.push_back(intptr_t(&argument.type));
    } else if (argument.kind == kSize) {
      passInteger(argument.value);
    } else if (argument.kind >= kPivots && argument.kind <= kHostInfo) {
      words.push_back(intptr_t(integers.emplace_back(data, data + argument.length).data()));
      results.emplace_back(data, &integers.back());
    } else {
      words.push_back(intptr_t(data));
      if (argument.hasStep) passInteger(argument.value);
      if (argument.kind == kWorkspace) passInteger(argument.length);
    }
  }
  callByName((isComplex(type) ? "z" : "d") + routine + "_", words);
  for (const auto& [data, values] : results) std::ranges::copy(*values, data);
}

Arguments compare(const Routine& routine, const Arguments& arguments) {
  Arguments expected = arguments, got;
  for (int member = 0; member < kBatch; ++member) {
    if (routine.reference) {
      routine.reference(expected, member);
    } else {
      callReference(routine.type, routine.name, expected, member);
    }
  }
  // A routine's cases take the spellings and pointer modes in turn.
  static std::map<std::string, unsigned> turns;
  const unsigned turn = turns[routine.prefix + routine.name]++;
  for (Forms form : {kSingle, kArrays, kStrided}) {
    if (!(routine.forms & form)) continue;
    const unsigned choice = turn + turn / 8 + form;
    const bool hasV2 = theLibrary == "hipblas" && (routine.isEx || isComplex(routine.type));
    const Variant variant = {form, routine.has64 && (choice & 2), hasV2 && (choice & 4),
                             theLibrary == "hipsolver" && (choice & 1), bool(choice & 1)};
    got = callLibrary(routine, variant, arguments);
    expectClose(nameOf(routine, variant), variant, arguments, expected, got);
    ++theCallCount;
  }
  return got;
}

const std::string& library() { return theLibrary; }

int run(int argc, char** argv, void (*cases)(char type)) {
  constexpr int kSkipped = 4;
  EXPECT(argc == 3);
  theLibrary = argv[1];
  // Local, or its routines would take the place of those that OpenBLAS's LAPACK calls.
  theReference = dlopen(REFERENCE_LIBRARY, RTLD_NOW | RTLD_LOCAL);
  EXPECT(theReference);
  EXPECT(dlopen((LIBRARY_FOLDER "/lib" + theLibrary + ".so").c_str(), RTLD_NOW | RTLD_GLOBAL));
  const bool isRocblas = theLibrary == "rocblas";
  EXPECT(callByName(isRocblas ? "rocblas_create_handle" : theLibrary + "Create",
                    {intptr_t(&theHandle)}) == 0);
  for (char type : std::string(argv[2])) {
    if (realOf(type) != 'd' || hasDoubles()) cases(type);
  }
  EXPECT(callByName(isRocblas ? "rocblas_destroy_handle" : theLibrary + "Destroy",
                    {intptr_t(theHandle)}) == 0);
  if (theCallCount == 0) return kSkipped;
  std::printf("PASS: %d calls\n", theCallCount);
  return 0;
}

}  // namespace comparison
