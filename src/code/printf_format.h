// Reads printf's conversions, for the device library that packs them and the host that prints them.
#pragma once

namespace chip::code {

struct Conversion {
  const char* start = nullptr;      // at the '%'; null after the last conversion
  const char* modifiers = nullptr;  // at the length modifiers, or else at the letter
  const char* end = nullptr;
  bool widthIsArgument = false;
  bool precisionIsArgument = false;
  int precision = -1;
  char letter = '\0';  // '\0' if the format ends within the conversion
};

constexpr Conversion nextConversion(const char* text) {
  const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
  while (*text != '\0' && *text != '%') ++text;
  Conversion conversion;
  if (*text == '\0') return conversion;
  conversion.start = text++;
  while (*text == '-' || *text == '+' || *text == ' ' || *text == '#' || isDigit(*text)) ++text;
  conversion.widthIsArgument = *text == '*';
  text += conversion.widthIsArgument;
  if (*text == '.') {
    conversion.precisionIsArgument = *++text == '*';
    text += conversion.precisionIsArgument;
    for (conversion.precision = 0; isDigit(*text); ++text)
      conversion.precision = conversion.precision % 100000000 * 10 + (*text - '0');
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
