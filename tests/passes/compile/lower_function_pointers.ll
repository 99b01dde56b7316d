; RUN: %opt -passes=chip-lower-function-pointers | %check

target datalayout = "e-i64:64-G1"

; CHECK: @table = global [2 x ptr] [ptr inttoptr (i64 [[ID:[0-9]+]] to ptr), ptr inttoptr
@table = global [2 x ptr] [ptr @fits, ptr @otherType]

define i32 @fits(i32 %x) {
  ret i32 %x
}
define void @otherType() {
  ret void
}

; Both calls share one switch, over the functions of their type.
; CHECK-LABEL: @caller
; CHECK: call spir_func i32 @dispatch(i32 1, i64
; CHECK: call spir_func i32 @dispatch(i32 %
; CHECK-LABEL: define internal spir_func i32 @dispatch
; CHECK: switch i64
; CHECK-NEXT: i64 [[ID]], label
; CHECK-NEXT: ]
; CHECK: @__chip_abort
; CHECK: call i32 @fits(i32 %0)
define i32 @caller(ptr %callee) {
  %result = call i32 %callee(i32 1)
  %again = call i32 %callee(i32 %result)
  ret i32 %again
}
