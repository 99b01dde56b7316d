; RUN: %opt -passes=chip-lower-atomics | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @unsignedMax(
; CHECK-NEXT: AtomicUMax{{.*}}(ptr addrspace(1) %p, i32 1, i32 0, i32 5)
define void @unsignedMax(ptr addrspace(1) %p) {
  atomicrmw umax ptr addrspace(1) %p, i32 5 syncscope("device") monotonic
  ret void
}

; CHECK-LABEL: @release(
; CHECK-NEXT: MemoryBarrier{{.*}}(i32 0, i32 784)
; CHECK-NEXT: AtomicStore{{.*}}(ptr addrspace(1) %p, i32 0, i32 0, i64 5)
; CHECK-NEXT: ret
define void @release(ptr addrspace(1) %p) {
  store atomic i64 5, ptr addrspace(1) %p release, align 8
  ret void
}

; CHECK-LABEL: @narrow(
; CHECK: call spir_func i32 {{.*}}AtomicCompareExchange
define void @narrow(ptr addrspace(1) %p) {
  atomicrmw add ptr addrspace(1) %p, i16 5 monotonic
  ret void
}

; CHECK-LABEL: @acquire(
; CHECK-NEXT: [[BITS:%.*]] = call spir_func i32 {{.*}}AtomicLoad{{.*}}(ptr addrspace(1) %p, i32 2, i32 0)
; CHECK-NEXT: [[X:%.*]] = bitcast i32 [[BITS]] to float
; CHECK-NEXT: MemoryBarrier{{.*}}(i32 2, i32 784)
; CHECK-NEXT: ret float [[X]]
define float @acquire(ptr addrspace(1) %p) {
  %x = load atomic float, ptr addrspace(1) %p syncscope("block") acquire, align 4
  ret float %x
}

; CHECK-LABEL: @subtractions(
; CHECK-NEXT: AtomicIAdd{{.*}}, i32 -5)
; CHECK-NEXT: AtomicFAddEXT{{.*}}, float -1.0
define void @subtractions(ptr addrspace(1) %p) {
  atomicrmw sub ptr addrspace(1) %p, i32 5 monotonic
  atomicrmw fsub ptr addrspace(1) %p, float 1.0 monotonic
  ret void
}

; CHECK-LABEL: @compareExchange(
; CHECK-NEXT: MemoryBarrier
; CHECK-NEXT: [[OLD:%.*]] = call {{.*}}AtomicCompareExchange{{.*}}, i32 %new, i32 %expected)
; CHECK-NEXT: [[SWAPPED:%.*]] = icmp eq i32 [[OLD]], %expected
; CHECK-NEXT: MemoryBarrier
; CHECK-NEXT: ret i1 [[SWAPPED]]
define i1 @compareExchange(ptr addrspace(1) %p, i32 %expected, i32 %new) {
  %pair = cmpxchg ptr addrspace(1) %p, i32 %expected, i32 %new seq_cst seq_cst
  %swapped = extractvalue { i32, i1 } %pair, 1
  ret i1 %swapped
}

; An operation that SPIR-V lacks becomes a compare-and-swap loop.
; CHECK-LABEL: @nand(
; CHECK: AtomicLoad
; CHECK: AtomicCompareExchange
; CHECK: br i1
define void @nand(ptr addrspace(1) %p) {
  atomicrmw nand ptr addrspace(1) %p, i32 5 monotonic
  ret void
}

; CHECK-LABEL: @private(
; CHECK-NEXT: [[OLD:%.*]] = load i32, ptr %p
; CHECK-NEXT: [[NEW:%.*]] = add i32 [[OLD]], 5
; CHECK-NEXT: store i32 [[NEW]], ptr %p
define void @private(ptr %p) {
  atomicrmw add ptr %p, i32 5 monotonic
  ret void
}

; CHECK-LABEL: @fences(
; CHECK-NEXT: MemoryBarrier{{.*}}(i32 1, i32 784)
; CHECK-NEXT: ret void
define void @fences() {
  fence syncscope("device") release
  fence syncscope("singlethread") seq_cst
  ret void
}
