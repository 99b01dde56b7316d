// The records of an interprocess event, counted in memory that its processes share. A host task
// marks each as done, so it needs nothing of the driver.
#pragma once

#include <optional>

#include "core/ipc/file_exchange.h"
#include "core/streams/stream.h"

namespace chip::core {

// Thread-safe.
class SharedEvent : public std::enable_shared_from_this<SharedEvent> {
 public:
  SharedEvent();
  explicit SharedEvent(const Token& token);
  ~SharedEvent();

  Token exportToken();

  void record(Stream& stream);
  // The last record that any process made.
  SyncPoint latest(Device& device);

 private:
  struct SharedState;
  class Record;

  explicit SharedEvent(Descriptor file);

  const std::shared_ptr<const Descriptor> file_;
  // A separate open file description, whose byte-range lock tells others that this member is alive.
  const Descriptor presence_;
  SharedState& state_;
  const uint32_t member_;
  std::once_flag exportOnce_;
  std::optional<IpcExport> export_;
};

}  // namespace chip::core
