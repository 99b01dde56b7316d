# chip_passes serves both the Clang plugin and chip-jit.
add_library(chip_passes STATIC
  checker/accesses.cpp
  checker/bounds.cpp
  checker/check_memory.cpp
  checker/fast_runs.cpp
  checker/record_access_lines.cpp
  common/analyses.cpp
  common/atomics.cpp
  common/built_ins.cpp
  common/divergence.cpp
  common/ir.cpp
  common/kernels.cpp
  common/lockstep.cpp
  compile/copy_written_arguments.cpp
  compile/describe_kernels.cpp
  compile/flatten_calls.cpp
  compile/fuse_multiply_add.cpp
  compile/infer_address_spaces.cpp
  compile/link_device_library.cpp
  compile/lower_aborts.cpp
  compile/lower_dynamic_shared.cpp
  compile/lower_function_pointers.cpp
  compile/lower_kernel_arguments.cpp
  compile/lower_module_state.cpp
  compile/lower_printf.cpp
  compile/lower_recursion.cpp
  compile/map_math_calls.cpp
  compile/mark_lockstep.cpp
  compile/narrow_barriers.cpp
  compile/pipeline.cpp
  compile/prepare_module.cpp
  compile/read_atomic_scopes.cpp
  compile/split_generic_loads.cpp
  legalise/check_supported.cpp
  legalise/clean_for_spirv.cpp
  legalise/expand_memory_intrinsics.cpp
  legalise/expand_wide_operations.cpp
  legalise/legalise_integers.cpp
  legalise/limbs.cpp
  legalise/lower_atomics.cpp
  legalise/lower_intrinsics.cpp
  legalise/rolled_loops.cpp
  legalise/scalarise.cpp
  legalise/simplify_memory_types.cpp
  legalise/widen_half_math.cpp
  jit/converge_block.cpp
  jit/converge_warp.cpp
  jit/drop_lane_choices.cpp
  jit/ease_ptx_addresses.cpp
  jit/emulate_halves.cpp
  jit/emulate_warps.cpp
  jit/expand_float_atomics.cpp
  jit/fence_exchanges.cpp
  jit/flatten_block.cpp
  jit/linearise.cpp
  jit/load_pairs.cpp
  jit/lower_clocks.cpp
  jit/lower_to_nvvm.cpp
  jit/pair_barriers.cpp
  jit/pair_halves.cpp
  jit/pair_sines.cpp
  jit/refine_native_math.cpp
  jit/regions.cpp
  jit/skip_unchosen_arithmetic.cpp
  jit/spill_arguments.cpp
  jit/start_loads_early.cpp
  jit/use_sub_groups.cpp
  simd/expose_addresses.cpp
  simd/lanes.cpp
  simd/loop_over_gangs.cpp
  simd/mark_waits.cpp
  simd/move_to_scratch.cpp
  simd/number_threads.cpp
  simd/pipeline.cpp
  simd/progressions.cpp
  simd/shapes.cpp
  simd/spread_private_memory.cpp
  simd/structure_branches.cpp
  simd/widen_memory.cpp
  simd/widen_operations.cpp
  simd/widen_to_gang.cpp
  simd/widen_warps.cpp)
target_include_directories(chip_passes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_include_directories(chip_passes SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
target_link_libraries(chip_passes PUBLIC chip_code LLVM)
target_precompile_headers(chip_passes PRIVATE common/llvm.h)

# Clang looks for the plugin under this name.
add_library(LLVMHipSpvPasses MODULE plugin.cpp)
target_link_libraries(LLVMHipSpvPasses PRIVATE chip_passes)
set_target_properties(LLVMHipSpvPasses PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CHIP_LIB_DIR})

# Its symbols come from the Clang that loads it.
add_library(chip_frontend MODULE frontend_plugin.cpp)
target_include_directories(chip_frontend SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
set_target_properties(chip_frontend PROPERTIES
  PREFIX "" OUTPUT_NAME frontend LIBRARY_OUTPUT_DIRECTORY ${CHIP_DATA_DIR})

add_executable(chip-jit jit/emit_ptx.cpp jit/main.cpp jit/translator.cpp)
target_link_libraries(chip-jit PRIVATE chip_passes)
set_target_properties(chip-jit PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CHIP_LIBEXEC_DIR})

add_dependencies(chip_compiler LLVMHipSpvPasses chip_frontend chip-jit)
set_property(TARGET chip_compiler APPEND PROPERTY CHIP_FILES LLVMHipSpvPasses chip_frontend chip-jit)
