// HIP's side of the Level Zero launch benchmark.
#pragma once

namespace bench {

// Launches the contract suite's kernel `step`, or else `empty`, so many times, and waits.
void launchWithHip(bool step, bool nullStream, int launches);

}  // namespace bench
