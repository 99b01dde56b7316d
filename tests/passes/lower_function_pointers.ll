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

; CHECK-LABEL: @caller
; CHECK: switch i64
; CHECK-NEXT: i64 [[ID]], label
; CHECK-NEXT: ]
; CHECK: @__chip_abort
; CHECK: call i32 @fits(i32 1)
define i32 @caller(ptr %callee) {
  %result = call i32 %callee(i32 1)
  ret i32 %result
}
