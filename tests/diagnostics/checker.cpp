// CHIP_CHECK=memory, on the cases of bugs.hip.
#include "run.h"
#include "support/paths.h"

namespace {

// What one case printed.
std::string outputOf(const std::string& name) {
  static const ProcessResult all = run({"CHIP_CHECK=Memory"}, {testProgram("memory_bugs")});
  const size_t start = all.output.find("== " + name + '\n');
  CAPTURE(all.output);
  REQUIRE((all.status == 0 && start != all.output.npos));
  return all.output.substr(start, all.output.find("\n== ", start) - start);
}

std::string lineMarked(const std::string& mark) {
  const std::string source = chip::readFile(SOURCES "/bugs.hip");
  const size_t place = source.find("// blame: " + mark + '\n');
  REQUIRE(place != source.npos);
  return concat("bugs.hip:", occurrences(source.substr(0, place), "\n") + 1, ',');
}

void requireSpecialiser() {
  if (run({}, {chip::helperProgram("chip-jit"), "--version"}).status != 0)
    SKIP("the checker needs chip-jit, which does not run on this machine");
}

}  // namespace

TEST_CASE("A bad access is reported with its kernel, line, thread and place", "[checker]") {
  requireSpecialiser();
  const auto [name, place] = GENERATE(table<std::string, std::string>({
      {"past_end", "0 bytes past the end of the 400-byte device allocation"},
      {"before_start", "8 bytes before the start of the 400-byte device allocation"},
      {"into_neighbour", "and lands in the 256-byte device allocation"},
      {"inner_pointer", "nearest allocation: it is 4 bytes past the end of the 400-byte"},
      {"straddle", "at offset 4, and runs past the end of the 6-byte"},
      {"null", "a null pointer"},
      {"wild", "past the end of the 4-byte device allocation"},
      {"freed", "8 bytes into the 400-byte device allocation"},
      {"freed", "use after free"},
      {"freed_async", "use after free"},
      {"host", "a host pointer, to ordinary host memory"},
      {"pinned", "0 bytes past the end of the 40-byte pinned allocation"},
      {"graph", "0 bytes past the end of the 400-byte device allocation"},
  }));
  const std::string output = outputOf(name);
  CHECK_THAT(output, has("kernel storeAt(int*, long)") && has("write of 4 bytes") &&
                         has(lineMarked("store")) && has("thread (5,2,0) of block (3,0,0)") &&
                         has(place) && has("argument 1") && has("wait: hipErrorIllegalAddress"));
  CHECK(occurrences(output, "CHIP error") == 1);
}

TEST_CASE("Every kind of access and of memory is checked", "[checker]") {
  requireSpecialiser();
  const auto [name, access, place] = GENERATE(table<std::string, std::string, std::string>({
      {"callee", "read", "0 bytes past the end of the 40-byte device allocation"},
      {"run", "read", "0 bytes past the end of the 172-byte device allocation"},
      {"atomic", "atomic", "0 bytes past the end of the 32-byte device allocation"},
      {"shared", "write", "0 bytes past the end of the 192-byte __shared__ variable"},
      {"dynamic", "write", "0 bytes past the end of the 64-byte dynamic shared memory"},
      {"chase", "write", "0 bytes past the end of the 20-byte device allocation"},
      {"variable", "write", "0 bytes past the end of the 40-byte variable counts"},
      {"spin", "read", "a host pointer"},
      {"barriers", "read", "0 bytes past the end of the 252-byte device allocation"},
      {"this", "read", "capture [*this]"},
  }));
  CHECK_THAT(outputOf(name), has("Invalid " + access) && has(lineMarked(name)) && has(place) &&
                                 has("wait: hipErrorIllegalAddress"));
}

TEST_CASE("Unusual pointers that are right are not reported", "[checker]") {
  requireSpecialiser();
  CHECK(outputOf("right") == "== right\nsum 4\nwait: hipSuccess");
}

TEST_CASE("With blocking launches, the launch itself fails", "[checker]") {
  requireSpecialiser();
  CHECK_THAT(outputOfFault("null", {"CHIP_CHECK=memory", "HIP_LAUNCH_BLOCKING=1"}),
             has("first: hipSuccess") && has("hipLaunchKernel: device 0") &&
                 has("second: hipErrorIllegalAddress"));
}

TEST_CASE("With the checker off, the driver gets a kernel without it", "[checker]") {
  requireSpecialiser();
  const auto imageBytes = [](const char* setting) {
    const ScratchFolder folder;
    outputOfFault("one_kernel", {setting, "CHIP_DUMP_SPIRV=" + folder.path().string()});
    for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder.path()))
      if (file.stem().string().starts_with("hip__Z4fill") && file.stem().extension().empty())
        return chip::readFile(file);
    return std::string();
  };
  const std::string plain = imageBytes("CHIP_CHECK=");
  CHECK(imageBytes("CHIP_CHECK=memory").size() > plain.size());
  CHECK((!plain.empty() && imageBytes("CHIP_CHECK=off") == plain));
  CHECK_THAT(plain, !has("faults.hip"));
}
