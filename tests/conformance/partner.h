// A second process for a test: this program again, running one hidden test case.
#pragma once

#include <sys/types.h>

#include <string>

// One end of the line between the two processes. Both calls throw if the other has ended.
class Line {
 public:
  // In the hidden test case.
  static Line toParent();

  template <class T>
  void send(const T& value) const {
    transfer(const_cast<T*>(&value), sizeof value, true);
  }
  template <class T>
  T receive() const {
    T value;
    transfer(&value, sizeof value, false);
    return value;
  }
  // Returns once the other has called it too.
  void meet() const {
    send('.');
    receive<char>();
  }

 protected:
  int socket_ = -1;

 private:
  void transfer(void* bytes, size_t count, bool sends) const;
};

class Partner : public Line {
 public:
  // It inherits the files that are open for it.
  explicit Partner(const std::string& testCase);
  ~Partner();

  // Waits for its end, and gives whether all its assertions held.
  bool passed();
  void kill() const;

 private:
  pid_t process_ = 0;
};
