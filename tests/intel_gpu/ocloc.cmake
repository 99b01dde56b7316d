# Intel's compiler builds every kernel of every HIP source under tests/ and samples/, with the flags
# that chip_hip_object was given for it. Sources that must not compile live in a folder "refused".
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/samples/*.hip ${PROJECT_SOURCE_DIR}/tests/*.hip)
# The projects under tests/packaging need their own build files.
list(FILTER sources EXCLUDE REGEX "^tests/(passes|packaging)/|/refused/")
# Upstream's device-wide algorithms would take minutes.
list(FILTER sources EXCLUDE REGEX "^tests/libraries/primitives/(algorithms|thrust)")
if(CHIP_ROCM_MISSING)
  list(FILTER sources EXCLUDE REGEX "^tests/libraries/")
endif()

function(chip_ocloc_test source level chips)
  get_property(flags GLOBAL PROPERTY CHIP_HIP_FLAGS_${PROJECT_SOURCE_DIR}/${source})
  string(REPLACE " " "+" name ocloc/${chips}/${level}/${source})
  add_test(NAME ${name}
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/ocloc_check.sh ${PROJECT_BINARY_DIR} ${chips}
                   ${PROJECT_SOURCE_DIR}/${source} ${flags} -${level})
  set_tests_properties(${name} PROPERTIES LABELS "ocloc;${ARGN}" SKIP_RETURN_CODE 4 TIMEOUT 900)
endfunction()

# By default, the current compiler builds the samples and the main kernel tests. A full run adds the
# other sources, the old compiler, -O0, and the chips that have no fp64 or allow fewer threads.
foreach(source IN LISTS sources)
  chip_ocloc_test(${source} O0 pvc full)
  chip_ocloc_test(${source} O2 tgllp full)
  if(source MATCHES "^(samples|tests/kernels/(acceptance|warps))/")
    chip_ocloc_test(${source} O2 bmg)
    chip_ocloc_test(${source} O2 dg2 full)
    set_property(TEST ocloc/dg2/O2/${source} PROPERTY ENVIRONMENT FOLDS=2)
  else()
    chip_ocloc_test(${source} O2 bmg full)
  endif()
endforeach()
if(NOT CHIP_ROCM_MISSING)
  chip_ocloc_test(src/libraries/rocrand/engines.hip O2 pvc full)
  add_test(NAME ocloc/gemm_spills
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/gemm_spills.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(ocloc/gemm_spills PROPERTIES LABELS "ocloc;libraries;full" SKIP_RETURN_CODE 4
                       TIMEOUT 900)
endif()

add_test(NAME ocloc/machine_code
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/machine_code.sh ${PROJECT_BINARY_DIR})
set_tests_properties(ocloc/machine_code PROPERTIES LABELS ocloc SKIP_RETURN_CODE 4)
