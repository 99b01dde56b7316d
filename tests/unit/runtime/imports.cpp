#include "support/imports.h"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("The symbols of the other loaded files are found") {
  CHECK(chip::isNamedByOtherFile("malloc"));
  CHECK_FALSE(chip::isNamedByOtherFile("mallo"));
  CHECK_FALSE(chip::isNamedByOtherFile("chipDeviceGetNative"));
  CHECK(chip::otherFileMentions("mallo"));
  CHECK(chip::otherFileMentions("getgrnam"));
  CHECK_FALSE(chip::programMentions("getgrnam"));
}
