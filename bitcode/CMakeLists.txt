# The device library: the plugin links in the functions that a program uses.
set(sources assembly.hip atomic_128.hip
    barriers.hip c_library.hip heap.hip long_double.hip messages.hip printed_length.hip strings.hip
    math.hip math_bessel.hip math_complex.hip math_erf.hip math_norms.hip math_rounded.hip)

set(modules)
foreach(source IN LISTS sources)
  set(module ${CMAKE_CURRENT_BINARY_DIR}/${source}.bc)
  add_custom_command(
    OUTPUT ${module}
    COMMAND ${CHIP_CLANG} -x hip --offload=spirv64 --cuda-device-only -nogpulib -nogpuinc
            -std=c++20 -O2 -fno-builtin -ffp-contract=off -Wall -Wextra -Werror
            -Xclang -no-enable-noundef-analysis
            -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_SOURCE_DIR}/src
            # Clang 21 takes -MD only for host code.
            -Xclang -dependency-file -Xclang ${module}.d -Xclang -MT -Xclang ${module}
            -emit-llvm -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${module}
    DEPENDS ${source}
    DEPFILE ${module}.d
    COMMENT "Compiling ${source} to bitcode"
    VERBATIM)
  list(APPEND modules ${module})
endforeach()

set(library ${CHIP_DATA_DIR}/device_library.bc)
add_custom_command(
  OUTPUT ${library}
  COMMAND ${CHIP_LLVM_LINK} ${modules} -o ${library}
  DEPENDS ${modules}
  COMMENT "Linking the device library"
  VERBATIM)
add_custom_target(chip_device_library DEPENDS ${library})
add_dependencies(chip_compiler chip_device_library)
set_property(TARGET chip_compiler APPEND PROPERTY CHIP_FILES ${library})
