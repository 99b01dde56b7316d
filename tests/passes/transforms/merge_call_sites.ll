; RUN: %opt -passes=chip-merge-call-sites | %check

target datalayout = "e-i64:64-G1"

define void @leaf() {
  ret void
}

; The call graph has 1 + 7 paths from here, then 57, 400 and 1,201. That is too few to merge.
; CHECK-LABEL: define void @level1(
; CHECK-COUNT-7: call void @leaf()
define void @level1() {
  call void @leaf()
  call void @leaf()
  call void @leaf()
  call void @leaf()
  call void @leaf()
  call void @leaf()
  call void @leaf()
  ret void
}
define void @level2() {
  call void @level1()
  call void @level1()
  call void @level1()
  call void @level1()
  call void @level1()
  call void @level1()
  call void @level1()
  ret void
}
define void @level3() {
  call void @level2()
  call void @level2()
  call void @level2()
  call void @level2()
  call void @level2()
  call void @level2()
  call void @level2()
  ret void
}
; CHECK-LABEL: define i32 @level4(
; CHECK-COUNT-3: call void @level3()
define i32 @level4(i32 %x) {
  call void @level3()
  call void @level3()
  call void @level3()
  ret i32 %x
}

; Two calls would be more than 2,000 paths. The first result must outlive the second call.
; CHECK-LABEL: define i32 @merged(
; CHECK-NOT: call i32
; CHECK: [[ARGUMENT:%.*]] = phi i32 {{.*}}[ 5,
; CHECK: call i32 @level4(i32 [[ARGUMENT]])
; CHECK-NOT: call i32
define i32 @merged() {
  %first = call i32 @level4(i32 5)
  %second = call i32 @level4(i32 6)
  %difference = sub i32 %first, %second
  ret i32 %difference
}

; PoCL walks a kernel only once.
; CHECK-LABEL: define spir_kernel void @k(
; CHECK-COUNT-2: call i32 @level4
define spir_kernel void @k() {
  %first = call i32 @level4(i32 5)
  %second = call i32 @level4(i32 6)
  ret void
}
