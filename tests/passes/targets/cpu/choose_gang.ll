; RUN: %opt -passes=chip-choose-gang --target='{"blocks":{"widthFactor":16}}' | %check -DPLAIN=16,1,1 -DBARRIER=16,1,64
; RUN: %opt -passes=chip-choose-gang --target='{"blocks":{"widthFactor":2,"maxThreads":256}}' | %check -DPLAIN=2,1,1 -DBARRIER=2,1,128
; RUN: %opt -passes=chip-choose-gang --target='{"blocks":{"inWarps":true,"widthFactor":32}}' | %check -DPLAIN=32,1,1 -DBARRIER=32,1,32
; RUN: %opt -passes=chip-choose-gang --target='{"blocks":{"inWarps":true}}' | %check -DPLAIN=32,0,1 -DBARRIER=32,0,32

target datalayout = "e-i64:64-G1"

; A gang is a warp if the kernel needs warps, and otherwise as wide as divides the block's width.
; CHECK: @plain() #0
define spir_kernel void @plain() {
  ret void
}

; With a barrier, all the block's gangs are resident at once.
; CHECK: @barrier() #1
define spir_kernel void @barrier() {
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  ret void
}

; CHECK: attributes #0 = { "chip-gang"="[[PLAIN]]" }
; CHECK: attributes #1 = { "chip-gang"="[[BARRIER]]" }
declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32) convergent
