find_package(nlohmann_json 3 REQUIRED CONFIG)
find_package(SPIRV-Headers REQUIRED CONFIG)
find_package(ZLIB REQUIRED)
find_path(ZSTD_INCLUDE_DIR zstd.h REQUIRED)
find_library(ZSTD_LIBRARY zstd REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
find_library(XXHASH_LIBRARY NAMES libxxhash.a xxhash REQUIRED)

add_library(chip_code STATIC
  access_lines.cpp
  amd_target.cpp
  bundle.cpp
  checksum.cpp
  code_object.cpp
  compressed_bundle.cpp
  description_text.cpp
  disk_cache.cpp
  fixed_shared.cpp
  hash.cpp
  launch_facts.cpp
  message_reader.cpp
  pointers_by_value.cpp
  records.cpp
  signature.cpp
  specialise.cpp
  spirv.cpp
  spirv_cut.cpp
  spirv_writer.cpp
  target.cpp
  variant.cpp
  waiting.cpp)
target_compile_definitions(chip_code PRIVATE CHIP_VERSION="${PROJECT_VERSION}")
target_include_directories(chip_code SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR} ${ZSTD_INCLUDE_DIR})
target_link_libraries(chip_code
  PUBLIC chip_support SPIRV-Headers::SPIRV-Headers
  PRIVATE nlohmann_json::nlohmann_json ${XXHASH_LIBRARY} ZLIB::ZLIB ${ZSTD_LIBRARY})
