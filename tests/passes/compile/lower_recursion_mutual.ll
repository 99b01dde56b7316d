; RUN: %opt -passes=chip-lower-recursion | %check

target datalayout = "e-i64:64-G1"

; Functions that call each other share one loop, and each enters it at its own block.
; CHECK-LABEL: define void @even(
; CHECK: call spir_func void @__chip_recursion(ptr %{{.*}}, i32 [[#EVEN:]])
; CHECK-LABEL: define void @odd(
; CHECK-NOT: i32 [[#EVEN]])
; CHECK: call spir_func void @__chip_recursion(ptr
; CHECK-LABEL: define void @caller(
; CHECK-NEXT: %local = alloca
; CHECK-NEXT: call void @even(
; The array is in the frame, and the stack holds at least 33 frames of 1,004 bytes or more.
; CHECK-LABEL: define internal spir_func void @__chip_recursion(
; CHECK-NOT: alloca [
; CHECK: @__chip_state_for_stack(i32 33{{[0-9][0-9][0-9]}})
; CHECK-NOT: {{alloca \[|call void @even|call void @odd|define}}
; CHECK: call void @leaf(
; CHECK-NOT: {{alloca \[|call void @even|call void @odd|define}}
define void @even(i32 %n) {
  %array = alloca [250 x i32]
  call void @leaf(ptr %array)
  call void @odd(i32 %n)
  ret void
}
define void @odd(i32 %n) {
  call void @even(i32 %n)
  ret void
}
define void @caller() {
  %local = alloca i32
  call void @even(i32 0)
  ret void
}
define void @leaf(ptr %array) {
  ret void
}
