// Runs the programs under test.
#pragma once

#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>

#include "support/files.h"
#include "support/process.h"
#include "support/text.h"

using chip::concat;
using chip::ProcessResult;
using chip::ScratchFolder;
using Words = std::vector<std::string>;

inline auto has(const std::string& text) { return Catch::Matchers::ContainsSubstring(text); }

std::string testProgram(const std::string& name);
std::string hipInfo();

// The words are as for `env`: settings, then a command.
ProcessResult run(Words settings, const Words& command);
// A case of faults.hip, which must end well.
std::string outputOfFault(const std::string& name, const Words& settings = {});

size_t occurrences(const std::string& text, const std::string& part);
// A property of device 0, as hipInfo --json gives it.
std::string deviceProperty(const std::string& name);

#ifdef TOOLCHAIN
std::string poclLibrary();
// Settings that show PoCL alone, with one of the faults of broken_driver.cpp.
Words brokenDriver(const std::string& fault);
#endif
