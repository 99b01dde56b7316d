# Later versions deprecate functions whose replacements LLVM 19 lacks.
if(LLVM_VERSION_MAJOR GREATER 19)
  add_compile_options(-Wno-deprecated-declarations)
endif()

# Passes register themselves, so these are object libraries, which the linker takes whole, and
# every source in their folders belongs to them.
function(chip_pass_library name)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} OBJECT ${sources})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
  target_include_directories(${name} SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
  target_link_libraries(${name} PUBLIC chip_code LLVM)
  target_precompile_headers(${name} PRIVATE common/llvm.h)
endfunction()

chip_pass_library(chip_passes analysis checker common compile legalise transforms)
chip_pass_library(chip_targets targets tuning)

# Clang looks for the plugin under this name.
add_library(LLVMHipSpvPasses MODULE tools/plugin.cpp)
target_link_libraries(LLVMHipSpvPasses PRIVATE chip_passes)
set_target_properties(LLVMHipSpvPasses PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CHIP_LIB_DIR})

# Its symbols come from the Clang that loads it.
file(GLOB sources CONFIGURE_DEPENDS frontend/*.cpp)
add_library(chip_frontend MODULE ${sources})
target_include_directories(chip_frontend PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(chip_frontend SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
set_target_properties(chip_frontend PROPERTIES
  PREFIX "" OUTPUT_NAME frontend LIBRARY_OUTPUT_DIRECTORY ${CHIP_DATA_DIR})

add_executable(chip-jit tools/chip_jit.cpp tools/translator.cpp)
add_executable(chip-opt tools/chip_opt.cpp)
foreach(tool chip-jit chip-opt)
  target_link_libraries(${tool} PRIVATE chip_passes chip_targets)
  set_target_properties(${tool} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CHIP_LIBEXEC_DIR})
endforeach()

# The kernel cache knows chip-jit by it.
target_link_options(chip-jit PRIVATE LINKER:--build-id=sha1)

add_dependencies(chip_compiler LLVMHipSpvPasses chip_frontend chip-jit)
set_property(TARGET chip_compiler APPEND PROPERTY CHIP_FILES LLVMHipSpvPasses chip_frontend)
# Only embedded PTX makes a compiled program depend on chip-jit.
if(CHIP_TEST_OFFLOAD_ARCH)
  set_property(TARGET chip_compiler APPEND PROPERTY CHIP_FILES chip-jit)
endif()
