#include "compile/assembly_text.h"

namespace chip::passes {

SmallVector<StringRef> splitOperands(StringRef text) {
  constexpr StringLiteral kSeparators = ", \t\r\n";
  SmallVector<StringRef> operands;
  while (!(text = text.ltrim(kSeparators)).empty()) {
    const char closer = text[0] == '{' ? '}' : text[0] == '[' ? ']' : '\0';
    operands.push_back(
        text.take_front(text.find_first_of(kSeparators, closer ? text.find(closer) : 0)));
    text = text.drop_front(operands.back().size());
  }
  return operands;
}

SmallVector<AssemblyStatement> parseAssembly(StringRef text) {
  SmallVector<AssemblyStatement> statements;
  while (!(text = text.ltrim("{} \t\r\n")).empty()) {
    if (text.starts_with(";") || text.starts_with("//")) {
      text = text.split('\n').second;
      continue;
    }
    const StringRef mnemonic =
        text.take_front(std::max<size_t>(text.find_first_of(" \t\r\n;({"), 1));
    // AMD's statements end with the line, and a semicolon starts a comment. PTX's end with one.
    const bool isAmd = mnemonic.contains('_') && !mnemonic.contains('.');
    const auto [statement, rest] = text.drop_front(mnemonic.size()).split(isAmd ? '\n' : ';');
    statements.push_back({mnemonic, splitOperands(statement.split(';').first.split("//").first)});
    text = rest;
  }
  return statements;
}

}  // namespace chip::passes
