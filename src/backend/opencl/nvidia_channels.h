// NVIDIA's driver gives a context many hardware queues, or channels, and making and destroying them
// takes a fifth of a short program's time. A program with one stream needs few.
#pragma once

namespace chip::backend::opencl {

// A driver that starts within this scope is asked for few, unless the user has chosen a number.
class FewNvidiaChannels {
 public:
  FewNvidiaChannels();
  ~FewNvidiaChannels();
  FewNvidiaChannels(const FewNvidiaChannels&) = delete;
  FewNvidiaChannels& operator=(const FewNvidiaChannels&) = delete;

 private:
  bool isAsking_;
};

}  // namespace chip::backend::opencl
