; RUN: %opt -passes=chip-lower-recursion | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: define i32 @sum(
; CHECK: call spir_func void @__chip_recursion(
; CHECK-LABEL: define internal spir_func void @__chip_recursion(
; CHECK: @__chip_state_for_stack(i32 4096)
; CHECK: @__chip_abort
; A frame holds the place to return to, and %n.
; CHECK: sub i32 %{{.*}}, 8
; CHECK-NOT: call i32 @sum
define i32 @sum(i32 %n) {
  %done = icmp eq i32 %n, 0
  br i1 %done, label %base, label %more
base:
  ret i32 0
more:
  %less = sub i32 %n, 1
  %rest = call i32 @sum(i32 %less)
  %total = add i32 %rest, %n
  ret i32 %total
}
