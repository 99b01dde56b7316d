#include "tools/hipcc_command.h"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <initializer_list>

#include "support/error.h"
#include "support/paths.h"
#include "support/text.h"

namespace chip::tools {
namespace {

namespace fs = std::filesystem;
using Arguments = std::vector<std::string>;

constexpr unsigned kOldestNvidiaArchitecture = 60;

bool isOneOf(std::string_view text, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, text) != choices.end();
}

// Options whose next argument may look like a source file or another option.
bool takesNextArgument(std::string_view option) {
  return isOneOf(option, {"-o",
                          "-I",
                          "-D",
                          "-U",
                          "-MF",
                          "-MT",
                          "-MQ",
                          "-MJ",
                          "-include",
                          "-imacros",
                          "-isystem",
                          "-iquote",
                          "-idirafter",
                          "-Xclang",
                          "-Xlinker",
                          "-Xassembler",
                          "-Xpreprocessor",
                          "-Xarch_host",
                          "-Xarch_device",
                          "-mllvm"});
}

bool isHipSource(const fs::path& file) {
  return isOneOf(file.extension().string(), {".hip", ".cu", ".cpp", ".cc", ".cxx", ".C", ".c++"});
}

void append(Arguments& to, std::initializer_list<std::string> more) { to.insert(to.end(), more); }

// What the user asked for, with HIP sources marked as such.
class Request {
 public:
  explicit Request(const Arguments& given) {
    for (size_t i = 0; i < given.size(); ++i) {
      const std::string& argument = given[i];
      const auto next = [&]() -> const std::string& {
        if (++i == given.size())
          throw Error(Failure::InvalidArgument, concat(argument, " needs a value"));
        return given[i];
      };
      if (argument == "--offload-arch")
        addArchitectures(next());
      else if (argument.starts_with("--offload-arch=") || argument.starts_with("--amdgpu-target="))
        addArchitectures(argument.substr(argument.find('=') + 1));
      else if (argument.starts_with("-x"))
        setLanguage(argument == "-x" ? next() : argument.substr(2));
      else if (argument == "-L" || argument == "-l")
        addOption(argument + next());
      else if (takesNextArgument(argument))
        append(arguments, {argument, next()});
      else if (argument.starts_with('-') && argument != "-")
        addOption(argument);
      else
        addInput(argument);
    }
  }

  // The static libraries that the linker will read, each once.
  std::vector<fs::path> archives() const {
    std::set<fs::path> found;
    for (const std::string& file : archiveFiles_) found.insert(fs::weakly_canonical(file));
    for (const std::string& name : libraries_) {
      const fs::path file = findLibrary(name);
      if (file.extension() == ".a") found.insert(fs::canonical(file));
    }
    return {found.begin(), found.end()};
  }

  Arguments arguments;
  std::set<unsigned> ptxArchitectures;
  bool hasInputs = false;
  bool hasHipSources = false;
  bool hasOptimisationLevel = false;
  bool links = true;
  bool isRelocatable = false;

 private:
  fs::path findLibrary(const std::string& name) const {
    const Arguments files = name.starts_with(':')
                                ? Arguments{name.substr(1)}
                                : Arguments{"lib" + name + ".so", "lib" + name + ".a"};
    for (const fs::path& folder : libraryFolders_) {
      for (const std::string& file : files)
        if (fs::exists(folder / file)) return folder / file;
    }
    return {};
  }

  void addArchitectures(const std::string& list) {
    std::istringstream names(lowercase(list));
    for (std::string name; std::getline(names, name, ',');) {
      // SPIR-V serves whatever AMD architecture a build file names.
      if (name.starts_with("gfx") || isOneOf(name, {"native", "generic", "spirv64"})) continue;
      unsigned number = 0;
      if (name.starts_with("sm_")) std::from_chars(&name[3], &name[name.size()], number);
      if (number < kOldestNvidiaArchitecture) {
        throw Error(Failure::InvalidArgument,
                    concat("--offload-arch=", name, " is not known: name an NVIDIA architecture ",
                           "from sm_", kOldestNvidiaArchitecture, " on, or leave the option out"));
      }
      ptxArchitectures.insert(number);
    }
  }

