# RUN: %python "%s" 3 > %t.few.ll && %python "%s" 250 > %t.many.ll
# RUN: %chip_opt %t.few.ll -passes=chip-emulate-halves,chip-widen-to-gang,chip-share-lane-loops \
# RUN:   --target='{"kind":"cpu"}' --kernel='{"hasLoops":true}' | %check --check-prefix=FEW
# RUN: %chip_opt %t.many.ll -passes=chip-emulate-halves,chip-widen-to-gang,chip-share-lane-loops \
# RUN:   --target='{"kind":"cpu"}' --kernel='{"hasLoops":true}' | %check --check-prefix=MANY
"""Prints a kernel with many gathers, calls lane by lane, and sums of halves.

A few keep their long, fast forms. Many get short ones, or share a function.
"""

# FEW: call {{.*}} @gather_i4
# FEW: br i1
# FEW: fadd float

# MANY-LABEL: define spir_kernel void @k
# MANY-NOT: {{@gather_i4|br i1|fadd}}
# MANY: call {{.*}} @llvm.masked.gather
# MANY-NOT: {{@gather_i4|br i1|fadd}}
# MANY: ret void
# MANY-COUNT-1: call void @use
# MANY-NOT: call void @use

import sys

print("""target datalayout = "e-i64:64-G1"
declare i32 @__chip_lane_id_v1()
declare void @use(i32)
define spir_kernel void @k(ptr addrspace(1) %p, i16 %bits) "chip-gang"="4,1,1" {
  %lane = call i32 @__chip_lane_id_v1()
  %x0 = mul i32 %lane, %lane
  %h0 = bitcast i16 %bits to half""")
sites = int(sys.argv[1])
for i in range(sites):
    print(f"""  %offset{i} = zext i32 %x{i} to i64
  %at{i} = getelementptr i8, ptr addrspace(1) %p, i64 %offset{i}
  %x{i + 1} = load i32, ptr addrspace(1) %at{i}
  call void @use(i32 %x{i + 1})
  %h{i + 1} = fadd half %h{i}, %h0""")
print(f"  store half %h{sites}, ptr addrspace(1) %p\n  ret void\n}}")
