// A file with many kernels is stored in parts. A kernel is the same there as in a small file.

// RUN: rm -rf %t && mkdir -p %t && cd %t && export COCL_DUMP_DIR=dump %fast-builds
// RUN: cocl -DCOUNT=300 %s -o many && cocl -DCOUNT=3 %s -o few
// RUN: env COCL_DUMP_CL=1 ./few | grep -x '3 found, sum 3036'

// The hash of a kernel's code is the same too, or its edited file would be called stale.
// RUN: sed s/1000/2000/ dump/0.cl > edited && mv edited dump/0.cl
// RUN: env COCL_LOAD_CL=1 ./many 2>&1 | FileCheck %s --implicit-check-not=warning
// CHECK: loaded dump/0.cl
// CHECK: 300 found, sum 4036

// RUN: cocl -DCOUNT=300 --emit-cl %s -o kernels && ls kernels | count 300

// The kernels keep their order, on which the names of those files may depend.
// RUN: cocl -DCOUNT=300 -ptx %s -o many.ptx && sed -n 's|^// *_Z3addILi||p' many.ptx > listed
// RUN: count 300 < listed && sort -nc listed

#include <cstdio>
#include <utility>

__device__ int sum;
__constant__ int weights[3];
__device__ const int kTable[] = {1, 2, 3};

template <int N>
__global__ void add(int i) {
  __shared__ int values[N + 1];
  values[threadIdx.x] = weights[i] + kTable[i] + 1000;
  __syncthreads();
  sum += values[N / 3];
}

template <int... N>
int countFound(std::integer_sequence<int, N...>) {
  cudaFuncAttributes attributes;
  int found = 0;
  int shared = 0;
  for (const auto kernel : {add<N>...}) {
    shared += sizeof(int);
    found += cudaFuncGetAttributes(&attributes, kernel) == cudaSuccess &&
             attributes.sharedSizeBytes == shared;
  }
  return found;
}

int main() {
  const int values[] = {5, 10, 15};
  cudaMemcpyToSymbol(weights, values, sizeof values);
  add<0><<<1, 1>>>(0);
  add<1><<<1, 1>>>(1);
  add<2><<<1, 1>>>(2);
  int result = 0;
  cudaMemcpyFromSymbol(&result, sum, sizeof result);
  std::printf("%d found, sum %d\n", countFound(std::make_integer_sequence<int, COUNT>()), result);
}
