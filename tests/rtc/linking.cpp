#include "fixture.h"
#include "support/files.h"
#include "support/paths.h"
#include "support/process.h"

namespace {

struct Link {
  Link() {
    hiprtcJIT_option options[] = {HIPRTC_JIT_ERROR_LOG_BUFFER,
                                  HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
    void* values[] = {errors, reinterpret_cast<void*>(sizeof errors)};
    OK(hiprtcLinkCreate(2, options, values, &handle));
  }
  ~Link() { hiprtcLinkDestroy(handle); }

  hiprtcResult add(std::string bytes, hiprtcJITInputType type = HIPRTC_JIT_INPUT_LLVM_BITCODE) {
    return hiprtcLinkAddData(handle, type, bytes.data(), bytes.size(), "", 0, nullptr, nullptr);
  }
  hiprtcResult addFile(const std::string& path, hiprtcJITInputType type) {
    return hiprtcLinkAddFile(handle, type, path.c_str(), 0, nullptr, nullptr);
  }
  // Empty if it fails.
  std::string complete() {
    void* code = nullptr;
    size_t size = 0;
    const hiprtcResult result = hiprtcLinkComplete(handle, &code, &size);
    CHECK(result == (code ? HIPRTC_SUCCESS : HIPRTC_ERROR_LINKING));
    return code ? std::string(static_cast<char*>(code), size) : "";
  }

  hiprtcLinkState handle = nullptr;
  char errors[2000] = "";
};

std::string bitcodeOf(const std::string& source) {
  const Program program(source);
  program.mustCompile({"-fgpu-rdc"});
  return program.bitcode();
}

void hipcc(const std::vector<std::string>& arguments) {
  std::vector<std::string> command{chip::installRoot() / "bin/hipcc"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const chip::ProcessResult result = chip::runProcess(command);
  INFO(result.output);
  OK(result.status);
}

}  // namespace

TEST_CASE("Programs link with each other and with what hipcc has built", "[device]") {
  const Program caller(
      "extern __device__ int base; __device__ int bundled(), archived();"
      "template <int N> __global__ void sum(int* out) { *out = N + base + bundled() + archived(); "
      "}");
  OK(hiprtcAddNameExpression(caller.handle, "sum<1>"));
  caller.mustCompile({"-fgpu-rdc"});
  CHECK(caller.code().empty());

  const chip::ScratchFolder scratch;
  chip::writeFile(scratch / "a.hip", "__device__ int NAME() { return VALUE; }");
  hipcc({"-fgpu-rdc", "--cuda-device-only", "--gpu-bundle-output", "-c", "-emit-llvm",
         "-DNAME=bundled", "-DVALUE=300", scratch / "a.hip", "-o", scratch / "bundle.bc"});
  hipcc({"-fgpu-rdc", "-c", "-DNAME=archived", "-DVALUE=4000", scratch / "a.hip", "-o",
         scratch / "a.o"});
  OK(chip::runProcess({ARCHIVER, "rc", scratch / "lib.a", scratch / "a.o"}).status);

  Link link;
  OK(link.add(caller.bitcode()));
  OK(link.add(bitcodeOf("__device__ int base = 20;")));
  OK(link.addFile(scratch / "bundle.bc", HIPRTC_JIT_INPUT_LLVM_BUNDLED_BITCODE));
  OK(link.addFile(scratch / "lib.a", HIPRTC_JIT_INPUT_LLVM_ARCHIVES_OF_BUNDLED_BITCODE));
  const std::string code = link.complete();
  INFO(link.errors);
  CHECK(Module(code).run(caller.lowered("sum<1>")) == 4321);
}

TEST_CASE("A link that fails says why") {
  Link link;
  CHECK(link.complete().empty());
  CHECK(mentions(link.errors, "nothing to link"));
  OK(link.add(bitcodeOf("__device__ int elsewhere();" + kernelOf("elsewhere()"))));
  CHECK(link.complete().empty());
  CHECK(mentions(link.errors, "elsewhere() has no definition"));
  OK(link.add("not bitcode"));
  CHECK(link.complete().empty());
  CHECK(mentions(link.errors, "not bitcode"));

  CHECK(link.add("ptx", HIPRTC_JIT_INPUT_PTX) == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(link.add("") == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(link.add("CCOB damaged") == HIPRTC_ERROR_INVALID_INPUT);
  CHECK(link.addFile("/", HIPRTC_JIT_INPUT_LLVM_BITCODE) == HIPRTC_ERROR_PROGRAM_CREATION_FAILURE);
  CHECK(link.addFile("missing", HIPRTC_JIT_INPUT_LLVM_BITCODE) ==
        HIPRTC_ERROR_PROGRAM_CREATION_FAILURE);
  OK(hiprtcLinkDestroy(link.handle));
  CHECK(hiprtcLinkDestroy(link.handle) == HIPRTC_ERROR_INVALID_INPUT);
}
