; RUN: %opt -passes=chip-allocate-stack --kernel='{"leastStackBytes":4096}' --target='{"stackBytes":1024}' | %check -D#BYTES=4096
; RUN: %opt -passes=chip-allocate-stack --kernel='{"leastStackBytes":4096}' --target='{"stackBytes":65533}' | %check -D#BYTES=65536

target datalayout = "e-i64:64-G1"

; The stack is the larger of the kernel's need and hipLimitStackSize, in whole words, plus a header.
; CHECK-LABEL: @k(
; CHECK-NEXT: [[STACK:%.*]] = alloca {{\[}}[[#BYTES+16]] x i8], align 16
; CHECK-NEXT: store i32 [[#BYTES]], ptr [[STACK]]
define spir_kernel void @k() {
  %stack = call ptr @__chip_stack_v1(i32 4096)
  %bytes = call i32 @__chip_stack_bytes_v1(i32 4096)
  store i32 %bytes, ptr %stack
  ret void
}

declare ptr @__chip_stack_v1(i32)
declare i32 @__chip_stack_bytes_v1(i32)
