#include "tools/hipcc_command.h"

#include "support/paths.h"
#include "tools/platform_macros.h"
#include "tools/relocatable_code.h"
#include "tools/rocm_libraries.h"

namespace chip::tools {
namespace {

namespace fs = std::filesystem;

// The first with all that the kernel language offers.
constexpr unsigned kDefaultCudaArchitecture = 700;

bool isClang(Dialect dialect) { return dialect == Dialect::ClangCxx || dialect == Dialect::ClangC; }

// A private toolchain has a bare sysroot of its own, which would hide the system's libraries.
// Its configuration file names only that, in a way that fails in a path with spaces.
Arguments systemRootOptions() {
  std::error_code noPrivateToolchain;
  const fs::path toolchain = fs::canonical(dataFile("toolchain"), noPrivateToolchain);
  if (noPrivateToolchain) return {};
  const fs::path root =
      fs::exists("/usr/include/stdio.h") ? "/" : toolchain / "x86_64-conda-linux-gnu/sysroot";
  return {"--no-default-config", "--sysroot=" + root.string(),
          "--gcc-toolchain=" + toolchain.string()};
}

Arguments deviceOptions(const Request& request) {
  Arguments options{"--offload=spirv64", "-nogpulib", "-include",
                    installRoot() / "include/hip/spirv_fixups.h"};
  options.push_back("-fplugin=" + dataFile("frontend.so").string());
  if (!request.stopsBeforeLinking) options.emplace_back("-fplugin-arg-chip-links-now");
  // Clang ignores -g for SPIR-V, but tracks source lines for remarks. The passes' errors use them.
  append(options, {"-Xarch_device", "-Rpass=no-such-pass"});
  if (!request.hasOptimisationLevel && !isClang(request.dialect)) options.emplace_back("-O3");
  append(options, {"-B", helperProgram("wrappers")});
  return options;
}

Arguments cudaOptions(const Request& request) {
  // As -I, to come before a toolkit's folder that the user names.
  const fs::path headers = installRoot() / "include/chip/cuda";
  Arguments options{"-I", headers};
  if (!request.hasHipSources) return options;
  const unsigned architecture =
      request.cudaArchitecture ? request.cudaArchitecture : kDefaultCudaArchitecture;
  append(options, {"-include", headers / "prelude.h", "-Xarch_device",
                   concat("-D__CUDA_ARCH__=", architecture)});
  return options;
}

// Every program needs the folder, where a private toolchain's C++ and OpenMP runtimes are too. It
// must come before any other that has an older C++ runtime: CMake names g++'s.
Arguments libraryFolderOptions() {
  const std::string folder = installRoot() / "lib";
  return {"-L" + folder, "-Xlinker", "--enable-new-dtags", "-Xlinker", "-rpath",
          "-Xlinker",    folder};
}

Arguments runtimeOptions() { return {"-lCHIP", "-pthread"}; }

// As nvcc does, it links device code wherever the inputs have some, with or without -fgpu-rdc.
class DeviceLink {
 public:
  DeviceLink(const Request& request, ClangCommand& command) : command_(command) {
    if (request.stopsBeforeLinking) return;
    isNeeded = request.isRelocatable && request.hasHipSources;
    Arguments objects;
    for (const std::string& object : request.objects) {
      const RelocatableCode code = relocatableCodeIn(object);
      if (code.isLinked) {
        isNeeded = false;
        return;
      }
      (code.bundles.empty() ? hostObjects : objects).push_back(object);
    }
    isNeeded |= !objects.empty();
    std::vector<fs::path> archives = request.libraries.archives();
    if (request.linksDeviceCodeApart) {
      // In a library, their host code is not linked.
      archives.push_back(scratchFile("objects.a"));
      writeArchive(archives.back(), objects);
    }
    for (const fs::path& archive : archives) addArchive(archive);
  }

  bool isNeeded = false;
  Arguments inputs;
  Arguments hostObjects;  // those with no device code to link

