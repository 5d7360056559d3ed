// Enough kernels for a container of two parts. The two that are launched lie in different parts.
#include <cstdio>
#include <utility>

__device__ int sum = 5000;

template <int N>
__global__ void add() {
  sum += N;
}

template <int... N>
void launch(int chosen, std::integer_sequence<int, N...>) {
  void (*const kernels[])() = {add<N>...};
  kernels[chosen]<<<1, 1>>>();
}

int main() {
  for (const int chosen : {7, 102}) launch(chosen, std::make_integer_sequence<int, 129>());
  int result = 0;
  cudaMemcpyFromSymbol(&result, sum, sizeof result);
  std::printf("sum %d\n", result);
}
