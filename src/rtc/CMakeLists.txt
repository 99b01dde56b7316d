# hiprtc is part of libCHIP; libhiprtc forwards to it.
add_library(chip_rtc OBJECT compiler.cpp links.cpp options.cpp output_cache.cpp programs.cpp)
target_link_libraries(chip_rtc PRIVATE chip_core)
target_link_libraries(CHIP PRIVATE chip_rtc)

add_executable(chip-rtc-names names_main.cpp)
target_include_directories(chip-rtc-names SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(chip-rtc-names PRIVATE chip_support LLVM)
set_target_properties(chip-rtc-names PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CHIP_LIBEXEC_DIR})
add_dependencies(chip chip-rtc-names)
