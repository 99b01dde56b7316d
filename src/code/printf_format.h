// Reads printf's conversions, for the device library that packs them and the host that prints them.
#pragma once

namespace chip::code {

// What __chip_print does with the arguments of %s.
enum class PrintedStrings : unsigned { None, NullAsWord, NullAsNothing };

struct Conversion {
  const char* start = nullptr;      // at the '%'; null after the last conversion
  const char* modifiers = nullptr;  // at the length modifiers, or else at the letter
  const char* end = nullptr;
  bool showsSign = false;    // by '+' or ' '
  bool isAlternate = false;  // by '#'
  bool widthIsArgument = false;
  bool precisionIsArgument = false;
  int width = 0;
  int precision = -1;
  char letter = '\0';  // '\0' if the format ends within the conversion
};

constexpr Conversion nextConversion(const char* text) {
  const auto readNumber = [&] {
    int number = 0;
    for (; *text >= '0' && *text <= '9'; ++text) number = number % 100000000 * 10 + (*text - '0');
    return number;
  };
  while (*text != '\0' && *text != '%') ++text;
  Conversion conversion;
  if (*text == '\0') return conversion;
  conversion.start = text++;
  for (; *text == '-' || *text == '+' || *text == ' ' || *text == '#' || *text == '0'; ++text) {
    conversion.showsSign |= *text == '+' || *text == ' ';
    conversion.isAlternate |= *text == '#';
  }
  conversion.width = readNumber();
  conversion.widthIsArgument = *text == '*';
  text += conversion.widthIsArgument;
  if (*text == '.') {
    conversion.precisionIsArgument = *++text == '*';
    text += conversion.precisionIsArgument;
    conversion.precision = readNumber();
  }
  conversion.modifiers = text;
  while (*text == 'h' || *text == 'l' || *text == 'z' || *text == 'j' || *text == 't' ||
         *text == 'L')
    ++text;
  conversion.letter = *text;
  conversion.end = text + (*text != '\0');
  return conversion;
}

}  // namespace chip::code
