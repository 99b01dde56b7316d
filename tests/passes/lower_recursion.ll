; RUN: %opt -passes=chip-lower-recursion | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: define i32 @sum(
; CHECK: call spir_func void @sum.loop(
; CHECK-LABEL: define internal spir_func void @sum.loop(
; A frame holds the place to return to, and %n.
; CHECK: alloca [512 x [8 x i8]]
; CHECK: @__chip_abort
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
