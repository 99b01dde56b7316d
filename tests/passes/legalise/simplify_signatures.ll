; RUN: %opt -passes=chip-simplify-signatures | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: define i1 @legal(i8 %byte, double %real, i1 %flag, ptr addrspace(1) %p)
define i1 @legal(i8 %byte, double %real, i1 %flag, ptr addrspace(1) %p) {
  ret i1 %flag
}

; The function now accesses memory, whatever was inferred of it.
; CHECK-LABEL: define void @illegal(ptr %0, i32 %1, ptr %2, ptr %3, ptr %4) {
; CHECK-DAG: [[VECTOR:%.*]] = load <3 x i8>, ptr %0
; CHECK-DAG: [[HALF:%.*]] = load half, ptr %2
; CHECK-DAG: load i128, ptr %3
; CHECK: %pair = insertvalue { half, i32 } zeroinitializer, half [[HALF]], 0
; CHECK-NEXT: store { half, i32 } %pair, ptr %4
; CHECK-NEXT: ret void
define { half, i32 } @illegal(<3 x i8> %vector, i32 %word, half %half, i128 %wide) memory(none) {
  %pair = insertvalue { half, i32 } zeroinitializer, half %half, 0
  ret { half, i32 } %pair
}

define i24 @next(i24 %x) {
  ret i24 %x
}

; Calls to one function share their temporaries, and each result is read at once.
; CHECK-LABEL: define spir_kernel void @k(half %untouched)
; CHECK-COUNT-2: alloca i24
; CHECK-NEXT: store i24 1, ptr [[ARGUMENT:%.*]], align
; CHECK-NEXT: call void @next(ptr [[ARGUMENT]], ptr [[RESULT:%.*]])
; CHECK-NEXT: [[FIRST:%.*]] = load i24, ptr [[RESULT]]
; CHECK-NEXT: store i24 [[FIRST]], ptr [[ARGUMENT]]
; CHECK-NEXT: call void @next(ptr [[ARGUMENT]], ptr [[RESULT]])
define spir_kernel void @k(half %untouched) {
  %first = call i24 @next(i24 1)
  %second = call i24 @next(i24 %first)
  ret void
}
