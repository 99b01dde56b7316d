// The records of an interprocess event, counted in memory that its processes share. A host task
// marks each as done, so it needs nothing of the driver.
#pragma once

#include <optional>

#include "core/ipc/handoff.h"
#include "core/streams/stream.h"

namespace chip::core {

// Thread-safe.
class SharedEvent : public std::enable_shared_from_this<SharedEvent> {
 public:
  SharedEvent();
  explicit SharedEvent(const Token& token);
  ~SharedEvent();

  Token offer();

  void record(Stream& stream);
  // The last record that any process made.
  Point latest(Device& device);

 private:
  struct Board;
  class Record;

  explicit SharedEvent(Descriptor file);

  const std::shared_ptr<const Descriptor> file_;
  // This object's own opening of the file, with the lock that shows it to be alive.
  const Descriptor presence_;
  Board& board_;
  const uint32_t member_;
  std::once_flag offered_;
  std::optional<Offer> offer_;
};

}  // namespace chip::core
