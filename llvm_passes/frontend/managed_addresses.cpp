#include "frontend/managed_addresses.h"

#include <clang/AST/ASTMutationListener.h>
#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>
#include <clang/AST/DeclGroup.h>
#include <clang/Basic/DiagnosticSema.h>
#include <llvm/ADT/SetVector.h>

#include "frontend/early_pass.h"

namespace chip::passes {
namespace {

void unmark(const clang::VarDecl& variable) {
  for (clang::Decl* version : variable.redecls()) version->dropAttr<clang::DLLImportAttr>();
}

// Clang tells a consumer of a namespace only at its end, too late for the initialisers within it.
// It reports a variable's first use at once.
class MarkManagedVariables : public clang::ASTConsumer, clang::ASTMutationListener {
  ASTMutationListener* GetASTMutationListener() override { return this; }

  void DeclarationMarkedUsed(const clang::Decl* declaration) override {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    if (!variable || !variable->hasAttr<clang::HIPManagedAttr>()) return;
    marked_.insert(variable);
    for (clang::Decl* version : variable->redecls()) {
      if (!version->hasAttr<clang::DLLImportAttr>())
        version->addAttr(clang::DLLImportAttr::CreateImplicit(version->getASTContext()));
    }
  }

  // Declaring a variable again drops the attribute.
  bool HandleTopLevelDecl(clang::DeclGroupRef) override {
    for (const clang::VarDecl* variable : marked_) DeclarationMarkedUsed(variable);
    return true;
  }

  // Clang would refuse to instantiate the definition of an import.
  void VariableDefinitionInstantiated(const clang::VarDecl* variable) override {
    if (variable->hasAttr<clang::HIPManagedAttr>()) unmark(*variable);
  }

  // Clang emits inline variables and those of templates after this, but none that it imports.
  void HandleTranslationUnit(clang::ASTContext&) override {
    for (const clang::VarDecl* variable : marked_) {
      if (variable->getMostRecentDecl()->isInline() ||
          isTemplateInstantiation(variable->getTemplateSpecializationKind()))
        unmark(*variable);
    }
  }

  llvm::SetVector<const clang::VarDecl*> marked_;
};

// Clang makes two globals of each variable: NAME, a pointer, and NAME.managed.
void undoImports(llvm::Module& module) {
  for (llvm::GlobalVariable& storage : module.globals()) {
    llvm::StringRef name = storage.getName();
    if (!name.consume_back(".managed")) continue;
    for (llvm::GlobalVariable* part : {&storage, module.getNamedGlobal(name)})
      if (part) part->setDLLStorageClass(llvm::GlobalValue::DefaultStorageClass);
  }
}

// Clang does that twice to a variable that is used between an extern declaration and its
// definition. The code then reads NAME, but the runtime would set NAME.managed.
void undoSecondSplit(llvm::Module& module) {
  std::vector<llvm::GlobalVariable*> storages;
  for (llvm::GlobalVariable& variable : module.globals())
    if (variable.getName().ends_with(".managed.managed")) storages.push_back(&variable);
  for (llvm::GlobalVariable* storage : storages) {
    llvm::GlobalVariable* extra = module.getNamedGlobal(storage->getName().rsplit('.').first);
    extra->replaceAllUsesWith(module.getNamedGlobal(extra->getName().rsplit('.').first));
    storage->takeName(extra);
    extra->eraseFromParent();
  }
}

}  // namespace

std::unique_ptr<clang::ASTConsumer> makeManagedAddressesDynamic(clang::CompilerInstance& compiler) {
  compiler.getDiagnostics().setSeverity(
      clang::diag::warn_redeclaration_without_attribute_prev_attribute_ignored,
      clang::diag::Severity::Ignored, {});
  EarlyPass::add(compiler.getCodeGenOpts(), undoImports);
  EarlyPass::add(compiler.getCodeGenOpts(), undoSecondSplit);
  return std::make_unique<MarkManagedVariables>();
}

}  // namespace chip::passes
