; RUN: %opt -passes=chip-split-generic-loads | %check

; CHECK-LABEL: @selected(
; CHECK: br i1 %isInTile
; CHECK: %[[NEAR:.*]] = load float, ptr addrspace(3) %tile
; CHECK: %[[FAR:.*]] = load float, ptr addrspace(1) %values
; CHECK: phi float [ %[[NEAR]], %{{.*}} ], [ %[[FAR]],
define float @selected(ptr addrspace(3) %tile, ptr addrspace(1) %values, i1 %isInTile) {
  %near = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  %far = addrspacecast ptr addrspace(1) %values to ptr addrspace(4)
  %either = select i1 %isInTile, ptr addrspace(4) %near, ptr addrspace(4) %far
  %value = load float, ptr addrspace(4) %either
  ret float %value
}

; The second load must see the store.
; CHECK-LABEL: @merged(
; CHECK: inside:
; CHECK: load float, ptr addrspace(3) %tile
; CHECK: outside:
; CHECK: load float, ptr addrspace(1) %values
; CHECK: store
; CHECK-NEXT: load float, ptr addrspace(4) %either
define float @merged(ptr addrspace(3) %tile, ptr addrspace(1) %values, i1 %isInTile) {
  br i1 %isInTile, label %inside, label %outside
inside:
  %near = addrspacecast ptr addrspace(3) %tile to ptr addrspace(4)
  br label %end
outside:
  %far = addrspacecast ptr addrspace(1) %values to ptr addrspace(4)
  br label %end
end:
  %either = phi ptr addrspace(4) [ %near, %inside ], [ %far, %outside ]
  %before = load float, ptr addrspace(4) %either
  store float 1.0, ptr addrspace(3) %tile
  %after = load float, ptr addrspace(4) %either
  %sum = fadd float %before, %after
  ret float %sum
}
