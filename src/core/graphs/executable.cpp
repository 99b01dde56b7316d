#include "core/graphs/executable.h"

#include <algorithm>
#include <utility>

#include "core/devices/failures.h"
#include "core/streams/stream_set.h"

namespace chip::core {
namespace {

// The device that must run it, if it matters.
Device* deviceOf(const Operation& operation) {
  if (const auto* kernel = std::get_if<KernelOperation>(&operation)) return kernel->device;
  if (const auto* record = std::get_if<RecordOperation>(&operation))
    return &record->event->device();
  return nullptr;
}

std::shared_ptr<GraphMemory> memoryOf(const Operation& operation) {
  if (const auto* allocate = std::get_if<AllocateOperation>(&operation)) return allocate->memory;
  if (const auto* free = std::get_if<FreeOperation>(&operation)) return free->memory;
  return nullptr;
}

// Recording costs more than a launch, so only a graph that is relaunched unchanged is recorded.
constexpr uint64_t kLaunchesBeforeRecording = 3;

void buildKernelOf(const Operation& operation) {
  if (const auto* kernel = std::get_if<KernelOperation>(&operation))
    kernel->function->builtFor(*kernel->device, kernel->shape);
}

}  // namespace

Executable::Executable(hipGraph_t graph, unsigned long long flags) : flags_(flags) {
  steps_ = prepare(graph, userObjects_);
  index(steps_);
  schedule();
  if (!memorySteps_.empty()) claimMemoryOf(graph);
}

Executable::~Executable() {
  try {
    for (const auto& [key, stream] : ownStreams_) streamsOf(*key.first).retire(stream);
  } catch (...) {
    reportException("destroying an executable graph");
  }
}

void Executable::claimMemoryOf(hipGraph_t graph) {
  const auto lock = lockGraphs();
  std::weak_ptr<void>& claim = Graph::at(graph).memoryClaim;
  if (!claim.expired()) {
    refuse(hipErrorNotSupported,
           "a graph with allocation or free nodes can have only one executable at a time");
  }
  claim = memoryClaim_ = std::make_shared<char>();
}

Executable::Steps Executable::snapshot(const Graph& graph, UserObjects& userObjects) {
  for (const auto& [object, references] : graph.userObjects) userObjects.insert(object);
  Steps steps;
  std::unordered_map<const Node*, size_t> placeOf;
  for (const Node* node : graph.sorted()) {
    placeOf[node] = steps.size();
    Step& step = steps.emplace_back(node->handle, node->operation);
    for (const Node* dependency : node->dependencies)
      step.dependencies.push_back(placeOf[dependency]);
    std::ranges::sort(step.dependencies);
    if (auto* child = std::get_if<ChildOperation>(&step.operation)) {
      step.children = snapshot(*child->graph, userObjects);
      child->graph = nullptr;
    }
  }
  return steps;
}

Executable::Steps Executable::prepare(hipGraph_t graph, UserObjects& userObjects) {
  auto lock = lockGraphs();
  Steps steps = snapshot(Graph::at(graph), userObjects);
  lock.unlock();
  buildKernels(steps);
  return steps;
}

void Executable::buildKernels(const Steps& steps) {
  for (const Step& step : steps) {
    buildKernelOf(step.operation);
    buildKernels(step.children);
  }
}

void Executable::index(Steps& steps) {
  for (Step& step : steps) {
    byNode_[step.node] = &step;
    if (memoryOf(step.operation)) memorySteps_.push_back(&step);
    index(step.children);
  }
}

void Executable::schedule() {
  std::vector<std::vector<size_t>> dependencies(1);
  tasks_.emplace_back();
  std::vector<size_t> all = addTasks(steps_, {0}, dependencies);
  dependencies.push_back(std::move(all));
  tasks_.emplace_back();
  for (size_t i = 0; Placement & place : placeInLanes(dependencies)) {
    laneCount_ = std::max(laneCount_, place.lane + 1);
    tasks_[i++].place = std::move(place);
  }
}

// Roots follow `before`, and a child graph's node follows its children. Gives the steps' tasks.
std::vector<size_t> Executable::addTasks(const Steps& steps, const std::vector<size_t>& before,
                                         std::vector<std::vector<size_t>>& dependencies) {
  std::vector<size_t> taskOf;
  for (const Step& step : steps) {
    std::vector<size_t> follows;
    for (const size_t sibling : step.dependencies) follows.push_back(taskOf[sibling]);
    if (follows.empty()) follows = before;
    if (!step.children.empty()) follows = addTasks(step.children, follows, dependencies);
    taskOf.push_back(tasks_.size());
    tasks_.emplace_back(&step);
    dependencies.push_back(std::move(follows));
  }
  return taskOf;
}

// Before anything is submitted, so that a refused launch does nothing.
void Executable::checkMemory() const {
  std::set<const GraphMemory*> allocatedHere;
  for (const Step* step : memorySteps_) {
    const std::shared_ptr<GraphMemory> memory = memoryOf(step->operation);
    if (std::holds_alternative<FreeOperation>(step->operation)) {
      if (memory->isAllocated() || allocatedHere.contains(memory.get())) continue;
      refuse(hipErrorInvalidValue, "the graph frees memory that is not allocated");
    }
    allocatedHere.insert(memory.get());
    if (memory->isAllocated() && !(flags_ & hipGraphInstantiateFlagAutoFreeOnLaunch)) {
      refuse(hipErrorInvalidValue, "what the graph allocated last time has not been freed");
    }
  }
}

void Executable::launch(Stream& stream) {
  const std::lock_guard lock(mutex_);
  checkMemory();
  const std::shared_ptr<Stream> last = lastStream_.lock();
  if (last && last.get() != &stream && !last->isKnownDone(lastTicket_))
    stream.waitFor(last->tail());
  const bool isDue = launchesSinceChange_ == kLaunchesBeforeRecording;
  const bool isPostponed = isDue && isBeingTuned(stream.device());
  if (isDue && !isPostponed) recordRuns(stream.device());
  run(stream);
  if (!isPostponed) ++launchesSinceChange_;
  lastStream_ = stream.weak_from_this();
  lastTicket_ = memorySteps_.empty() ? stream.lastTicket() : stream.takeTicket();
  for (const Step* step : memorySteps_) stream.keepUntilDone(memoryOf(step->operation));
  // A host task releases them as soon as the launch is done, even if nothing waits for it.
  if (!userObjects_.empty()) stream.runOnHost([held = userObjects_] {});
}

bool Executable::isBeingTuned(const Device& device) const {
  return std::ranges::any_of(tasks_, [&](const Task& task) {
    return task.step && task.step->isEnabled && KernelRun::admits(device, task.step->operation) &&
           KernelRun::isBeingTuned(task.step->operation);
  });
}

// A run stays in one lane, and only its first task waits and only its last is awaited.
void Executable::recordRuns(Device& device) {
  for (size_t first = 0; first < tasks_.size();) {
    std::vector<const KernelOperation*> kernels;
    for (const auto& [step, place, run, end] : std::span(tasks_).subspan(first)) {
      if (!step || !step->isEnabled || !KernelRun::admits(device, step->operation)) break;
      if (!kernels.empty() && (place.lane != tasks_[first].place.lane || !place.awaits.empty()))
        break;
      kernels.push_back(&std::get<KernelOperation>(step->operation));
      if (place.isAwaited) break;
    }
    if (!kernels.empty()) tasks_[first].run = std::make_unique<KernelRun>(device, kernels);
    first += std::max<size_t>(kernels.size(), 1);
  }
}

void Executable::noteChange() {
  if (std::exchange(launchesSinceChange_, 0) < kLaunchesBeforeRecording) return;
  for (Task& task : tasks_) task.run = nullptr;
}

void Executable::run(Stream& stream) {
  std::array<Stream*, kMostLanes> lanes;
  lanes[0] = &stream;
  for (size_t lane = 1; lane < laneCount_; ++lane) lanes[lane] = &ownStream(stream.device(), lane);
  // The other lanes must also follow what the null-stream rules put before the launch.
  if (laneCount_ > 1) stream.takeTicket();
  for (auto task = tasks_.begin(); task != tasks_.end(); ++task) {
    Stream& lane = *lanes[task->place.lane];
    for (const size_t awaited : task->place.awaits) lane.waitFor(tasks_[awaited].end);
    if (task->run && task->run->replay(lane)) {
      task += static_cast<ptrdiff_t>(task->run->size()) - 1;
    } else if (task->step && task->step->isEnabled) {
      runStep(*task->step, lane, task->place.lane);
    }
    if (task->place.isAwaited) task->end = lane.tail();
  }
}

void Executable::runStep(const Step& step, Stream& stream, size_t lane) {
  Device* device = deviceOf(step.operation);
  if (!device || device == &stream.device()) return enqueue(stream, step.operation);
  Stream& other = ownStream(*device, lane);
  other.waitFor(stream.record(false));
  enqueue(other, step.operation);
  stream.waitFor(other.tail());
}

Stream& Executable::ownStream(Device& device, size_t lane) {
  const auto known = ownStreams_.find({&device, lane});
  if (known != ownStreams_.end()) return *known->second;
  return *(ownStreams_[{&device, lane}] =
               std::make_shared<Stream>(device, Stream::Kind::NonBlocking));
}

Executable::Difference Executable::compare(const Steps& old, const Steps& fresh) {
  if (old.size() != fresh.size()) return {hipGraphExecUpdateErrorTopologyChanged};
  for (size_t i = 0; i < old.size(); ++i) {
    const Operation& before = old[i].operation;
    const Operation& after = fresh[i].operation;
    if (before.index() != after.index())
      return {hipGraphExecUpdateErrorNodeTypeChanged, fresh[i].node};
    if (old[i].dependencies != fresh[i].dependencies)
      return {hipGraphExecUpdateErrorTopologyChanged, fresh[i].node};
    if (deviceOf(before) != deviceOf(after))
      return {hipGraphExecUpdateErrorUnsupportedFunctionChange, fresh[i].node};
    if (const Difference inner = compare(old[i].children, fresh[i].children); inner.result)
      return inner;
  }
  return {};
}

void Executable::adopt(Steps& old, Steps& fresh) {
  for (size_t i = 0; i < old.size(); ++i) {
    std::swap(old[i].operation, fresh[i].operation);
    adopt(old[i].children, fresh[i].children);
  }
}

Executable::Difference Executable::update(hipGraph_t graph) {
  UserObjects userObjects;
  Steps fresh = prepare(graph, userObjects);
  const std::lock_guard lock(mutex_);
  if (const Difference difference = compare(steps_, fresh); difference.result) return difference;
  noteChange();
  adopt(steps_, fresh);
  userObjects_.swap(userObjects);
  return {};
}

Executable::Step& Executable::stepOf(hipGraphNode_t node) {
  Graph::nodeAt(node);  // refuses one that has been destroyed
  const auto found = byNode_.find(node);
  require(found != byNode_.end());
  return *found->second;
}

void Executable::updateNode(hipGraphNode_t node, Operation operation) {
  auto* kernel = std::get_if<KernelOperation>(&operation);
  std::unique_lock lock(mutex_);
  Step& step = stepOf(node);
  require(step.operation.index() == operation.index() && !memoryOf(operation));
  if (kernel) kernel->device = deviceOf(step.operation);
  lock.unlock();
  buildKernelOf(operation);
  lock.lock();
  noteChange();
  std::swap(step.operation, operation);
}

void Executable::updateChild(hipGraphNode_t node, hipGraph_t graph) {
  UserObjects userObjects;
  Steps fresh = prepare(graph, userObjects);
  const std::lock_guard lock(mutex_);
  Step& step = stepOf(node);
  require(std::holds_alternative<ChildOperation>(step.operation) &&
          !compare(step.children, fresh).result);
  noteChange();
  adopt(step.children, fresh);
  userObjects_.merge(userObjects);
}

Executable::Step& Executable::switchableStep(hipGraphNode_t node) {
  Step& step = stepOf(node);
  const hipGraphNodeType type = typeOf(step.operation);
  require(type == hipGraphNodeTypeKernel || type == hipGraphNodeTypeMemcpy ||
          type == hipGraphNodeTypeMemset);
  return step;
}

bool Executable::isEnabled(hipGraphNode_t node) {
  const std::lock_guard lock(mutex_);
  return switchableStep(node).isEnabled;
}

void Executable::setEnabled(hipGraphNode_t node, bool enabled) {
  const std::lock_guard lock(mutex_);
  if (std::exchange(switchableStep(node).isEnabled, enabled) != enabled) noteChange();
}

}  // namespace chip::core
