chip_hip_object(kernels code_kernels kernels.hip --cuda-device-only --offload-arch=sm_80)
add_custom_target(code_kernels DEPENDS ${kernels})

add_executable(code_unit bundles.cpp code_object.cpp disk_cache.cpp fixed_shared.cpp
               launch_facts.cpp message_reader.cpp signature.cpp variant.cpp)
target_link_libraries(code_unit PRIVATE chip_code Catch2::Catch2WithMain ${ZLIB_LIBRARY_RELEASE} ${ZSTD_LIBRARY})
target_compile_definitions(code_unit PRIVATE KERNELS="${kernels}")
add_dependencies(code_unit code_kernels)
add_test(NAME unit/code COMMAND code_unit)
set_tests_properties(unit/code PROPERTIES LABELS unit)

# The parsers again, under libFuzzer and the sanitizers.
get_target_property(parsers chip_code SOURCES)
list(FILTER parsers INCLUDE REGEX "bundle|checksum|code_object|description_text|records|spirv")
list(TRANSFORM parsers PREPEND ${PROJECT_SOURCE_DIR}/src/code/)
add_library(fuzzed_parsers OBJECT ${parsers})
set_target_properties(fuzzed_parsers PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_compile_definitions(fuzzed_parsers PRIVATE $<TARGET_PROPERTY:chip_code,COMPILE_DEFINITIONS>)
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize=vptr -fno-sanitize-recover=all)
target_compile_options(fuzzed_parsers PUBLIC ${sanitizers} -O0)
target_link_options(fuzzed_parsers PUBLIC ${sanitizers})
target_link_libraries(fuzzed_parsers PUBLIC chip_code)
add_executable(fuzz_parsers fuzz_parsers.cpp)
target_link_libraries(fuzz_parsers PRIVATE fuzzed_parsers)
add_test(NAME unit/fuzz_parsers
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/fuzz_parsers.sh ${PROJECT_BINARY_DIR})
set_tests_properties(unit/fuzz_parsers PROPERTIES LABELS "unit;sanitizer")
