#include "backend/opencl/cpu/pocl_environment.h"

#include <link.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <mutex>
#include <span>

#include "backend/opencl/cpu/pocl_waits.h"
#include "support/environment.h"
#include "support/files.h"
#include "support/log.h"

namespace chip::backend::opencl::cpu {
namespace {

namespace fs = std::filesystem;

constexpr const char* kCacheSetting = "POCL_CACHE_DIR";

// As PoCL chooses it.
fs::path cacheFolder() {
  if (const char* chosen = std::getenv(kCacheSetting)) return chosen;
  const char* leaf =
      environmentVariable("POCL_KERNEL_CACHE") == "0" ? "pocl/uncached" : "pocl/kcache";
  if (const fs::path caches = environmentVariable("XDG_CACHE_HOME"); !caches.empty())
    return caches / leaf;
  const char* home = std::getenv("HOME");
  return fs::path(home ? concat(home, "/.cache") : "/tmp") / leaf;
}

// Only trying shows that a file system such as /proc takes no files, or that a quota is spent.
bool canBeCache(const fs::path& wanted) try {
  fs::path folder = fs::absolute(wanted);
  for (std::error_code missing; !fs::exists(folder, missing);) folder = folder.parent_path();
  if (!isUsableFolder(folder, FolderUse::Libraries)) return false;
  writeFile(ScratchFolder(folder) / "trial", "trial");
  return true;
} catch (const std::exception&) {
  return false;
}

// Removed at exit, but not at a forked child's.
const fs::path& temporaryCache() {
  static const auto* const folder = new ScratchFolder(usableTemporaryFolder(FolderUse::Libraries));
  static const pid_t owner = [] {
    const auto remove = [] {
      if (getpid() == owner) delete folder;
    };
    std::atexit(remove);
    std::at_quick_exit(remove);
    return getpid();
  }();
  return folder->path();
}

// A blocking wait fails with ECHILD only once the child has ended.
pid_t tolerantWait4(pid_t child, int* status, int options, rusage* usage) {
  const pid_t result = wait4(child, status, options, usage);
  if (result != -1 || errno != ECHILD || child <= 0) return result;
  if (status) *status = 0;
  if (usage) *usage = {};
  return child;
}

pid_t tolerantWaitpid(pid_t child, int* status, int options) {
  return tolerantWait4(child, status, options, nullptr);
}

char* getenvWithoutSpecialising(const char* name) {
  static char off[] = "0";
  char* value = std::getenv(name);
  return !value && name == std::string_view("POCL_WORK_GROUP_SPECIALIZATION") ? off : value;
}

// Points a loaded library's imports of a function at another.
void redirectImport(const dl_phdr_info& library, std::string_view name, void* replacement) {
  const ElfW(Addr) base = library.dlpi_addr, pageBytes = getpagesize();
  std::array<ElfW(Addr), DT_NUM> tags{};
  ElfW(Addr) readOnlyStart = 0, readOnlyEnd = 0;
  for (const ElfW(Phdr) & segment : std::span(library.dlpi_phdr, library.dlpi_phnum)) {
    if (segment.p_type == PT_GNU_RELRO) {
      readOnlyStart = (base + segment.p_vaddr) & -pageBytes;
      readOnlyEnd = (base + segment.p_vaddr + segment.p_memsz) & -pageBytes;
    }
    if (segment.p_type != PT_DYNAMIC) continue;
    for (auto* tag = reinterpret_cast<const ElfW(Dyn)*>(base + segment.p_vaddr); tag->d_tag; ++tag)
      if (tag->d_tag < DT_NUM) tags[tag->d_tag] = tag->d_un.d_ptr;
  }
  const auto* symbols = reinterpret_cast<const ElfW(Sym)*>(tags[DT_SYMTAB]);
  const auto* names = reinterpret_cast<const char*>(tags[DT_STRTAB]);
  for (const auto& [table, size] : {std::pair(DT_JMPREL, DT_PLTRELSZ), {DT_RELA, DT_RELASZ}}) {
    for (const ElfW(Rela) & import : std::span(reinterpret_cast<const ElfW(Rela)*>(tags[table]),
                                               tags[size] / sizeof(ElfW(Rela)))) {
      const auto type = ELF64_R_TYPE(import.r_info);
      if ((type != R_X86_64_JUMP_SLOT && type != R_X86_64_GLOB_DAT) ||
          name != names + symbols[ELF64_R_SYM(import.r_info)].st_name)
        continue;
      const ElfW(Addr) slot = base + import.r_offset;
      void* page = reinterpret_cast<void*>(slot & -pageBytes);
      if (mprotect(page, pageBytes, PROT_READ | PROT_WRITE) != 0) continue;
      *reinterpret_cast<void**>(slot) = replacement;
      if (slot >= readOnlyStart && slot < readOnlyEnd) mprotect(page, pageBytes, PROT_READ);
    }
  }
}

}  // namespace

UsablePoclCache::UsablePoclCache() {
  if (canBeCache(cacheFolder())) return;
  try {
    const fs::path& replacement = temporaryCache();
    log(LogLevel::Info, "PoCL cannot use ", cacheFolder(), ", so its cache is ", replacement);
    if (const char* chosen = std::getenv(kCacheSetting)) setting_ = chosen;
    isReplaced_ = setenv(kCacheSetting, replacement.c_str(), 1) == 0;
  } catch (const std::exception& error) {
    log(LogLevel::Info, "PoCL has no folder for its cache: ", error.what());
  }
}

UsablePoclCache::~UsablePoclCache() {
  if (isReplaced_) setting_ ? setenv(kCacheSetting, setting_->c_str(), 1) : unsetenv(kCacheSetting);
}

void adjustPocl() {
  const auto visit = [](dl_phdr_info* library, size_t, void*) {
    const std::string file = fs::path(library->dlpi_name).filename();
    if (file.starts_with("libpocl")) {
      redirectImport(*library, "waitpid", reinterpret_cast<void*>(tolerantWaitpid));
      redirectImport(*library, "getenv", reinterpret_cast<void*>(getenvWithoutSpecialising));
    }
    if (file == "libpocl-devices-pthread.so") {
      redirectImport(*library, "pthread_cond_wait", reinterpret_cast<void*>(spinOrWait));
      redirectImport(*library, "pthread_cond_broadcast",
                     reinterpret_cast<void*>(broadcastToSpinners));
    }
    if (file.starts_with("libpocl") || file.starts_with("libLLVM"))
      redirectImport(*library, "wait4", reinterpret_cast<void*>(tolerantWait4));
    return 0;
  };
  static std::once_flag once;
  std::call_once(once, [&] { dl_iterate_phdr(visit, nullptr); });
}

}  // namespace chip::backend::opencl::cpu
