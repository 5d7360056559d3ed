; A constant that tells which way a thread took differs between threads, however long the ways.
; RUN: cocl-translate --passes=predicate-flow --block=64 %s | FileCheck %s

; CHECK: "cocl-predicated"
define void @kernel() "cocl-kernel" {
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %isOdd = trunc i32 %thread to i1
  br i1 %isOdd, label %odd1, label %even1
odd1:
  br label %odd2
odd2:
  br label %odd3
odd3:
  br label %join
even1:
  br label %even2
even2:
  br label %even3
even3:
  br label %join
join:
  %stays = phi i1 [ true, %odd3 ], [ false, %even3 ]
  br i1 %stays, label %wait, label %exit
wait:
  call void @cocl.block_barrier()
  br label %exit
exit:
  ret void
}

declare void @cocl.block_barrier()
