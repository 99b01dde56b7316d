; RUN: %opt -passes=chip-expand-imported-atomics | %check
; RUN: %opt -passes=chip-expand-imported-atomics,chip-lower-to-nvvm --target='{"kind":"nvidia","nvidiaArchitecture":90}' | %check --check-prefixes=PTX,SM90
; RUN: %opt -passes=chip-expand-imported-atomics,chip-lower-to-nvvm --target='{"kind":"nvidia","nvidiaArchitecture":80}' | %check --check-prefixes=PTX,SM80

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

; CHECK-LABEL: @counts(
; CHECK: icmp uge i32 %{{.*}}, %most
; CHECK: AtomicCompareExchange
; CHECK: icmp ugt i32 %{{.*}}, %most
; CHECK: AtomicCompareExchange
; PTX: "atom.inc.u32 $0, [$1], $2;"
; PTX: "atom.sys.dec.u32 $0, [$1], $2;"
define spir_kernel void @counts(ptr addrspace(1) %p, i32 %most) {
  call i32 @__chip_count_wrapping_space1_v1(ptr addrspace(1) %p, i32 1, i32 0, i32 %most)
  call i32 @__chip_count_wrapping_space1_v1(ptr addrspace(1) %p, i32 0, i32 1, i32 %most)
  ret void
}

declare i32 @__chip_count_wrapping_space1_v1(ptr addrspace(1), i32, i32, i32)
declare i16 @__chip_add_narrow16_space1_v1(ptr addrspace(1), i32, i32, i16)
declare i32 @__chip_add_narrow32_space1_v1(ptr addrspace(1), i32, i32, i32)