  void setLanguage(const std::string& language) {
    language_ = isOneOf(language, {"cu", "cuda"}) ? "hip" : language;
  }

  void addOption(const std::string& option) {
    if (option == "--genco") return addOption("--cuda-device-only");
    if (option == "--hip-link") return;  // added where it is needed
    if (option == "-fgpu-rdc" || option == "-fno-gpu-rdc") isRelocatable = option == "-fgpu-rdc";
    if (option.starts_with("-L")) libraryFolders_.emplace_back(option.substr(2));
    if (option.starts_with("-l")) libraries_.push_back(option.substr(2));
    hasOptimisationLevel |= option.starts_with("-O");
    if (isOneOf(option, {"-c", "-S", "-E", "-M", "-MM", "-fsyntax-only", "--cuda-device-only",
                         "--offload-device-only"}))
      links = false;
    arguments.push_back(option);
  }

  void addInput(const std::string& file) {
    std::string language = language_;
    if (language == "none" && isHipSource(file)) language = "hip";
    if (language == "none" && file.ends_with(".c")) language = "c";
    if (file.ends_with(".a")) archiveFiles_.push_back(file);
    hasInputs = true;
    hasHipSources |= language == "hip";
    append(arguments, {"-x", language, file});
  }

  std::string language_ = "none";
  std::vector<fs::path> libraryFolders_;
  Arguments libraries_;
  Arguments archiveFiles_;
};

// A private toolchain has a bare sysroot of its own, which would hide the system's libraries.
void addSystemRoot(Arguments& arguments) {
  std::error_code noPrivateToolchain;
  const fs::path toolchain = fs::canonical(dataFile("toolchain"), noPrivateToolchain);
  if (!noPrivateToolchain && fs::exists("/usr/include/stdio.h"))
    append(arguments, {"--sysroot=/", "--gcc-toolchain=" + toolchain.string()});
}

void addDeviceOptions(Arguments& arguments, const Request& request) {
  const std::string root = installRoot();
  append(arguments, {"--offload=spirv64", "--hip-path=" + root, "-nogpulib", "-include",
                     root + "/include/hip/spirv_fixups.h"});
  arguments.push_back("-fplugin=" + dataFile("frontend.so").string());
  // Clang ignores -g for SPIR-V, but tracks source lines for remarks. The passes' errors use them.
  append(arguments, {"-Xarch_device", "-Rpass=no-such-pass"});
  if (!request.hasOptimisationLevel) arguments.emplace_back("-O3");
  if (!request.ptxArchitectures.empty()) append(arguments, {"-B", helperProgram("ptx")});
}

void addRuntime(Arguments& arguments) {
  const std::string folder = installRoot() / "lib";
  append(arguments, {"-no-hip-rt", "-L" + folder, "-lCHIP", "-pthread", "-Xlinker",
                     "--enable-new-dtags", "-Xlinker", "-rpath", "-Xlinker", folder});
}

}  // namespace

ClangCommand clangCommand(const Arguments& hipccArguments) {
  const Request request(hipccArguments);
  // Clang finds its tools and headers from its real place.
  Arguments arguments{fs::canonical(helperProgram("clang++")), "--driver-mode=g++",
                      "--start-no-unused-arguments"};
  addSystemRoot(arguments);
  append(arguments, {"-isystem", installRoot() / "include", "-D__HIP_PLATFORM_SPIRV__"});
  const bool linksDeviceCode = request.links && request.isRelocatable;
  if (request.hasHipSources || linksDeviceCode) addDeviceOptions(arguments, request);
  if (linksDeviceCode) arguments.emplace_back("--hip-link");
  arguments.emplace_back("--end-no-unused-arguments");
  arguments.insert(arguments.end(), request.arguments.begin(), request.arguments.end());
  if (request.links && request.hasInputs) addRuntime(arguments);
  return {arguments, request.ptxArchitectures,
          linksDeviceCode ? request.archives() : std::vector<fs::path>{}};
}

}  // namespace chip::tools
