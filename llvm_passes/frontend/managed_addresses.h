// A managed variable's address is known only at run time, but Clang takes it for a constant, and
// crashes on an initialiser that holds it. The same is true of a variable imported from a DLL, and
// there Clang knows: it initialises at run time. So managed variables get that attribute.
#pragma once

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>

#include <memory>

namespace chip::passes {

std::unique_ptr<clang::ASTConsumer> makeManagedAddressesDynamic(clang::CompilerInstance& compiler);

}  // namespace chip::passes
