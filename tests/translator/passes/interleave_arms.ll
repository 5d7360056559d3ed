; RUN: cocl-translate --passes=interleave-arms --block=64 %s | FileCheck %s

; CHECK:      entry:
; CHECK:        %[[PLACE:.*place.*]] = phi i32 [ 0, %entry ], [ %[[NEXT:[0-9]+]], %[[MEETING:[0-9]+]] ]
; CHECK-NEXT:   switch i32 %[[PLACE]], label %[[START:[0-9]+]] [
; CHECK-NEXT:     i32 1,
; CHECK-NEXT:     i32 2,
; CHECK-NEXT:   ]
; CHECK:      [[START]]:
; CHECK-NEXT:   br i1 %produces, label %producer, label %consumer
; CHECK-NOT:    call
; CHECK:      [[MEETING]]:
; CHECK:        %[[NEXT]] = phi i32 [ 1, %producer ], [ 2, %consumer ]
; CHECK-NEXT:   call void @cocl.block_barrier()
; CHECK-NOT:    call
; CHECK:      }
define void @kernel(ptr %cell, i32 %rounds) "cocl-kernel" {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %produces = icmp ult i32 %thread, 32
  br i1 %produces, label %producer, label %consumer
producer:
  %made = phi i32 [ 0, %entry ], [ %moreMade, %producer ]
  store i32 %made, ptr %cell
  call void @cocl.block_barrier()
  %moreMade = add i32 %made, 1
  %makesMore = icmp slt i32 %moreMade, %rounds
  br i1 %makesMore, label %producer, label %exit
consumer:
  call void @cocl.block_barrier()
  %taken = load i32, ptr %cell
  %takesMore = icmp slt i32 %taken, %rounds
  br i1 %takesMore, label %consumer, label %exit
exit:
  ret void
}

declare void @cocl.block_barrier()
