#include <sys/resource.h>

#include <thread>

#include "fixture.h"
#include "support/files.h"

TEST_CASE("Headers in memory come before files, under any name", "[device]") {
  const Program program(
      "\xef\xbb\xbf#include \"one.h\"\r\n#include <deep/two.h>\r\n#include \"../four.h\"\r\n"
      "#include \"/no such folder/eight.h\"\r\n#include <hip/hip_runtime.h>\r\n" +
          kernelOf("ONE + TWO + FOUR + EIGHT + SIXTEEN"),
      {"one.h", "deep/two.h", "../four.h", "/no such folder/eight.h", "deep/beside.h"},
      {"#define ONE 1", "#define TWO 2\n#include \"beside.h\"", "#define FOUR 4", "#define EIGHT 8",
       "#define SIXTEEN 16"});
  program.mustCompile();
  CHECK(program.log().empty());
  CHECK(Module(program.code()).run() == 31);
}

TEST_CASE("An option with spaces or quotes stays one option", "[device]") {
  const Variable appended("HIPRTC_COMPILE_OPTIONS_APPEND", R"("-DLAST=3000 + 1000" -UGONE)");
  const Program program("#ifdef GONE\n#error\n#endif\n" +
                        kernelOf("sizeof(TEXT) + (SUM) + QUOTE + sizeof(TYPE) * 100 + LAST"));
  program.mustCompile({"--offload-arch=gfx90a:xnack-", "--gpu-architecture=compute_52",
                       R"(-DTEXT="a 'b' \"c\" $d")", "-D SUM=10 + 20", "-D", "QUOTE='\"'",
                       "--define-macro=TYPE=unsigned short", "-DGONE", "", "--std=c++14",
                       "-munsafe-fp-atomics", "--fmad=false", "-Wall", "-Werror"});
  CHECK(Module(program.code()).run() == 13 + 30 + '"' + 200 + 4000);
}

TEST_CASE("Subnormal numbers are flushed on request", "[device]") {
  const std::string source =
      "__device__ float tiny = 0x1p-140f;\n" + kernelOf("tiny * 0x1p100f * 0x1p42f + 1");
  for (const auto& [option, expected] :
       {std::pair{"--ftz=false", 5}, {"--ftz=true", 1}, {"-fgpu-flush-denormals-to-zero", 1}}) {
    const Program program(source);
    program.mustCompile({option});
    CHECK(Module(program.code()).run() == expected);
  }
}

TEST_CASE("The kernel language needs no header, and leaves room for a program's own types",
          "[device]") {
  const Program program(
      "typedef unsigned long long uint64_t; typedef long long int64_t; typedef unsigned uint32_t;\n"
      "#include <cstdint>\n#include <limits>\n" +
      kernelOf("__half2float(__float2half(3)) * sqrtf(16) + hipCrealf(make_hipComplex(100, 0)) + "
               "cooperative_groups::this_thread_block().size() * std::uint64_t(1000)"));
  program.mustCompile();
  CHECK(Module(program.code()).run() == 1112);
}

