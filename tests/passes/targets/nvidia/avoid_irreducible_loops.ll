; RUN: %opt -passes=chip-avoid-irreducible-loops | %check

; Both entries lead through one header.
; CHECK-LABEL: @two_entries(
; CHECK: irr.guard:
; CHECK: br i1 %{{.*}}, label %{{first|second}}, label %{{first|second}}
define void @two_entries(ptr %p, i1 %skips) {
  br i1 %skips, label %second, label %first
first:
  store volatile i32 0, ptr %p
  br label %second
second:
  %again = load volatile i1, ptr %p
  br i1 %again, label %first, label %end
end:
  ret void
}

; CHECK-LABEL: @untouched(
; CHECK-NEXT: switch i32 %n
define void @untouched(ptr %p, i32 %n) {
  switch i32 %n, label %end [i32 1, label %one]
one:
  store i32 1, ptr %p
  br label %end
end:
  ret void
}
