; RUN: %opt -passes=chip-keep-dividend | %check

; CHECK: %[[UNSIGNED:.*]] = select i1 {{.*}}, i32 -1, i32 %n
; CHECK: urem i32 %x, %[[UNSIGNED]]
; CHECK: %[[SIGNED:.*]] = select i1 {{.*}}, i32 -2147483648, i32 %n
; CHECK: srem i32 %a, %[[SIGNED]]
; CHECK: urem i32 %b, %odd
define i32 @f(i32 %x, i32 %n) {
  %a = urem i32 %x, %n
  %b = srem i32 %a, %n
  %odd = or i32 %n, 1
  %c = urem i32 %b, %odd
  ret i32 %c
}
