; RUN: %opt -passes=chip-narrow-long-double | %check

; CHECK-LABEL: @copy(
; CHECK: %[[BITS:.*]] = load i80
; CHECK: store i80 %[[BITS]]
define void @copy(ptr %to, ptr %from) {
  %x = load x86_fp80, ptr %from
  store x86_fp80 %x, ptr %to
  ret void
}

; CHECK-LABEL: @arithmetic(
; CHECK: %[[HALF:.*]] = fmul double %x, 5.0
; CHECK: %[[ROOT:.*]] = call {{.*}}double @cbrt(double %[[HALF]])
; CHECK: fptrunc double %[[ROOT]] to float
define float @arithmetic(double %x) {
  %wide = fpext double %x to x86_fp80
  %half = fmul x86_fp80 %wide, 0xK3FFE8000000000000000
  %root = call x86_fp80 @cbrtl(x86_fp80 %half)
  %result = fptrunc x86_fp80 %root to float
  ret float %result
}

declare x86_fp80 @cbrtl(x86_fp80)
