; RUN: %opt -passes=chip-store-bytes-as-words | %check

; CHECK-COUNT-4: asm "mov.b32
; CHECK: store <4 x i32> {{.*}}, align 16
; CHECK: store <4 x i8> %few
define void @bytes(ptr addrspace(1) %p, <16 x i8> %many, <4 x i8> %few) {
  store <16 x i8> %many, ptr addrspace(1) %p, align 16
  store <4 x i8> %few, ptr addrspace(1) %p
  ret void
}
