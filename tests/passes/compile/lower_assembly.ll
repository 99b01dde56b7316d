; RUN: %opt -passes=chip-lower-assembly | %check

; CHECK-LABEL: @known(
; CHECK: [[LANE:%.*]] = call spir_func i32 @__chip_asm_register_laneid()
; CHECK: [[FIELD:%.*]] = call spir_func i32 @__chip_asm_bfe_u32(i32 [[LANE]], i32 1, i32 %length)
; CHECK: store volatile i32 [[FIELD]]
; CHECK: MemoryBarrier{{.*}}(i32 1,
; CHECK-NOT: asm
define void @known(ptr addrspace(4) %out, i32 %length) {
  %field = call i32 asm "mov.u32 $0, %laneid; bfe.u32 $0, $0, 1, $1;", "=r,r"(i32 %length)
  call void asm sideeffect "flat_store_dword $0, $1 glc\0A s_waitcnt vmcnt(0)", "v,v"(ptr addrspace(4) %out, i32 %field)
  ret void
}

; CHECK-LABEL: @unknown(
; CHECK: asm sideeffect "s_sendmsg", ""
; CHECK: asm "v_dot2_f32_f16", "=v,v"
define float @unknown(i32 %pair) {
  call void asm sideeffect "s_nop 0\0A s_sendmsg 1", ""()
  %sum = call float asm "v_dot2_f32_f16 $0, $1, $1, 0 clamp", "=v,v"(i32 %pair)
  ret float %sum
}
