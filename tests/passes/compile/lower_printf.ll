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

; For an AMD chip the characters are counted, but only if the result is used.
; CHECK-LABEL: @amd
; CHECK: @__chip_print({{.*}}, i32 1, i32 2)
; CHECK-NOT: @__chip_printed_length
; CHECK: @__chip_print({{.*}}, i32 0, i32 0)
; CHECK-NEXT: @__chip_printed_length
define i32 @amd(ptr addrspace(4) %format) {
  call i32 (ptr addrspace(4), ...) @__chip_amd_printf(ptr addrspace(4) %format, ptr addrspace(4) null)
  %length = call i32 (ptr addrspace(4), ...) @__chip_amd_printf(ptr addrspace(4) %format)
  ret i32 %length
}

declare i32 @__chip_amd_printf(ptr addrspace(4), ...)
declare i32 @__chip_printf(ptr addrspace(4), ...)
