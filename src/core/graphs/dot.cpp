// Draws a graph for Graphviz.
#include "core/graphs/graph.h"

namespace chip::core {
namespace {

std::string spelledSize(const dim3& size) {
  return concat('(', size.x, ',', size.y, ',', size.z, ')');
}

struct Labeller {
  unsigned flags;

  template <class... Parts>
  std::string detail(unsigned flag, const Parts&... parts) const {
    return flags & (flag | hipGraphDebugDotFlagsVerbose) ? concat("\n", parts...) : "";
  }

  std::string operator()(const KernelOperation& kernel) const {
    const LaunchShape& shape = kernel.shape;
    return "KERNEL\n" + kernel.function->displayName() +
           detail(hipGraphDebugDotFlagsKernelNodeParams, "<<<", spelledSize(shape.grid), ',',
                  spelledSize(shape.block), ',', shape.sharedBytes, ">>>") +
           detail(hipGraphDebugDotFlagsKernelNodeAttributes, "cooperative ",
                  kernel.attributes.cooperative, ", priority ", kernel.attributes.priority);
  }
  std::string operator()(const CopyOperation& node) const {
    const Copy& copy = node.copy;
    return "MEMCPY" + detail(hipGraphDebugDotFlagsMemcpyNodeParams, volumeOf(copy.extent),
                             " bytes from ", static_cast<void*>(copy.from.start), " to ",
                             static_cast<void*>(copy.to.start));
  }
  std::string operator()(const FillOperation& node) const {
    const Fill& fill = node.fill;
    return "MEMSET" + detail(hipGraphDebugDotFlagsMemsetNodeParams, volumeOf(fill.extent),
                             " bytes at ", static_cast<void*>(fill.to.start), " to ", fill.value);
  }
  std::string operator()(const HostOperation& host) const {
    return "HOST" + detail(hipGraphDebugDotFlagsHostNodeParams,
                           reinterpret_cast<void*>(host.parameters.fn), '(',
                           host.parameters.userData, ')');
  }
  std::string operator()(const ChildOperation&) const { return "CHILD GRAPH"; }
  std::string operator()(const EmptyOperation&) const { return "EMPTY"; }
  std::string operator()(const WaitOperation& wait) const {
    return "EVENT_WAIT" + detail(hipGraphDebugDotFlagsEventNodeParams, wait.handle);
  }
  std::string operator()(const RecordOperation& record) const {
    return "EVENT_RECORD" + detail(hipGraphDebugDotFlagsEventNodeParams, record.handle);
  }
  std::string operator()(const AllocateOperation& allocate) const {
    return "MEM_ALLOC" +
           detail(0, allocate.bytes, " bytes at ", static_cast<void*>(allocate.memory->start()));
  }
  std::string operator()(const FreeOperation& free) const {
    return "MEM_FREE" + detail(0, static_cast<void*>(free.memory->start()));
  }
  std::string operator()(const ValuesOperation& values) const {
    return "BATCH_MEM_OP" + detail(0, values.steps.size(), " operations");
  }
};

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '\n') result += '\\';
    result += c == '\n' ? 'n' : c;
  }
  return result + '"';
}

void draw(std::ostream& dot, const Graph& graph, const Labeller& labeller) {
  dot << "subgraph \"cluster_" << graph.handle() << "\" {\n";
  for (const std::unique_ptr<Node>& node : graph.nodes()) {
    const std::string label = std::visit(labeller, node->operation) +
                              labeller.detail(hipGraphDebugDotFlagsHandles, "node ", node->handle);
    dot << '"' << node->handle << "\" [shape=box, label=" << core::quoted(label) << "];\n";
    for (const Node* dependency : node->dependencies)
      dot << '"' << dependency->handle << "\" -> \"" << node->handle << "\";\n";
    const auto* child = std::get_if<ChildOperation>(&node->operation);
    if (!child || child->graph->nodes().empty()) continue;
    draw(dot, *child->graph, labeller);
    dot << '"' << node->handle << "\" -> \"" << child->graph->nodes().front()->handle
        << "\" [style=dotted];\n";
  }
  dot << "}\n";
}

}  // namespace

std::string toDot(const Graph& graph, unsigned flags) {
  std::ostringstream dot;
  dot << "digraph dot {\n";
  draw(dot, graph, {flags});
  dot << "}\n";
  return dot.str();
}

}  // namespace chip::core
