; RUN: %opt -passes=chip-use-whole-grid | %check

; CHECK: %[[START:.*]] = call i32 @llvm.nvvm.read.ptx.sreg.envreg1()
; CHECK: %[[OWN:.*]] = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
; CHECK: %[[Y:.*]] = add i32 %[[OWN]], %[[START]]
; CHECK: %[[DEPTH:.*]] = call i32 @llvm.nvvm.read.ptx.sreg.envreg8()
; CHECK: mul i32 %[[Y]], %[[DEPTH]]
define i32 @f() {
  %y = call i32 @llvm.nvvm.read.ptx.sreg.ctaid.y()
  %depth = call i32 @llvm.nvvm.read.ptx.sreg.nctaid.z()
  %product = mul i32 %y, %depth
  ret i32 %product
}
