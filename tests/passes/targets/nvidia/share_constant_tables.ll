; RUN: %opt -passes=chip-share-constant-tables | %check

; CHECK: @table = internal addrspace(1) constant [8 x i8] c"\03\00\00\00\00\00\80?"
; CHECK-LABEL: @constants(
; CHECK-NEXT: getelementptr i32, ptr addrspacecast (ptr addrspace(1) @table to ptr), i32 %i
define i32 @constants(i32 %i) {
  %table = alloca [2 x i32]
  store i32 3, ptr %table
  %at = getelementptr i32, ptr %table, i32 %i
  %second = getelementptr i8, ptr %table, i64 4
  store float 1.0, ptr %second
  %x = load i32, ptr %at
  ret i32 %x
}

; CHECK-LABEL: @overwritten(
; CHECK-NEXT: alloca
define i32 @overwritten(i32 %i) {
  %table = alloca [2 x i32]
  store i32 3, ptr %table
  %at = getelementptr i32, ptr %table, i32 %i
  %x = load i32, ptr %at
  store i8 4, ptr %table
  ret i32 %x
}

; CHECK-LABEL: @scattered(
; CHECK-NEXT: alloca
define i32 @scattered(i32 %i) {
  %table = alloca [2 x i32]
  %at = getelementptr i32, ptr %table, i32 %i
  store i32 3, ptr %at
  %x = load i32, ptr %table
  ret i32 %x
}
