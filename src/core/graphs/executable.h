// An instantiated graph: a snapshot of its nodes, and the order and streams that run them.
#pragma once

#include <unordered_map>

#include "core/graphs/graph.h"
#include "core/graphs/kernel_run.h"
#include "core/graphs/lanes.h"

namespace chip::core {

// Thread-safe. Callers do not hold lockGraphs(), because kernels are built here.
class Executable {
 public:
  struct Difference {
    hipGraphExecUpdateResult result = hipGraphExecUpdateSuccess;
    hipGraphNode_t node = nullptr;
  };

  Executable(hipGraph_t graph, unsigned long long flags);
  ~Executable();

  unsigned long long flags() const { return flags_; }

  // Runs after the previous launch, on whatever stream that was.
  void launch(Stream& stream);

  // Takes the parameters of a graph of the same shape, or changes nothing and says why not.
  Difference update(hipGraph_t graph);
  void updateNode(hipGraphNode_t node, Operation operation);
  void updateChild(hipGraphNode_t node, hipGraph_t graph);

  bool isEnabled(hipGraphNode_t node);
  void setEnabled(hipGraphNode_t node, bool enabled);

 private:
  struct Step {
    hipGraphNode_t node;
    Operation operation;
    std::vector<size_t> dependencies;  // places among its siblings
    std::vector<Step> children;
    bool isEnabled = true;
  };
  // A step of the graph or of a child graph, or the start or end of a launch.
  struct Task {
    const Step* step = nullptr;
    Placement place;
    std::unique_ptr<KernelRun> run;  // that starts here
    SyncPoint end;                   // in the launch under way, if it is awaited
  };
  using Steps = std::vector<Step>;
  using UserObjects = std::set<std::shared_ptr<UserObject>>;

  static Steps snapshot(const Graph& graph, UserObjects& userObjects);
  static Steps prepare(hipGraph_t graph, UserObjects& userObjects);
  static void buildKernels(const Steps& steps);
  static Difference compare(const Steps& old, const Steps& fresh);
  static void adopt(Steps& old, Steps& fresh);

  void index(Steps& steps);
  void claimMemoryOf(hipGraph_t graph);
  Step& stepOf(hipGraphNode_t node);
  Step& switchableStep(hipGraphNode_t node);
  void checkMemory() const;
  void schedule();
  std::vector<size_t> addTasks(const Steps& steps, const std::vector<size_t>& before,
                               std::vector<std::vector<size_t>>& dependencies);
  bool isBeingTuned(const Device& device) const;
  void recordRuns(Device& device);
  void noteChange();
  void run(Stream& stream);
  void runStep(const Step& step, Stream& stream, size_t lane);
  Stream& ownStream(Device& device, size_t lane);

  const unsigned long long flags_;
  std::mutex mutex_;
  Steps steps_;
  std::unordered_map<hipGraphNode_t, Step*> byNode_;
  UserObjects userObjects_;
  std::vector<const Step*> memorySteps_;
  std::shared_ptr<void> memoryClaim_;
  std::vector<Task> tasks_;
  size_t laneCount_ = 1;
  // Lane 0 of the launch's device is the launch's stream; these are all the others.
  std::map<std::pair<Device*, size_t>, std::shared_ptr<Stream>> ownStreams_;
  std::weak_ptr<Stream> lastStream_;
  Ticket lastTicket_ = 0;
  uint64_t launchesSinceChange_ = 0;
};

using ExecutableHandles = Handles<Executable, hipGraphExec_t>;

}  // namespace chip::core
