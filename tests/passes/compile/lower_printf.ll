; RUN: %opt -passes=chip-lower-printf | %check

target datalayout = "e-i64:64-G1"

; A float is widened without doubles.
; CHECK: store i64 -1
; CHECK: call spir_func i64 @__chip_widen_float(float %x)
; CHECK: ptrtoint ptr addrspace(4) %text to i64
; CHECK: call spir_func i32 @__chip_print(ptr addrspace(4) %format, ptr addrspace(4) {{.*}}, i32 3, i32 1)
define void @f(ptr addrspace(4) %format, float %x, ptr addrspace(4) %text) {
  %wide = fpext float %x to double
  call i32 (ptr addrspace(4), ...) @__chip_printf(ptr addrspace(4) %format, i32 -1, double %wide, ptr addrspace(4) %text)
  ret void
}
declare i32 @__chip_printf(ptr addrspace(4), ...)
