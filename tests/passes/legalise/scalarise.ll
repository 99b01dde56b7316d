; RUN: %opt -passes=chip-scalarise | %check

target datalayout = "e-i64:64-G1"

; CHECK-LABEL: @f(
; CHECK-NOT: {{<[0-9] x|\{ i}}
; CHECK: ret void
define void @f(ptr %p, ptr %q, i1 %which) {
  %bytes = load <3 x i8>, ptr %p
  %doubled = add <3 x i8> %bytes, %bytes
  %packed = bitcast <3 x i8> %doubled to i24
  store i24 %packed, ptr %p
  %pair = load { i8, [2 x i32] }, ptr %q
  %chosen = select i1 %which, { i8, [2 x i32] } %pair, { i8, [2 x i32] } zeroinitializer
  store { i8, [2 x i32] } %chosen, ptr %p
  ret void
}
