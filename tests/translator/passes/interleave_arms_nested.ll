; The threads at the second barrier were all at the first, so there is nothing to interleave.
; RUN: cocl-translate --passes=interleave-arms --block=128 %s | FileCheck %s --check-prefix=NESTED
; RUN: sed 's/ult i32 %%thread, 32/ugt i32 %%thread, 95/' %s > %t.apart.ll
; RUN: cocl-translate --passes=interleave-arms --block=128 %t.apart.ll | FileCheck %s --check-prefix=APART

; NESTED-NOT: switch
; NESTED-COUNT-2: call void @cocl.block_barrier

; APART:     switch
; APART:     call void @cocl.block_barrier
; APART-NOT: call
; APART:     }
define void @kernel() "cocl-kernel" {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %isInHalf = icmp ult i32 %thread, 64
  br i1 %isInHalf, label %half, label %between
half:
  call void @cocl.block_barrier()
  br label %between
between:
  %isInQuarter = icmp ult i32 %thread, 32
  br i1 %isInQuarter, label %quarter, label %exit
quarter:
  call void @cocl.block_barrier()
  br label %exit
exit:
  ret void
}

declare void @cocl.block_barrier()
