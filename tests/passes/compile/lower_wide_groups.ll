; RUN: %opt -passes=chip-lower-wide-groups | %check

; CHECK: @published = internal addrspace(3) global [256 x i32]

; CHECK-LABEL: @exchange(
; CHECK: store i32 %x, ptr addrspace(3)
; CHECK-NEXT: ControlBarrier
; CHECK: load i32, ptr addrspace(3)
define spir_kernel void @exchange(ptr addrspace(1) %out, i32 %x) "chip-max-block-threads"="96" {
  %ticket = call i32 @__chip_publish(i32 0, i32 %x, i32 64)
  %y = call i32 @__chip_read_published(i32 %ticket, i32 40)
  store i32 %y, ptr addrspace(1) %out
  ret void
}

; Only the maskless barrier is widened. The other stays a warp barrier, and loses its mask.
; CHECK-LABEL: @wideLockstep(
; CHECK-NEXT: ControlBarrier
; CHECK-NEXT: @__chip_sync_warp_v1(i32 0)
define spir_kernel void @wideLockstep() "chip-wave64" {
  call void @__chip_sync_warp_v1(i32 0)
  call void @__chip_sync_warp_v1(i32 255)
  ret void
}

; CHECK-LABEL: @narrowLockstep(
; CHECK-NEXT: @__chip_sync_warp_v1(i32 0)
define spir_kernel void @narrowLockstep() {
  call void @__chip_sync_warp_v1(i32 0)
  ret void
}

; Another wave may set the flag, so the block must not wait at a barrier.
; CHECK-LABEL: @waits(
; CHECK: store volatile i32 1
; CHECK: poll:
; CHECK: load volatile i32
; CHECK-NOT: ControlBarrier
; CHECK: ret void
@flag = internal addrspace(3) global i32 undef
define spir_kernel void @waits() {
  br label %spin
spin:
  %old = atomicrmw xchg ptr addrspace(3) @flag, i32 1 monotonic
  %taken = icmp ne i32 %old, 0
  br i1 %taken, label %spin, label %done
done:
  call i32 @__chip_publish(i32 0, i32 0, i32 64)
  store volatile i32 0, ptr addrspace(3) @flag
  ret void
}

declare i32 @__chip_publish(i32, i32, i32)
declare i32 @__chip_read_published(i32, i32)
declare void @__chip_sync_warp_v1(i32)

; A barrier lies between the wait and the exchange, so the block may still walk together.
; CHECK-LABEL: @waitsLater(
; CHECK-NOT: poll:
; CHECK: ret void
define spir_kernel void @waitsLater() {
  call i32 @__chip_publish(i32 0, i32 0, i32 64)
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  br label %spin
spin:
  %old = atomicrmw xchg ptr addrspace(3) @flag, i32 1 monotonic
  %taken = icmp ne i32 %old, 0
  br i1 %taken, label %spin, label %done
done:
  store volatile i32 0, ptr addrspace(3) @flag
  ret void
}

declare void @_Z22__spirv_ControlBarrieriii(i32, i32, i32)

; The way round the barrier is taken by all threads or by none.
; CHECK-LABEL: @waitsIfAsked(
; CHECK-NOT: poll:
; CHECK: ret void
define spir_kernel void @waitsIfAsked(i1 %locks) {
  br i1 %locks, label %spin, label %exchange
spin:
  %old = atomicrmw xchg ptr addrspace(3) @flag, i32 1 monotonic
  %taken = icmp ne i32 %old, 0
  br i1 %taken, label %spin, label %done
done:
  store volatile i32 0, ptr addrspace(3) @flag
  call void @_Z22__spirv_ControlBarrieriii(i32 2, i32 2, i32 784)
  br label %exchange
exchange:
  call i32 @__chip_publish(i32 0, i32 0, i32 64)
  ret void
}

; An update by compare-and-swap is no lock, and nor is taking tickets.
; CHECK-LABEL: @updates(
; CHECK-NOT: poll:
; CHECK: ret void
define spir_kernel void @updates(ptr addrspace(1) %count) {
entry:
  br label %retry
retry:
  %old = phi i32 [ 0, %entry ], [ %seen, %retry ]
  %new = mul i32 %old, 3
  %pair = cmpxchg ptr addrspace(1) %count, i32 %old, i32 %new monotonic monotonic
  %seen = extractvalue { i32, i1 } %pair, 0
  %done = extractvalue { i32, i1 } %pair, 1
  br i1 %done, label %take, label %retry
take:
  %ticket = atomicrmw add ptr addrspace(3) @flag, i32 1 monotonic
  %more = icmp ult i32 %ticket, 100
  br i1 %more, label %take, label %exchange
exchange:
  call i32 @__chip_publish(i32 0, i32 0, i32 64)
  ret void
}
