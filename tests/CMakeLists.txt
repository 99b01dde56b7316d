add_subdirectory(ze_sim)
add_subdirectory(contract)
add_subdirectory(unit)
add_subdirectory(passes)
add_subdirectory(kernels)
add_subdirectory(conformance)
add_subdirectory(integration)
add_subdirectory(bench)
add_subdirectory(intel_gpu)  # last, to know how the others compile their sources
