#include "support/imports.h"

#include <catch2/catch_test_macros.hpp>

TEST_CASE("The symbols of the other loaded files are found") {
  CHECK(chip::isNamedByOtherFile("malloc"));
  CHECK_FALSE(chip::isNamedByOtherFile("mallo"));
  CHECK_FALSE(chip::isNamedByOtherFile("chipDeviceGetNative"));
}
