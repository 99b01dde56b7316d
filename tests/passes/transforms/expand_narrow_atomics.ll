; RUN: %opt -passes=chip-expand-narrow-atomics | %check
; RUN: %opt -passes=chip-expand-narrow-atomics,chip-lower-to-nvvm --target='{"kind":"nvidia","nvidiaArchitecture":90}' | %check --check-prefixes=PTX,SM90
; RUN: %opt -passes=chip-expand-narrow-atomics,chip-lower-to-nvvm --target='{"kind":"nvidia","nvidiaArchitecture":80}' | %check --check-prefixes=PTX,SM80

target datalayout = "e-i64:64-G1"

; CHECK: fadd half
; CHECK: AtomicCompareExchange
; CHECK-COUNT-2: call {{.*}}i32 @__chip_round_to_bfloat16_v1
; CHECK: AtomicCompareExchange
; PTX: "atom.add.noftz.f16 $0, [$1], $2;", "=h,l,h
; SM90: "atom.add.noftz.bf16x2 $0, [$1], $2;", "=r,l,r
; SM80: cmpxchg
define spir_kernel void @k(ptr addrspace(1) %p, i16 %half, i32 %pair) {
  call i16 @__chip_add_narrow16_space1_v1(ptr addrspace(1) %p, i32 1, i32 0, i16 %half)
  call i32 @__chip_add_narrow32_space1_v1(ptr addrspace(1) %p, i32 1, i32 1, i32 %pair)
  ret void
}

declare i16 @__chip_add_narrow16_space1_v1(ptr addrspace(1), i32, i32, i16)
declare i32 @__chip_add_narrow32_space1_v1(ptr addrspace(1), i32, i32, i32)
