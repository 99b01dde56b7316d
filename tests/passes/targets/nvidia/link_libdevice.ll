; RUN: %opt -passes=chip-link-libdevice --target='{"kind":"nvidia","nvidiaArchitecture":80}' | %check --implicit-check-not='call {{.*}}__nvvm_reflect'

target triple = "nvptx64-nvidia-nvcl"

; REQUIRES: libdevice

; Only what is called is linked, and the library's questions about options are answered.
; CHECK-NOT: @__nv_cosf
; CHECK: define internal float @__nv_sinf(
; CHECK-NOT: @__nv_cosf
define float @f(float %x) {
  %sine = call float @__nv_sinf(float %x)
  ret float %sine
}
declare float @__nv_sinf(float)