 private:
  fs::path scratchFile(std::string_view name) {
    if (!command_.scratch) command_.scratch = std::make_unique<ScratchFolder>();
    return *command_.scratch / name;
  }

  void addArchive(const fs::path& archive) {
    const RelocatableCode code = relocatableCodeIn(archive);
    if (code.isLinked || code.bundles.empty()) return;
    isNeeded = true;
    for (const std::string& bundle : code.bundles) {
      append(inputs, {"-x", "none", scratchFile(concat(inputs.size(), ".o"))});
      writeFile(inputs.back(), bundle);
    }
    // Clang defines the symbols by which host code finds device code only for archives named by
    // path.
    inputs.push_back(archive);
  }

  ClangCommand& command_;
};

}  // namespace

Arguments preprocessorOptions(const Request& request) {
  Arguments options{"-isystem", installRoot() / "include"};
  // Build files define it too, and not always as 1.
  const std::string macro = platformMacro(request.amdTarget.has_value());
  if (std::ranges::count(request.arguments, macro + '=') == 0) options.push_back(macro);
  return options;
}

Arguments linkerOptions() {
  Arguments options = libraryFolderOptions();
  append(options, runtimeOptions());
  return options;
}

ClangCommand clangCommand(const Request& request) {
  ClangCommand command;
  const DeviceLink deviceLink(request, command);
  const bool hasDeviceCode = request.hasHipSources || deviceLink.isNeeded;
  const bool takesLibraries = request.hasInputs && !request.stopsBeforeLinking &&
                              !request.isDeviceOnly && !request.linksPartially;
  if (takesLibraries) requireBuiltLibraries(request.libraries);

  // Clang finds its tools and headers from its real place.
  Arguments& arguments = command.arguments;
  arguments = {fs::canonical(helperProgram("clang++")),
               request.dialect == Dialect::ClangC ? "--driver-mode=gcc" : "--driver-mode=g++",
               "--start-no-unused-arguments", "--hip-path=" + installRoot().string(), "-no-hip-rt"};
  append(arguments, systemRootOptions());
  append(arguments, preprocessorOptions(request));
  if (request.amdTarget && request.hasHipSources) append(arguments, chipMacros(*request.amdTarget));
  if (hasDeviceCode) append(arguments, deviceOptions(request));
  if (request.dialect == Dialect::Cucc) append(arguments, cudaOptions(request));
  if (request.isRelocatable || deviceLink.isNeeded) arguments.emplace_back("-fgpu-rdc");
  if (deviceLink.isNeeded) arguments.emplace_back("--hip-link");
  arguments.emplace_back("--end-no-unused-arguments");

  if (takesLibraries) append(arguments, libraryFolderOptions());
  append(arguments, request.arguments);
  if (request.linksDeviceCodeApart) {
    for (const std::string& object : request.objects) std::erase(arguments, object);
    arguments.emplace_back("-r");
    // Build files ask for the object even when there is nothing to link.
    if (!deviceLink.isNeeded) append(arguments, {"-x", "c++", "/dev/null"});
  } else if (deviceLink.isNeeded) {
    // Clang would give llvm-link an empty module for each, which it warns of.
    for (const std::string& object : deviceLink.hostObjects) {
      const Arguments input{"-x", "none", object};
      const auto found = std::ranges::search(arguments, input);
      if (!found.empty())
        arguments.insert(arguments.erase(found.begin(), found.end() - 1), "-Xlinker");
    }
  }
  append(arguments, deviceLink.inputs);
  if (request.linksDeviceCodeApart || (request.isDeviceOnly && deviceLink.isNeeded))
    arguments.emplace_back("-Wno-unused-command-line-argument");

  const bool usesRuntime = hasDeviceCode || request.asksForRuntime || !isClang(request.dialect);
  if (takesLibraries && usesRuntime && !request.declinesRuntime)
    append(arguments, runtimeOptions());
  return command;
}

}  // namespace chip::tools
