#pragma once
#include <throng.h>

#include <stdexcept>

inline void check(throng_status status) {
  if (status != THRONG_OK) throw std::runtime_error(throng_message());
}

// Owned closes one of Throng's handles when it goes out of scope. Call close to hear of a failure.
template <class Handle, throng_status (*closeHandle)(Handle)>
class Owned {
 public:
  Owned() = default;
  Owned(const Owned &) = delete;
  Owned &operator=(const Owned &) = delete;
  ~Owned() { closeHandle(handle); } // one that is closed already is only an error

  Handle *out() { return &handle; }
  operator Handle() const { return handle; }
  void close() { check(closeHandle(handle)); }

 private:
  Handle handle{};
};
