; RUN: %opt -passes=chip-prefetch-rows | %check --implicit-check-not='call {{.*}}prefetch'

; Neighbouring loads share a prefetch.
; CHECK: [[AHEAD:%.*]] = getelementptr i8, ptr addrspace(1) %p, i64 1024
; CHECK-NEXT: call void @llvm.prefetch.p1(ptr addrspace(1) [[AHEAD]],
; CHECK: [[BELOW:%.*]] = getelementptr i8, ptr addrspace(1) %below, i64 1024
; CHECK-NEXT: call void @llvm.prefetch.p1(ptr addrspace(1) [[BELOW]],
define spir_kernel void @k(ptr addrspace(1) %p, <2 x i1> %mask) "chip-gang"="2,1,1" {
  %right = getelementptr i8, ptr addrspace(1) %p, i64 4
  %below = getelementptr i8, ptr addrspace(1) %p, i64 4000
  %a = call <2 x i32> @llvm.masked.load.v2i32.p1(ptr addrspace(1) %p, i32 4, <2 x i1> %mask, <2 x i32> poison)
  %b = call <2 x i32> @llvm.masked.load.v2i32.p1(ptr addrspace(1) %right, i32 4, <2 x i1> %mask, <2 x i32> poison)
  %c = call <2 x i32> @llvm.masked.load.v2i32.p1(ptr addrspace(1) %below, i32 4, <2 x i1> %mask, <2 x i32> poison)
  ret void
}

declare <2 x i32> @llvm.masked.load.v2i32.p1(ptr addrspace(1), i32, <2 x i1>, <2 x i32>)
