#include "os/posix/shared_memory.hpp"

#include <sys/shm.h>

#include "os/posix/descriptor.hpp"

namespace jostle::os {

SharedMemory::SharedMemory(std::size_t size) : id_(shmget(IPC_PRIVATE, size, IPC_CREAT | SHM_NORESERVE | 0600)) {
  if (id_ < 0) fail_with_errno("create shared memory");
  void* const start = shmat(id_, nullptr, 0);
  shmctl(id_, IPC_RMID, nullptr);
  if (reinterpret_cast<std::intptr_t>(start) == -1) fail_with_errno("attach shared memory");
  bytes_ = {static_cast<std::uint8_t*>(start), size};
}

SharedMemory::~SharedMemory() { shmdt(bytes_.data()); }

}  // namespace jostle::os
