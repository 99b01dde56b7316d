; RUN: %opt -passes=chip-lower-empty-assembly | %check

; CHECK-LABEL: @barrier(
; CHECK-NEXT: MemoryBarrier
; CHECK-NEXT: ret i32 %x
define i32 @barrier(i32 %x) {
  %y = call i32 asm sideeffect "", "=r,0,~{memory}"(i32 %x)
  ret i32 %y
}

; CHECK-LABEL: @opaque(
; CHECK-NEXT: @llvm.arithmetic.fence.f32(float %x)
define float @opaque(float %x) {
  %y = call float asm "", "=v,0"(float %x)
  ret float %y
}
