; Each arm shuffles on its own side of the barrier. The barriers are the calls to pair.
; RUN: cocl-translate --passes=merge-syncs %s | FileCheck %s

; CHECK:     define void @kernel
; CHECK:     call void @cocl.block_barrier()
; CHECK-NOT: call void @cocl.block_barrier()
; CHECK:     }
define void @kernel() "cocl-kernel" {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %isFirst = icmp ult i32 %thread, 32
  br i1 %isFirst, label %before, label %after
before:
  call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %thread, i32 1, i32 31)
  call void @cocl.block_barrier()
  ret void
after:
  call void @cocl.block_barrier()
  call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %thread, i32 1, i32 31)
  call i32 @llvm.nvvm.shfl.sync.bfly.i32(i32 -1, i32 %thread, i32 2, i32 31)
  ret void
}

declare void @cocl.block_barrier()
