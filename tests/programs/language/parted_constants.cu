// A value differs between threads only by the way that they took, and decides who goes on to a
// barrier or a warp function.
#include "../check.h"

constexpr int kBlock = 64, kRows = 3;

// Both arms are loops, so that the ways are long.
__device__ int prepare(int* table, int rows) {
  if (threadIdx.x % 4 == 0) {
    for (int row = 0; row < rows; ++row) table[row * kBlock + threadIdx.x] = row;
    return 1;
  }
  for (int row = 0; row < rows; row += 2) table[row * kBlock + threadIdx.x] = -row;
  return 3;
}

__global__ void count(int* table, int* counts, int rows) {
  const int trips = prepare(table, rows);
  int total = 0;
  unsigned lanes = ~0u;
  for (int trip = 0; trip < trips * rows; ++trip) {
    total += __syncthreads_count(true);
    lanes = __ballot_sync(lanes, trip + 1 < trips * rows);
  }
  counts[threadIdx.x] = total;
}

int main() {
  DeviceArray<int> table(kRows * kBlock), counts(kBlock);
  count<<<1, kBlock>>>(table.get(), counts.get(), kRows);
  CHECK_KERNEL();
  const std::vector<int> got = counts.read();
  for (int id = 0; id < kBlock; ++id)
    expect_eq("count", id, got[id], kRows * (kBlock + (id % 4 == 0 ? 0 : 2 * kBlock * 3 / 4)));
  return pass();
}
