// chip-rtc-names BITCODE COUNT NEW-BITCODE NAMES: reads the symbols that hiprtc's name expressions
// stand for, and removes the variables that pointed to them. libCHIP cannot, as it loads no LLVM.
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/IRReader/IRReader.h>
#include <llvm/Support/SourceMgr.h>

#include <cstdio>

#include "rtc/name_marker.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"

namespace {

using namespace chip;

std::string takeName(llvm::Module& module, int index) {
  llvm::GlobalVariable* marker = module.getNamedGlobal(concat(rtc::kNameMarker, index));
  auto* named =
      marker && marker->hasInitializer()
          ? llvm::dyn_cast<llvm::GlobalValue>(marker->getInitializer()->stripPointerCasts())
          : nullptr;
  if (!named) {
    throw Error(Failure::InvalidArgument,
                concat("name expression ", index + 1, " is not a whole kernel or variable"));
  }
  // It takes the marker's place in the list of what is used: the host will name it, even if it is
  // static or no kernel uses it.
  marker->replaceAllUsesWith(
      llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(named, marker->getType()));
  marker->eraseFromParent();
  return named->getName().str();
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 5) throw Error(Failure::InvalidArgument, "only hiprtc runs this program");
  llvm::LLVMContext context;
  llvm::SMDiagnostic problem;
  const std::unique_ptr<llvm::Module> module = llvm::parseIRFile(argv[1], problem, context);
  if (!module) throw Error(Failure::InvalidCode, problem.getMessage().str());

  std::string names, bitcode;
  for (int i = 0; i < std::atoi(argv[2]); ++i) names += takeName(*module, i) + '\n';
  llvm::raw_string_ostream stream(bitcode);
  llvm::WriteBitcodeToFile(*module, stream);
  writeFile(argv[3], bitcode);
  writeFile(argv[4], names);
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return EXIT_FAILURE;
}
