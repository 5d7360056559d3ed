// Threads take roles, each with loops of its own, and meet in calls that are in different places.
#include <cooperative_groups.h>

#include "../check.h"

constexpr int kBlocks = 2, kBlock = 96, kWarp = 32, kRounds = 5;
constexpr unsigned kAll = ~0u;

// Each of the kernels passes `rounds` rows of kWarp values from producers to consumers, which fold
// them into a digest.
__host__ __device__ int product(const int* values, int round, int lane) {
  return values[round * kWarp + lane] * 2 + round;
}
__host__ __device__ int fold(int digest, int value) { return digest * 3 + value; }

__device__ void produce(const int* values, int* row, int rounds) {
  for (int round = 0; round < rounds; ++round) {
    row[threadIdx.x % kWarp] = product(values, round, threadIdx.x % kWarp);
    __syncthreads();
    __syncthreads();
  }
}

__device__ void consume(const int* row, int* digests, int rounds) {
  int digest = 0;
  for (int round = 0; round < rounds; ++round) {
    cooperative_groups::this_thread_block().sync();
    digest = fold(digest, row[(threadIdx.x + 1) % kWarp]);
    __syncthreads();
  }
  digests[blockIdx.x * kBlock + threadIdx.x] = digest;
}

__global__ void in_two_arms(const int* values, int* digests, int rounds) {
  __shared__ int row[kWarp];
  if (threadIdx.x < kWarp) return produce(values, row, rounds);
  consume(row, digests, rounds);
}

__global__ void in_successive_branches(const int* values, int* digests, int rounds) {
  __shared__ int row[kWarp];
  const int warp = threadIdx.x / kWarp;
  if (warp == 0) produce(values, row, rounds);
  if (warp == 1) consume(row, digests, rounds);
  if (warp == 2) consume(row, digests, rounds);
}

// The producer is a round ahead, so its first barrier meets none in the consumers' loop.
__global__ void double_buffered(const int* values, int* digests, int rounds) {
  __shared__ int rows[2][kWarp];
  int digest = 0;
  switch (threadIdx.x / kWarp) {
    case 0:
      for (int round = 0; round < rounds; ++round) {
        rows[round % 2][threadIdx.x] = product(values, round, threadIdx.x);
        __syncthreads();
      }
      return;
    case 1:
      __syncthreads();
      for (int round = 0; round < rounds; ++round) {
        digest = fold(digest, rows[round % 2][(threadIdx.x + 1) % kWarp]);
        if (round + 1 < rounds) __syncthreads();
      }
      break;
    default:
      for (int round = 0; __syncthreads(), true;) {
        const int next = __shfl_sync(kAll, rows[round % 2][threadIdx.x % kWarp], threadIdx.x + 1);
        digest = fold(digest, next);
        if (++round == rounds) break;
      }
  }
  digests[blockIdx.x * kBlock + threadIdx.x] = digest;
}

// Only the producer knows when to stop. The roles are within a loop that all threads share.
__global__ void until_told(const int* values, int* digests, int rounds) {
  __shared__ int row[kWarp];
  int digest = 0;
  for (int first = 0; first < rounds; first += 2) {
    if (threadIdx.x < kWarp) {
      for (int round = first; round < min(first + 2, rounds); ++round) {
        row[threadIdx.x] = product(values, round, threadIdx.x);
        __syncthreads_or(true);
        __syncthreads();
      }
      __syncthreads_or(false);
    } else {
      while (__syncthreads_or(false)) {
        digest = fold(digest, row[(threadIdx.x + 1) % kWarp]);
        __syncthreads();
      }
    }
  }
  if (threadIdx.x >= kWarp) digests[blockIdx.x * kBlock + threadIdx.x] = digest;
}

// No loop, but which call comes first is known only at run time.
__global__ void with_gaps(const int* values, int* digests, int rounds) {
  __shared__ int rows[kRounds][kWarp];
  if (threadIdx.x < kWarp) {
    if (rounds > kRounds) __syncthreads();
    for (int round = 0; round < rounds; ++round)
      rows[round][threadIdx.x] = product(values, round, threadIdx.x);
    __syncthreads();
    rows[0][threadIdx.x] += 1000;
    __syncthreads();
  } else {
    __syncthreads();
    int digest = 0;
    for (int round = 1; round < rounds; ++round)
      digest = fold(digest, rows[round][(threadIdx.x + 1) % kWarp]);
    if (rounds > kRounds) __syncthreads();
    __syncthreads();
    int first = rows[0][(threadIdx.x + 1) % kWarp] - 1000;
    for (int round = 1; round < rounds; ++round) first = fold(first, 0);
    digests[blockIdx.x * kBlock + threadIdx.x] = first + digest;
  }
}

// In these two, each odd lane produces for the even lane below it.
__global__ void by_shuffles(const int* values, int* digests, int rounds) {
  const int lane = threadIdx.x % kWarp;
  if (lane % 2 != 0) {
    for (int round = 0; round < rounds; ++round) {
      __ballot_sync(kAll, true);
      __shfl_xor_sync(kAll, product(values, round, lane), 1);
    }
    __ballot_sync(kAll, false);
  } else {
    int digest = 0;
    while (__ballot_sync(kAll, false) != 0) digest = fold(digest, __shfl_xor_sync(kAll, 0, 1));
    digests[blockIdx.x * kBlock + threadIdx.x] = digest;
  }
}

__global__ void by_warp_barriers(const int* values, int* digests, int rounds) {
  __shared__ int slots[kBlock];
  if (threadIdx.x % 2 != 0) {
    for (int round = 0; round < rounds; ++round) {
      slots[threadIdx.x] = product(values, round, threadIdx.x % kWarp);
      __syncwarp(0xaaaaaaaa);  // The consumers are not party to this one.
      __syncwarp();
      __syncwarp();
    }
  } else {
    int digest = 0;
    for (int round = 0; round < rounds; ++round) {
      __syncwarp();
      digest = fold(digest, slots[threadIdx.x + 1]);
      __syncwarp();
    }
    digests[blockIdx.x * kBlock + threadIdx.x] = digest;
  }
}

// The lane whose products a thread consumes, or -1 if it is a producer.
int from_first_warp(int thread) { return thread < kWarp ? -1 : (thread + 1) % kWarp; }
int from_next_lane(int thread) { return thread % 2 != 0 ? -1 : thread % kWarp + 1; }

void check(const std::string& name, void (*kernel)(const int*, int*, int), int (*source)(int)) {
  const std::vector<int> values = random_values<int>(kRounds * kWarp, 0, 999);
  std::vector<int> want(kBlocks * kBlock);
  DeviceArray<int> d_values(values), digests(want);
  kernel<<<kBlocks, kBlock>>>(d_values.get(), digests.get(), kRounds);
  CHECK_KERNEL();
  for (size_t id = 0; id < want.size(); ++id) {
    const int lane = source(id % kBlock);
    for (int round = 0; round < kRounds && lane >= 0; ++round)
      want[id] = fold(want[id], product(values.data(), round, lane));
  }
  expect_eq(name, digests.read(), want);
}

int main() {
  check("two arms", in_two_arms, from_first_warp);
  check("successive branches", in_successive_branches, from_first_warp);
  check("double buffered", double_buffered, from_first_warp);
  check("until told", until_told, from_first_warp);
  check("with gaps", with_gaps, from_first_warp);
  check("shuffles", by_shuffles, from_next_lane);
  check("warp barriers", by_warp_barriers, from_next_lane);
  return pass();
}
