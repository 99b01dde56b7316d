; RUN: %opt -passes=chip-legalise-integers | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @narrow(
; CHECK-NOT: {{i2 |i24}}
; CHECK: load i16
; CHECK: load i8
; CHECK-NOT: {{i2 |i24}}
define i32 @narrow(ptr %p) {
  %three = load i24, ptr %p, align 4
  %low = trunc i24 %three to i2
  switch i2 %low, label %other [ i2 -1, label %all ]
all:
  ret i32 0
other:
  %signed = sext i24 %three to i32
  ret i32 %signed
}

; CHECK-LABEL: @highHalf(
; CHECK-NEXT: %[[HIGH:.*]] = call spir_func i64 @_Z20__spirv_ocl_u_mul_hill(i64 %a, i64 %b)
; CHECK-NEXT: ret i64 %[[HIGH]]
define i64 @highHalf(i64 %a, i64 %b) {
  %x = zext i64 %a to i128
  %y = zext i64 %b to i128
  %product = mul i128 %x, %y
  %shifted = lshr i128 %product, 64
  %high = trunc i128 %shifted to i64
  ret i64 %high
}
