// Reaching libCHIP's functions from a library that exports the same names.
#pragma once

#define CHIP_SECOND_NAME(function) "__chip_" #function

// Defines a symbol as a jump to the function, which suits any parameters.
// clang-format off
#define CHIP_JUMP(symbol, function)                    \
  __asm__(".globl " symbol "\n"                        \
          ".type " symbol ", @function\n"              \
          symbol ": jmp __chip_" #function "@PLT\n" \
          ".size " symbol ", . - " symbol);
// clang-format on

#define CHIP_FORWARD(function) CHIP_JUMP(#function, function)
