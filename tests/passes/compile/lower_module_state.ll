; RUN: %opt -passes=chip-lower-module-state | %check

target datalayout = "e-i64:64-G1"

@counts = addrspace(1) externally_initialized global [2 x i32] [i32 258, i32 0]
@second = addrspace(1) externally_initialized global ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @counts, i64 4)
@table = internal addrspace(1) constant i32 9

; CHECK: @k(ptr addrspace(1) align 8 "chip-hidden"="variables" %0, ptr addrspace(1) noalias readonly align 8 "chip-hidden"="constants" %1)
; CHECK-DAG: getelementptr inbounds i8, ptr addrspace(1) %0, i64 40
; CHECK-DAG: getelementptr inbounds i8, ptr addrspace(1) %1, i64 88
; CHECK: !"chip state 000000 {{.*}}relocations\22:[{\22offset\22:64,\22target\22:44}]
; CHECK-SAME: initialBytes\22:[2,1],\22name\22:\22counts\22,\22offset\22:40,\22size\22:8
define spir_kernel void @k() {
  %value = load i32, ptr addrspace(1) @table
  store i32 %value, ptr addrspace(1) @counts
  ret void
}
