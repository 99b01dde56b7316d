; RUN: %opt -passes=chip-bypass-caches | %check

; CHECK: %flag = load volatile i32, ptr addrspace(1) %global, {{.*}}!nontemporal
; CHECK-NEXT: store volatile i32 %flag, ptr addrspace(3) %shared, align 4{{$}}
; CHECK-NEXT: %plain = load i32, ptr addrspace(1) %global, align 4{{$}}
; CHECK-NEXT: load volatile i32, ptr addrspace(1) %global, {{.*}}!nontemporal
; CHECK-NEXT: %ofDevice = call
; CHECK-NEXT: store volatile i32 %ofDevice, ptr addrspace(1) %global, {{.*}}!nontemporal
define spir_kernel void @signal(ptr addrspace(1) %global, ptr addrspace(3) %shared) {
  %flag = load volatile i32, ptr addrspace(1) %global
  store volatile i32 %flag, ptr addrspace(3) %shared
  %plain = load i32, ptr addrspace(1) %global
  %ofSystem = call i32 @_Z18__spirv_AtomicLoadPU3AS1iii(ptr addrspace(1) %global, i32 0, i32 0)
  %ofDevice = call i32 @_Z18__spirv_AtomicLoadPU3AS1iii(ptr addrspace(1) %global, i32 1, i32 0)
  call void @_Z19__spirv_AtomicStorePU3AS1iiii(ptr addrspace(1) %global, i32 0, i32 0, i32 %ofDevice)
  ret void
}

declare i32 @_Z18__spirv_AtomicLoadPU3AS1iii(ptr addrspace(1), i32, i32)
declare void @_Z19__spirv_AtomicStorePU3AS1iiii(ptr addrspace(1), i32, i32, i32)
