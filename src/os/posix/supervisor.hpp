#pragma once

namespace jostle::os {

/// For an executable, before it has a second thread. On Linux it returns in a new process, whose descendants are all
/// killed when it or the calling process ends, in whatever way. To the outside, the calling process stands in for it.
void continue_supervised();

}  // namespace jostle::os
