; RUN: %opt -passes=chip-structure-branches | %check

target datalayout = "e-i64:64-G1"

; The pass checks its own result and refuses any other form, so each function tests that too.

; The two sides run one after the other, and each has a branch that skips it.
; CHECK-LABEL: @diamond(
; CHECK: br i1 %{{.*}}, label %[[FIRST:.*]], label %[[BETWEEN:.*]]
; CHECK: [[BETWEEN]]:
; CHECK: br i1 %{{.*}}, label %{{then|else}}, label %join
define spir_kernel void @diamond(ptr addrspace(1) %p, i1 %which) #0 {
  br i1 %which, label %then, label %else
then:
  store i32 1, ptr addrspace(1) %p
  br label %join
else:
  store i32 2, ptr addrspace(1) %p
  br label %join
join:
  ret void
}

; Each branch gets a join of its own, where its mask ends.
; CHECK-LABEL: @sharedJoin(
; CHECK: br i1 %outer, label %middle, label %join
; CHECK: br i1 %inner, label %then, label %[[INNER_JOIN:.*]]
; CHECK: {{^}}[[INNER_JOIN]]:
; CHECK-NEXT: br label %join
define spir_kernel void @sharedJoin(ptr addrspace(1) %p, i1 %outer, i1 %inner) #0 {
  br i1 %outer, label %middle, label %join
middle:
  br i1 %inner, label %then, label %join
then:
  store i32 1, ptr addrspace(1) %p
  br label %join
join:
  ret void
}

; A value that is the same on every path needs no blend.
; CHECK-LABEL: @unchangedValue(
; CHECK-NOT: phi i32
; CHECK: ret i32 %n
define i32 @unchangedValue(ptr addrspace(1) %p, i32 %n, i1 %outer, i1 %inner) #0 {
entry:
  br i1 %outer, label %middle, label %join
middle:
  br i1 %inner, label %then, label %join
then:
  store i32 1, ptr addrspace(1) %p
  br label %join
join:
  %same = phi i32 [ %n, %entry ], [ %n, %middle ], [ undef, %then ]
  ret i32 %same
}

; CHECK-LABEL: @switchAndEarlyEnds(
; CHECK-NOT: {{^  (switch|unreachable|ret)}}
; CHECK: ret i32
; CHECK-NOT: {{^  (switch|unreachable|ret)}}
define i32 @switchAndEarlyEnds(i32 %n) #0 {
  switch i32 %n, label %never [ i32 1, label %one
                                i32 5, label %five ]
one:
  ret i32 10
five:
  ret i32 50
never:
  unreachable
}

; A loop leaves only from its latch, and its values leave through phis (LCSSA).
; CHECK-LABEL: @loopWithBreak(
; CHECK: br i1 %{{.*}}, label %[[EXIT:.*]], label %header
; CHECK-NOT: label %header
define i32 @loopWithBreak(ptr addrspace(1) %p, i32 %n) #0 {
entry:
  br label %header
header:
  %i = phi i32 [ 0, %entry ], [ %next, %latch ]
  %found = load i1, ptr addrspace(1) %p
  br i1 %found, label %break, label %latch
latch:
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, %n
  br i1 %more, label %header, label %exit
break:
  ret i32 %i
exit:
  ret i32 -1
}

; CHECK-LABEL: @irreducible(
; CHECK: irr.guard:
define spir_kernel void @irreducible(ptr addrspace(1) %p, i1 %which) #0 {
  br i1 %which, label %first, label %second
first:
  store i32 1, ptr addrspace(1) %p
  br label %second
second:
  %again = load i1, ptr addrspace(1) %p
  br i1 %again, label %first, label %exit
exit:
  ret void
}

; One of the cycle's two entries is also a loop by itself.
; CHECK-LABEL: @irreducibleWithSelfLoop(
; CHECK: irr.guard:
define i32 @irreducibleWithSelfLoop(ptr addrspace(1) %p, i1 %which) #0 {
entry:
  br i1 %which, label %first, label %second
first:
  %i = phi i32 [ 0, %entry ], [ %next, %first ], [ %j, %second ]
  %next = add i32 %i, 1
  %stay = load i1, ptr addrspace(1) %p
  br i1 %stay, label %first, label %second
second:
  %j = phi i32 [ 1, %entry ], [ %next, %first ]
  %again = load i1, ptr addrspace(1) %p
  br i1 %again, label %first, label %exit
exit:
  ret i32 %j
}

; An infinite loop gets an exit that is never taken.
; CHECK-LABEL: @infinite(
; CHECK-DAG: br i1 false, label %{{.*}}, label %loop
; CHECK-DAG: ret void
define spir_kernel void @infinite(ptr addrspace(1) %p) #0 {
  br label %loop
loop:
  store volatile i32 1, ptr addrspace(1) %p
  br label %loop
}

; CHECK-LABEL: @oneLane(
; CHECK-NEXT: switch
define spir_kernel void @oneLane(i32 %n) "chip-gang"="1,1,1" {
  switch i32 %n, label %exit [ i32 1, label %exit ]
exit:
  ret void
}

attributes #0 = { "chip-gang"="16,1,1" }
