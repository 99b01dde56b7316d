#include "tools/response_files.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/Program.h>
#include <llvm/Support/StringSaver.h>
#include <sys/mman.h>

#include "support/descriptor.h"
#include "support/files.h"
#include "tools/shell_text.h"

namespace chip::tools {

Arguments argumentsIn(std::string_view text) {
  llvm::SmallVector<const char*> arguments;
  llvm::BumpPtrAllocator storage;
  llvm::StringSaver saver(storage);
  llvm::cl::TokenizeGNUCommandLine(text, saver, arguments);
  return {arguments.begin(), arguments.end()};
}

Arguments withResponseFilesExpanded(const Arguments& given) {
  llvm::SmallVector<const char*> arguments;
  for (const std::string& argument : given) arguments.push_back(argument.c_str());
  llvm::BumpPtrAllocator storage;
  llvm::cl::ExpansionContext context(storage, llvm::cl::TokenizeGNUCommandLine);
  if (llvm::Error error = context.expandResponseFiles(arguments))
    throw Error(Failure::InvalidArgument, llvm::toString(std::move(error)));
  return {arguments.begin(), arguments.end()};
}

Arguments withinSystemLimits(const Arguments& command) {
  const std::vector<llvm::StringRef> parts(command.begin(), command.end());
  if (llvm::sys::commandLineFitsWithinSystemLimits(command[0], parts)) return command;
  const int inherited = Descriptor(memfd_create("arguments", 0), "memfd_create").release();
  const std::string file = concat("/proc/self/fd/", inherited);
  writeFile(file, shellText({command.begin() + 1, command.end()}));
  return {command[0], '@' + file};
}

}  // namespace chip::tools
