// Device code may call constexpr functions. This opens to it the two things that keep libstdc++'s
// from working there: deduction guides, and a helper of std::copy that is not constexpr itself.
#pragma once

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>
#include <clang/AST/DeclGroup.h>

namespace chip::passes {

class OpenStandardLibrary : public clang::ASTConsumer {
  bool HandleTopLevelDecl(clang::DeclGroupRef group) override {
    for (clang::Decl* declaration : group) search(*declaration);
    return true;
  }

  static bool isNamed(const clang::NamedDecl& declaration, llvm::StringRef name) {
    return declaration.getIdentifier() && declaration.getName() == name;
  }

  static void search(clang::Decl& declaration) {
    const auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(&declaration);
    if (llvm::isa<clang::NamespaceDecl>(declaration) ||
        (record && isNamed(*record, "__copy_move"))) {
      for (clang::Decl* member : llvm::cast<clang::DeclContext>(declaration).decls())
        search(*member);
    } else if (clang::FunctionDecl* function = declaration.getAsFunction()) {
      if (llvm::isa<clang::CXXDeductionGuideDecl>(function) || isNamed(*function, "__assign_one"))
        open(*function);
    }
  }

  static void open(clang::FunctionDecl& function) {
    if (function.hasAttr<clang::CUDADeviceAttr>() || function.hasAttr<clang::CUDAHostAttr>())
      return;
    function.addAttr(clang::CUDADeviceAttr::CreateImplicit(function.getASTContext()));
    function.addAttr(clang::CUDAHostAttr::CreateImplicit(function.getASTContext()));
  }
};

}  // namespace chip::passes
