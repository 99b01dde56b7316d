// The C string functions that std::char_traits calls, and those that LLVM turns such calls into.
#include <hip/device/base.h>

namespace {

using Size = __SIZE_TYPE__;
using Byte = unsigned char;
constexpr Size kUnlimited = ~Size{0};

template <class Char>
__device__ Char* find(const void* text, Char wanted, Size count) {
  const auto* first = static_cast<const Char*>(text);
  for (Size i = 0; i < count; ++i)
    if (first[i] == wanted) return const_cast<Char*>(first + i);
  return nullptr;
}

template <class Char>
__device__ Size lengthOf(const Char* text) {
  Size length = 0;
  while (text[length] != 0) ++length;
  return length;
}

template <class Char, bool StopsAtNull>
__device__ int compare(const void* left, const void* right, Size count) {
  for (Size i = 0; i < count; ++i) {
    const Char a = static_cast<const Char*>(left)[i];
    const Char b = static_cast<const Char*>(right)[i];
    if (a != b) return a < b ? -1 : 1;
    if (StopsAtNull && a == 0) break;
  }
  return 0;
}

}  // namespace

extern "C" {

__device__ Size strlen(const char* text) { return lengthOf(text); }
__device__ Size wcslen(const wchar_t* text) { return lengthOf(text); }

__device__ void* memchr(const void* text, int wanted, Size n) {
  return find(text, Byte(wanted), n);
}
__device__ wchar_t* wmemchr(const wchar_t* text, wchar_t wanted, Size n) {
  return find(text, wanted, n);
}
__device__ char* strchr(const char* text, int wanted) {
  return find(text, char(wanted), lengthOf(text) + 1);
}
__device__ wchar_t* wcschr(const wchar_t* text, wchar_t wanted) {
  return find(text, wanted, lengthOf(text) + 1);
}

__device__ int memcmp(const void* a, const void* b, Size n) {
  return compare<Byte, false>(a, b, n);
}
__device__ int bcmp(const void* a, const void* b, Size n) { return compare<Byte, false>(a, b, n); }
__device__ int strncmp(const char* a, const char* b, Size n) {
  return compare<Byte, true>(a, b, n);
}
__device__ int strcmp(const char* a, const char* b) {
  return compare<Byte, true>(a, b, kUnlimited);
}
__device__ int wmemcmp(const wchar_t* a, const wchar_t* b, Size n) {
  return compare<wchar_t, false>(a, b, n);
}
__device__ int wcsncmp(const wchar_t* a, const wchar_t* b, Size n) {
  return compare<wchar_t, true>(a, b, n);
}
__device__ int wcscmp(const wchar_t* a, const wchar_t* b) {
  return compare<wchar_t, true>(a, b, kUnlimited);
}

__device__ wchar_t* wmemcpy(wchar_t* to, const wchar_t* from, Size n) {
  return static_cast<wchar_t*>(__builtin_memcpy(to, from, n * sizeof *to));
}
__device__ wchar_t* wmemmove(wchar_t* to, const wchar_t* from, Size n) {
  return static_cast<wchar_t*>(__builtin_memmove(to, from, n * sizeof *to));
}
__device__ wchar_t* wmemset(wchar_t* to, wchar_t value, Size n) {
  for (Size i = 0; i < n; ++i) to[i] = value;
  return to;
}

}  // extern "C"
