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

; With constant operands, the replacements fold to their answers.
; CHECK-LABEL: @answers(
; The sum carries into the high limb.
; CHECK-NEXT: store i64 0,
; CHECK: store i64 1,
; A narrow sum wraps, and a narrow division is signed.
; CHECK: store i32 1,
; CHECK: store i32 -3,
; An arithmetic shift crosses limbs, and a comparison's sign is in the top limb.
; CHECK: store i64 -2,
; CHECK: store i8 1,
define void @answers(ptr %out) {
  %sum = add i128 18446744073709551615, 1
  store i128 %sum, ptr %out
  %wrapped = add i24 -1, 2
  %word = zext i24 %wrapped to i32
  store i32 %word, ptr %out
  %quotient = sdiv i5 -7, 2
  %signed = sext i5 %quotient to i32
  store i32 %signed, ptr %out
  %shifted = ashr i96 -36893488147419103232, 64
  %low = trunc i96 %shifted to i64
  store i64 %low, ptr %out
  %less = icmp slt i65 -1, 0
  store i1 %less, ptr %out
  ret void
}
