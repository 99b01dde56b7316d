; RUN: %opt -passes=chip-flush-denormals | %check

; CHECK-LABEL: @square(
; CHECK: %[[X:.*]] = bitcast float %x to i32
; CHECK: and i32 %[[X]], 2139095040
; CHECK: %y = fmul float %{{[0-9]+}}, 2.0
; CHECK: bitcast float %y to i32
; CHECK: %[[Y:.*]] = bitcast i32 %{{.*}} to float
; CHECK-NEXT: %z = fmul float %[[Y]], %[[Y]]
define float @square(float %x) {
  %y = fmul float %x, 2.0
  %z = fmul float %y, %y
  ret float %z
}

; CHECK-LABEL: @wide(
; CHECK-NEXT: fmul double %x, %x
define double @wide(double %x) {
  %y = fmul double %x, %x
  ret double %y
}
