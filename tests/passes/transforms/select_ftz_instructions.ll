; RUN: %opt -passes=chip-select-ftz-instructions | %check

; CHECK: define float @f(float %x) [[FTZ:#[0-9]+]]
; CHECK: attributes [[FTZ]] = { "denormal-fp-math-f32"="preserve-sign,preserve-sign" }
define float @f(float %x) {
  %square = fmul float %x, %x
  ret float %square
}
