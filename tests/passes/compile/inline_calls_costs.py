# RUN: %python "%s" | %chip_opt -passes=chip-inline-calls | %check
"""The inliner's cost rules. Their thresholds need functions too long to write out."""

STORE = "store volatile i32 0, ptr %p"


def function(name, lines, kind="", attributes=""):
    print(f"define {kind} void @{name}(ptr %p) {attributes} {{", *lines, "ret void\n}", sep="\n")


def callee(name, size, attributes="", line=STORE):
    function(name, [line] * (size - 1), "internal", attributes)


def calls(name, count, argument="%p"):
    return [f"call void @{name}(ptr {argument})"] * count


# A function as small as a call is always inlined, even into a caller that is too large to grow.
# CHECK-LABEL: define void @huge(
# CHECK-NOT: call
# CHECK: call void @size31(
# CHECK-NOT: call
callee("size30", 30)
callee("size31", 31)
function("huge", calls("size30", 1) + calls("size31", 1) + [STORE] * 40000)

# All the copies of a callee in one caller may take 4,000 instructions.
# CHECK-LABEL: define void @withinBudget(
# CHECK-NOT: call
# CHECK-LABEL: define void @overBudget(
# CHECK-COUNT-5: call void @size1000(
callee("size1000", 1000)
function("withinBudget", calls("size1000", 4))
function("overBudget", calls("size1000", 5))

# The budget is three times as large if inlining may put a local variable in registers.
# CHECK-LABEL: define void @variableWithinBudget(
# CHECK-NOT: call void @size
# CHECK-LABEL: define void @variableOverBudget(
# CHECK-COUNT-13: call void @size1000(
function("variableWithinBudget", ["%local = alloca i32", *calls("size1000", 12, "%local")])
function("variableOverBudget", ["%local = alloca i32", *calls("size1000", 13, "%local")])

# Copies of a function that holds copies would multiply up a call tree, so their budget is 1,000.
# CHECK-LABEL: define void @copiesWithinBudget(
# CHECK-NOT: call
# CHECK-LABEL: define void @copiesOverBudget(
# CHECK-COUNT-6: call void @holdsCopies(
callee("size100", 100)
function("holdsCopies", calls("size100", 2), "internal")
function("copiesWithinBudget", calls("holdsCopies", 5))
function("copiesOverBudget", calls("holdsCopies", 6))

# A single copy costs nothing. Each kernel is built alone, so another kernel's copy does not count.
# CHECK-LABEL: define void @onlyCaller(
# CHECK-NOT: call
# CHECK-LABEL: define spir_kernel void @kernel(
# CHECK-NOT: call
# CHECK-LABEL: define void @oneOfSeveralCallers(
# CHECK-NEXT: call void @calledTwice(
callee("calledOnce", 5000)
callee("calledTwice", 5000)
function("onlyCaller", calls("calledOnce", 1))
function("kernel", calls("calledTwice", 1), "spir_kernel")
function("oneOfSeveralCallers", calls("calledTwice", 1))
function("anotherCaller", calls("calledTwice", 1))

# CHECK-LABEL: define void @forced(
# CHECK-NOT: call
callee("alwaysInline", 3000, "alwaysinline")
function("forced", calls("alwaysInline", 2))

# Drivers expand a math function in place, so each counts as 30 instructions.
# CHECK-LABEL: define void @math(
# CHECK-COUNT-2: call void @sines(
function("math", calls("sines", 2))
callee("sines", 71, line="call float @llvm.sin.f32(float 1.0)")
