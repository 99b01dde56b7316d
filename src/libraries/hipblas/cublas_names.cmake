# Writes the macros that give hipBLAS's functions, types and constants their cuBLAS names. Run with
# `declarations`, upstream's preprocessed header, and `output` set.
file(READ ${declarations} text)
string(REGEX MATCHALL "(hipblas|HIPBLAS_)[A-Za-z0-9_]+" names "${text}")
list(REMOVE_DUPLICATES names)
# cublas_v2.h has its own Ex forms of GEMM, and HIPBLAS_V2 picks the second versions.
list(FILTER names EXCLUDE REGEX "_v2|^hipblasGemm[A-Za-z]*Ex$")

set(macros "#pragma once\n")
foreach(name IN LISTS names)
  string(REGEX REPLACE "^hip" cu cuda_name ${name})
  string(REGEX REPLACE "^HIP" CU cuda_name ${cuda_name})
  string(APPEND macros "#define ${cuda_name} ${name}\n")
  # The names that cuBLAS's own macros stand for, which some programs spell out.
  if(name MATCHES "^hipblas[A-Za-z0-9]+$" AND NOT name MATCHES "Batched|Ex$")
    string(APPEND macros "#define ${cuda_name}_v2 ${name}\n")
  endif()
endforeach()
file(WRITE ${output} "${macros}")
