#include "code/message_reader.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "code/printf_format.h"

namespace chip::code {
namespace {

std::atomic_ref<U64> shared(const U64& word) { return std::atomic_ref(const_cast<U64&>(word)); }

std::atomic_ref<U64> wordAt(const MessageRing& ring, U64 position) {
  const auto* words = reinterpret_cast<const U64*>(&ring + 1);
  return shared(words[(position & (ring.capacity - 1)) / sizeof(U64)]);
}

// A format may ask for more than its message holds.
class Arguments {
 public:
  explicit Arguments(std::span<const U64> words) : words_(words) {}

  std::optional<U64> word() {
    if (words_.empty()) return std::nullopt;
    const U64 value = words_.front();
    words_ = words_.subspan(1);
    return value;
  }

  std::optional<std::string> string() {
    const auto length = word();
    if (!length || *length > words_.size_bytes()) return std::nullopt;
    std::string text(reinterpret_cast<const char*>(words_.data()), *length);
    words_ = words_.subspan((*length + sizeof(U64) - 1) / sizeof(U64));
    return text;
  }

 private:
  std::span<const U64> words_;
};

template <class Value>
std::string printed(const std::string& format, Value value) {
  std::string text(std::max(std::snprintf(nullptr, 0, format.c_str(), value), 0), '\0');
  std::snprintf(text.data(), text.size() + 1, format.c_str(), value);
  return text;
}

// The conversion up to its length modifiers, with each '*' replaced by its argument.
std::optional<std::string> flagsOf(const Conversion& conversion, Arguments& arguments) {
  std::string flags;
  for (const char c : std::string_view(conversion.start, conversion.modifiers)) {
    if (c != '*') {
      flags += c;
      continue;
    }
    const auto word = arguments.word();
    if (!word) return std::nullopt;
    const int number = static_cast<int>(*word);
    if (flags.ends_with('.') && number < 0)
      flags.pop_back();
    else
      flags += std::to_string(number);
  }
  return flags;
}

std::optional<std::string> converted(const Conversion& conversion, Arguments& arguments) {
  const char letter = conversion.letter;
  if (letter == '%') return "%";
  const auto flags = flagsOf(conversion, arguments);
  if (!flags || letter == '\0') return std::nullopt;
  if (letter == 's') {
    const auto text = arguments.string();
    return text ? std::optional(printed(*flags + 's', text->c_str())) : std::nullopt;
  }
  const auto word = arguments.word();
  if (!word) return std::nullopt;
  const auto isOneOf = [&](std::string_view set) { return set.find(letter) != set.npos; };
  if (isOneOf("fFeEgGaA")) return printed(*flags + letter, std::bit_cast<double>(*word));
  if (letter == 'p') return printed(*flags + letter, std::bit_cast<void*>(*word));
  if (letter == 'c') return printed(*flags + letter, static_cast<int>(*word));
  if (letter == 'n') return "";
  if (!isOneOf("diouxX")) return std::nullopt;
  const std::string modifiers(conversion.modifiers, conversion.end - 1);
  if (modifiers.empty() || modifiers == "h" || modifiers == "hh")
    return printed(*flags + modifiers + letter, static_cast<int>(*word));
  return printed(*flags + 'l' + letter, *word);
}

std::string formatted(std::span<const U64> words) {
  Arguments arguments(words);
  const std::string format = arguments.string().value_or("");
  std::string text;
  const char* rest = format.c_str();
  for (Conversion next = nextConversion(rest); next.start; next = nextConversion(rest)) {
    text.append(rest, next.start);
    text += converted(next, arguments).value_or(std::string(next.start, next.end));
    rest = next.end;
  }
  return text + rest;
}

}  // namespace

bool hasMessages(const MessageRing& ring) {
  return wordAt(ring, shared(ring.consumed)) != 0 || shared(ring.overflowed) != 0 ||
         shared(ring.aborted) != 0;
}

DrainResult drainMessages(MessageRing& ring, std::FILE* output, std::FILE* errors) {
  const DrainResult result{.aborted = shared(ring.aborted).exchange(0) != 0,
                           .overflowed = shared(ring.overflowed).exchange(0) != 0};
  std::vector<U64> words;
  U64 position = ring.consumed;
  while (const U64 header = wordAt(ring, position).exchange(0)) {
    const U64 end = position + std::min<U64>(static_cast<U32>(header), ring.capacity);
    words.clear();
    for (position += sizeof(U64); position < end; position += sizeof(U64))
      words.push_back(wordAt(ring, position).exchange(0));
    const std::string text = formatted(words);
    const bool isAbort = static_cast<MessageKind>(header >> 32) == MessageKind::Abort;
    std::fwrite(text.data(), 1, text.size(), isAbort ? errors : output);
    shared(ring.consumed) = position;
  }
  std::fflush(output);
  return result;
}

}  // namespace chip::code
