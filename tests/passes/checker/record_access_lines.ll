; RUN: %opt -passes=chip-order-blocks,chip-record-access-lines,chip-clean-for-spirv | %check

target datalayout = "e-i64:64-G1"

; The lines follow the final order of the blocks, and a load without one takes its user's.
; CHECK-NOT: !dbg
; CHECK: !"chip lines.{{[0-9a-f]+}} 000000 @my app.hip\0A7\0A7\0A9\0A"
define spir_kernel void @k(ptr addrspace(1) %p) !dbg !3 {
  br label %first
second:
  store i32 1, ptr addrspace(1) %p, !dbg !5
  ret void
first:
  %value = load volatile i32, ptr addrspace(1) %p
  store i32 %value, ptr addrspace(1) %p, !dbg !4
  br label %second
}

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !2, emissionKind: NoDebug)
!2 = !DIFile(filename: "my app.hip", directory: "")
!3 = distinct !DISubprogram(name: "k", file: !2, unit: !1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)
!4 = !DILocation(line: 7, scope: !3)
!5 = !DILocation(line: 9, scope: !3)
