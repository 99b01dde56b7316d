; RUN: %opt -passes=chip-lock-pinned-atomics --target='{"pinnedRanges":1}' | %check

target datalayout = "e-i64:64-G1"

; The lock, and the range's start and size, reach a callee as parameters.
; CHECK: define i32 @add(ptr addrspace(1) %[[P:[^,]+]], ptr addrspace(1) %[[LOCK:[^,]+]], i64 %{{.+}}, i64 %[[BYTES:[^)]+]])
; CHECK: icmp ult i64 %{{.+}}, %[[BYTES]]
; CHECK-DAG: AtomicExchange{{.*}}(ptr addrspace(1) %[[LOCK]], i32 1, i32 0, i32 1)
; CHECK-DAG: load volatile i32, ptr addrspace(1) %[[P]]
; CHECK-DAG: store volatile i32 %{{.+}}, ptr addrspace(1) %[[P]]
; CHECK-DAG: AtomicExchange{{.*}}(ptr addrspace(1) %[[LOCK]], i32 1, i32 0, i32 0)
; CHECK-DAG: AtomicIAdd{{.*}}(ptr addrspace(1) %[[P]],
define i32 @add(ptr addrspace(1) %p) {
  %old = call i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1) %p, i32 1, i32 0, i32 5)
  ret i32 %old
}

; A load needs no lock, and shared memory is never pinned.
; CHECK: define spir_kernel void @k(ptr addrspace(1) %{{.+}}, ptr addrspace(1) %{{.+}}, i64 %{{.+}}, i64 %{{.+}})
; CHECK-NOT: AtomicExchange
; CHECK: load volatile i32
; CHECK-NOT: {{AtomicExchange|volatile}}
; CHECK: ret void
define spir_kernel void @k(ptr addrspace(1) %p) {
  call i32 @add(ptr addrspace(1) %p)
  call i32 @_Z18__spirv_AtomicLoadPU3AS1iii(ptr addrspace(1) %p, i32 1, i32 0)
  call i32 @_Z18__spirv_AtomicIAddPU3AS3iiii(ptr addrspace(3) null, i32 2, i32 0, i32 5)
  ret void
}

declare i32 @_Z18__spirv_AtomicIAddPU3AS1iiii(ptr addrspace(1), i32, i32, i32)
declare i32 @_Z18__spirv_AtomicIAddPU3AS3iiii(ptr addrspace(3), i32, i32, i32)
declare i32 @_Z18__spirv_AtomicLoadPU3AS1iii(ptr addrspace(1), i32, i32)
