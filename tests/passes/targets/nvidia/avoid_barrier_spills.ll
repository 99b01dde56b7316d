; RUN: %opt -passes=chip-avoid-barrier-spills --target='{"kind":"nvidia","nvidiaArchitecture":90}' | %check

target triple = "nvptx64-nvidia-nvcl"

; CHECK-LABEL: @few(
; CHECK-NOT: phi i1
define void @few(ptr %p, i1 %a, i1 %b) {
  br label %fork0
fork0:
  br i1 %a, label %inner0, label %join0
inner0:
  br i1 %b, label %fork1, label %join0
join0:
  store i32 0, ptr %p
  br label %fork1
fork1:
  br i1 %a, label %inner1, label %join1
inner1:
  br i1 %b, label %end, label %join1
join1:
  store i32 1, ptr %p
  br label %end
end:
  store i32 -1, ptr %p
  ret void
}

; CHECK-LABEL: @many(
; CHECK-COUNT-9: phi i1
define void @many(ptr %p, i1 %a, i1 %b) {
  br label %fork0
fork0:
  br i1 %a, label %inner0, label %join0
inner0:
  br i1 %b, label %fork1, label %join0
join0:
  store i32 0, ptr %p
  br label %fork1
fork1:
  br i1 %a, label %inner1, label %join1
inner1:
  br i1 %b, label %fork2, label %join1
join1:
  store i32 1, ptr %p
  br label %fork2
fork2:
  br i1 %a, label %inner2, label %join2
inner2:
  br i1 %b, label %fork3, label %join2
join2:
  store i32 2, ptr %p
  br label %fork3
fork3:
  br i1 %a, label %inner3, label %join3
inner3:
  br i1 %b, label %fork4, label %join3
join3:
  store i32 3, ptr %p
  br label %fork4
fork4:
  br i1 %a, label %inner4, label %join4
inner4:
  br i1 %b, label %fork5, label %join4
join4:
  store i32 4, ptr %p
  br label %fork5
fork5:
  br i1 %a, label %inner5, label %join5
inner5:
  br i1 %b, label %fork6, label %join5
join5:
  store i32 5, ptr %p
  br label %fork6
fork6:
  br i1 %a, label %inner6, label %join6
inner6:
  br i1 %b, label %fork7, label %join6
join6:
  store i32 6, ptr %p
  br label %fork7
fork7:
  br i1 %a, label %inner7, label %join7
inner7:
  br i1 %b, label %fork8, label %join7
join7:
  store i32 7, ptr %p
  br label %fork8
fork8:
  br i1 %a, label %inner8, label %join8
inner8:
  br i1 %b, label %end, label %join8
join8:
  store i32 8, ptr %p
  br label %end
end:
  store i32 -1, ptr %p
  ret void
}
