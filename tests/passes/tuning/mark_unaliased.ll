; DEFINE: %{arguments} = "arguments":[{"size":8},{"size":8},{"size":8}],"followedPointers":[{"argument":0},{"argument":1},{"argument":2}]
; DEFINE: %{job} = --kernel='{%{arguments},"readOnlyPointers":[{"argument":1},{"argument":2}]}' --target='{"facts":{"block":[64,1,1],"pointers":[{},{"traits":16},{}]}}'
; RUN: %opt -passes=chip-mark-unaliased %{job} | %check
; RUN: sed 's/;FENCE//' "%s" | %chip_opt -passes=chip-mark-unaliased %{job} - | %check --check-prefix=CHANGING
; RUN: sed 's/;STRAY//' "%s" | %chip_opt -passes=chip-mark-unaliased %{job} - | %check --check-prefix=CHANGING

; Only %in is in an allocation of its own.
; CHECK: load float, ptr addrspace(1) %in, align 4, !invariant.load {{.*}}, !alias.scope ![[IN:[0-9]+]], !noalias
; CHECK: load float, ptr addrspace(1) %old, align 4, !alias.scope {{.*}}, !noalias ![[IN]]{{$}}
; CHECK: store float %sum, ptr addrspace(1) %out, align 4, !alias.scope {{.*}}, !noalias ![[IN]]{{$}}

; After a fence, or a store through a pointer from memory, it may have changed.
; CHANGING: define
; CHANGING-NOT: !invariant.load
define spir_kernel void @k(ptr addrspace(1) %out, ptr addrspace(1) %in, ptr addrspace(1) %old) {
  ;FENCE call void @_Z21__spirv_MemoryBarrierii(i32 1, i32 784)
  ;STRAY %stray = load ptr addrspace(1), ptr addrspace(1) %old
  ;STRAY store i32 0, ptr addrspace(1) %stray
  %x = load float, ptr addrspace(1) %in
  %y = load float, ptr addrspace(1) %old
  %sum = fadd float %x, %y
  store float %sum, ptr addrspace(1) %out
  ret void
}

declare void @_Z21__spirv_MemoryBarrierii(i32, i32)
