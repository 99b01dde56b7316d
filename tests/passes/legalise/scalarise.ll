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

; Each element keeps the access's volatility, and the alignment that its offset allows.
; CHECK-LABEL: @accesses(
; CHECK: load volatile i8, ptr %{{.*}}, align 16
; CHECK: [[SECOND:%.*]] = getelementptr inbounds i8, ptr %p, i64 4
; CHECK-NEXT: [[X:%.*]] = load volatile float, ptr [[SECOND]], align 4
; CHECK-NEXT: ret float [[X]]
define float @accesses(ptr %p) {
  %pair = load volatile { i8, float }, ptr %p, align 16
  %x = extractvalue { i8, float } %pair, 1
  ret float %x
}

; CHECK-LABEL: @aggregatePhi(
; CHECK: [[X:%.*]] = phi float [ 2.0{{.*}}, %entry ], [ 4.0{{.*}}, %then ]
; CHECK-NEXT: ret float [[X]]
define float @aggregatePhi(i1 %which) {
entry:
  br i1 %which, label %then, label %join
then:
  br label %join
join:
  %pair = phi { i8, float } [ { i8 1, float 2.0 }, %entry ], [ { i8 3, float 4.0 }, %then ]
  %x = extractvalue { i8, float } %pair, 1
  ret float %x
}

; Elements are packed from the lowest bits up.
; CHECK-LABEL: @bitCast(
; CHECK-NEXT: ret i16 1027
define i16 @bitCast() {
  %halves = bitcast <4 x i8> <i8 1, i8 2, i8 3, i8 4> to <2 x i16>
  %high = extractelement <2 x i16> %halves, i32 1
  ret i16 %high
}
