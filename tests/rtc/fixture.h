#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/hiprtc.h>

#include <catch2/catch_test_macros.hpp>
#include <optional>
#include <string>
#include <vector>

#define OK(call) REQUIRE(int(call) == 0)

using Texts = std::vector<const char*>;

struct Program {
  explicit Program(const std::string& source, const Texts& headerNames = {},
                   const Texts& headers = {}) {
    hiprtcCreateProgram(&handle, source.c_str(), "my \"program\".cu", int(headers.size()),
                        headers.data(), headerNames.data());
  }
  ~Program() { hiprtcDestroyProgram(&handle); }

  hiprtcResult compile(const Texts& options = {}) const {
    return hiprtcCompileProgram(handle, int(options.size()), options.data());
  }
  void mustCompile(const Texts& options = {}) const {
    const hiprtcResult result = compile(options);
    INFO(log());
    OK(result);
  }

  std::string log() const { return read(hiprtcGetProgramLogSize, hiprtcGetProgramLog); }
  std::string code() const { return read(hiprtcGetCodeSize, hiprtcGetCode); }
  std::string bitcode() const { return read(hiprtcGetBitcodeSize, hiprtcGetBitcode); }
  const char* lowered(const char* expression) const {
    const char* name = "";
    OK(hiprtcGetLoweredName(handle, expression, &name));
    return name;
  }

  hiprtcProgram handle = nullptr;

 private:
  std::string read(auto getSize, auto get) const {
    size_t size = 0;
    getSize(handle, &size);
    std::string bytes(size, '?');
    get(handle, bytes.data());
    return bytes;
  }
};

struct Module {
  explicit Module(const std::string& code) { OK(hipModuleLoadData(&handle, code.data())); }
  ~Module() { (void)hipModuleUnload(handle); }

  // What one thread of `kernel(int*)` writes.
  int run(const char* kernel = "kernel") const {
    hipFunction_t function = nullptr;
    OK(hipModuleGetFunction(&function, handle, kernel));
    int *out = nullptr, result = 0;
    OK(hipMalloc(&out, sizeof result));
    void* arguments[] = {&out};
    OK(hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, nullptr, arguments, nullptr));
    OK(hipMemcpy(&result, out, sizeof result, hipMemcpyDeviceToHost));
    OK(hipFree(out));
    return result;
  }

  hipModule_t handle = nullptr;
};

inline std::string kernelOf(const std::string& expression) {
  return "extern \"C\" __global__ void kernel(int* out) { *out = " + expression + "; }";
}

inline bool mentions(const std::string& text, const std::string& part) {
  return text.find(part) != std::string::npos;
}

class Variable {
 public:
  Variable(const char* name, const std::string& value) : name_(name) {
    if (const char* old = getenv(name)) old_ = old;
    setenv(name, value.c_str(), 1);
  }
  ~Variable() { old_ ? setenv(name_, old_->c_str(), 1) : unsetenv(name_); }

 private:
  const char* name_;
  std::optional<std::string> old_;
};
