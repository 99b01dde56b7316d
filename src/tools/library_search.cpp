#include "tools/library_search.h"

#include <set>

#include "support/environment.h"
#include "support/split.h"

namespace chip::tools {
namespace {

namespace fs = std::filesystem;

fs::path findLibrary(const Arguments& folders, const Arguments& files) {
  std::error_code unreadable;
  for (const fs::path folder : folders) {
    for (const std::string& file : files)
      if (fs::exists(folder / file, unreadable)) return folder / file;
  }
  return {};
}

}  // namespace

void LibrarySearch::see(std::string_view argument) {
  if (argument.starts_with("-Wl,")) {
    for (const std::string& part : split(argument.substr(4), ',')) see(part);
  } else if (argument == "-Bstatic" || argument == "-Bdynamic") {
    wantsStatic_ = argument == "-Bstatic";
  } else if (argument.starts_with("-L")) {
    folders_.emplace_back(argument.substr(2));
  } else if (argument.starts_with("-l:")) {
    libraries_.push_back({std::string(argument.substr(3))});
  } else if (argument.starts_with("-l")) {
    const std::string stem = concat("lib", argument.substr(2));
    libraries_.push_back(wantsStatic_ ? Arguments{stem + ".a"}
                                      : Arguments{stem + ".so", stem + ".a"});
  } else if (argument.ends_with(".a")) {
    files_.emplace_back(argument);
  }
}

Arguments LibrarySearch::searchedFolders() const {
  Arguments folders = folders_;
  append(folders, split(environmentVariable("LIBRARY_PATH"), ':'));
  return folders;
}

bool LibrarySearch::lacks(const std::string& file) const {
  return std::ranges::any_of(libraries_, [&](const Arguments& names) {
    return names.front() == file && findLibrary(searchedFolders(), names).empty();
  });
}

std::vector<fs::path> LibrarySearch::archives() const {
  const Arguments folders = searchedFolders();
  std::set<fs::path> found;
  for (const std::string& file : files_) found.insert(fs::weakly_canonical(file));
  for (const Arguments& names : libraries_) {
    const fs::path file = findLibrary(folders, names);
    if (file.extension() == ".a") found.insert(fs::canonical(file));
  }
  return {found.begin(), found.end()};
}

}  // namespace chip::tools