TEST_CASE("Name expressions instantiate templates and name variables", "[device]") {
  const Program program(R"(
    namespace space {
      __constant__ int added;
      static __device__ int unused[3];
      template <class T, int N> __global__ void fill(T* out) { *out = N + added; }
    }
    static __global__ void over(int* out) { *out = 5; }
    static __global__ void over(float* out) { *out = 6; }
    __global__ void plain(int* out) { *out = 7; })");
  const char* const overload = "static_cast<void (*)(int*)>(over)";
  for (const char* expression : {"space::fill<int, 1 + 1>", "&space::fill<int, 30>", overload,
                                 "&space::added", "space::unused", "plain"})
    OK(hiprtcAddNameExpression(program.handle, expression));
  const char* name = nullptr;
  CHECK(hiprtcGetLoweredName(program.handle, "plain", &name) ==
        HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION);
  program.mustCompile({"-std=c++11"});
  CHECK(hiprtcGetLoweredName(program.handle, "other", &name) ==
        HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
  CHECK(hiprtcAddNameExpression(program.handle, "late") ==
        HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION);
  CHECK(program.lowered("space::fill<int, 1 + 1>") == std::string("_ZN5space4fillIiLi2EEEvPT_"));

  const Module module(program.code());
  void* address = nullptr;
  size_t size = 0;
  OK(hipModuleGetGlobal(&address, &size, module.handle, program.lowered("space::unused")));
  CHECK(size == 12);
  OK(hipModuleGetGlobal(&address, &size, module.handle, program.lowered("&space::added")));
  OK(hipMemsetD32(address, 100, 1));
  CHECK(module.run(program.lowered("space::fill<int, 1 + 1>")) == 102);
  CHECK(module.run(program.lowered("&space::fill<int, 30>")) == 130);
  CHECK(module.run(program.lowered(overload)) == 5);
  CHECK(module.run(program.lowered("plain")) == 7);
}

TEST_CASE("Threads compile at once, and share a cold cache", "[device]") {
  const chip::ScratchFolder cache;
  std::vector<std::string> codes(4);
  {
    const Variable folder("CHIP_CACHE_DIR", cache.path());
    std::vector<std::jthread> threads;
    for (size_t i = 0; i < codes.size(); ++i) {
      threads.emplace_back([&, i] {
        const Program program(kernelOf(std::to_string(i / 2)));
        program.compile();
        codes[i] = program.code();
      });
    }
    threads.clear();
  }
  for (size_t i = 0; i < codes.size(); ++i) CHECK(Module(codes[i]).run() == int(i / 2));
}

TEST_CASE("The log names the program and the line") {
  const Program broken("\n" + kernelOf("missing"));
  CHECK(broken.compile() == HIPRTC_ERROR_COMPILATION);
  CHECK(mentions(broken.log(), "my \"program\".cu:2:54: error: use of undeclared identifier"));
  CHECK(broken.log().back() == '\0');
  CHECK(broken.code().empty());
  CHECK(broken.compile({"--no-such-option"}) == HIPRTC_ERROR_INVALID_OPTION);

  broken.mustCompile({"-Dmissing=1.5"});
  CHECK(mentions(broken.log(), "warning: implicit conversion"));

  const Program refused("__device__ int elsewhere();\n" + kernelOf("elsewhere()"));
  CHECK(refused.compile() == HIPRTC_ERROR_COMPILATION);
  CHECK(mentions(refused.log(), ".cu:2:"));
  CHECK(mentions(refused.log(), "elsewhere() has no definition"));

  const Program misnamed(kernelOf("1"));
  OK(hiprtcAddNameExpression(misnamed.handle, "absent<int>"));
  CHECK(misnamed.compile() == HIPRTC_ERROR_COMPILATION);
  CHECK(mentions(misnamed.log(), "name expressions:1"));
}

TEST_CASE("A second compilation comes from the cache, until something that it read changes") {
  const chip::ScratchFolder scratch;
  const Variable cache("CHIP_CACHE_DIR", scratch / "cache"), quiet("CHIP_LOGLEVEL", "off");
  const std::filesystem::path folder = scratch / "my \"headers\"";
  create_directory(folder);
  chip::writeFile(folder / "disk.h", "#define DISK 1");
  const std::string include = "-I " + folder.string();
  const std::string source =
      "#include <disk.h>\n#include \"memory.h\"\n#warning noted\n" + kernelOf("DISK + MEMORY");
  const auto pageFaultsOfChildren = [] {
    rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_minflt;
  };
  const auto isCached = [&](const char* header, const char* option) {
    // The compiler finds another scratch folder.
    const Variable nowhere("TMPDIR", scratch / "missing");
    const Program program(source, {"memory.h"}, {header});
    OK(hiprtcAddNameExpression(program.handle, "kernel"));
    const long before = pageFaultsOfChildren();
    program.mustCompile({include.c_str(), option});
    CHECK((mentions(program.log(), "noted") && program.lowered("kernel") == std::string("kernel")));
    return pageFaultsOfChildren() == before;
  };
  const Program first(source, {"memory.h"}, {"#define MEMORY 1"});
  OK(hiprtcAddNameExpression(first.handle, "kernel"));
  first.mustCompile({include.c_str(), "-O2"});

  CHECK(isCached("#define MEMORY 1", "-O2"));
  CHECK_FALSE(isCached("#define MEMORY 2", "-O2"));
  CHECK_FALSE(isCached("#define MEMORY 1", "-O1"));
  chip::writeFile(folder / "disk.h", "#define DISK 2");
  CHECK_FALSE(isCached("#define MEMORY 1", "-O2"));

  chip::writeFile(folder / "unrelated.h", "");
  CHECK(isCached("#define MEMORY 1", "-O2"));
  // It hides one of the headers that every program gets.
  create_directory(folder / "hip");
  chip::writeFile(folder / "hip/host_defines.h", "#include_next <hip/host_defines.h>");
  CHECK_FALSE(isCached("#define MEMORY 1", "-O2"));
}

TEST_CASE("Bad arguments and stale handles are refused") {
  hiprtcProgram handle = nullptr;
  size_t size = 0;
  const char* const none = nullptr;
  CHECK(hiprtcCreateProgram(nullptr, "", "", 0, nullptr, nullptr) == HIPRTC_ERROR_INVALID_PROGRAM);
  CHECK(hiprtcCreateProgram(&handle, none, "", 0, &none, &none) == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(hiprtcCreateProgram(&handle, "", "", -1, &none, &none) == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(hiprtcCreateProgram(&handle, "", "", 1, &none, &none) == HIPRTC_ERROR_INVALID_INPUT);
  OK(hiprtcCreateProgram(&handle, "", nullptr, 0, nullptr, nullptr));
  CHECK(hiprtcCompileProgram(handle, 1, &none) == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(hiprtcGetCodeSize(handle, nullptr) == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(hiprtcGetBitcodeSize(handle, &size) == HIPRTC_ERROR_INVALID_PROGRAM);
  hiprtcProgram stale = handle;
  OK(hiprtcDestroyProgram(&handle));
  CHECK(hiprtcGetCodeSize(stale, &size) == HIPRTC_ERROR_INVALID_PROGRAM);
  CHECK(hiprtcDestroyProgram(&stale) == HIPRTC_ERROR_INVALID_PROGRAM);
  CHECK(hiprtcGetErrorString(HIPRTC_ERROR_LINKING) == std::string("HIPRTC_ERROR_LINKING"));
  int major = 0, minor = 0;
  OK(hiprtcVersion(&major, &minor));
  CHECK(major == 9);
}
