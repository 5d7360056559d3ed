; Warp functions are interleaved only if the branch can part the lanes of one warp.
; RUN: cocl-translate --passes=interleave-arms --block=64 %s | FileCheck %s --check-prefix=WHOLE
; RUN: cocl-translate --passes=interleave-arms --block=48,2 %s | FileCheck %s --check-prefix=PARTED
; RUN: sed 's/%%thread, 32/%%thread, 16/' %s > %t.half.ll
; RUN: cocl-translate --passes=interleave-arms --block=64 %t.half.ll | FileCheck %s --check-prefix=PARTED

; WHOLE-NOT: switch
; WHOLE-COUNT-2: call i1 @llvm.nvvm.vote.any.sync

; PARTED:     switch
; PARTED:     call i1 @llvm.nvvm.vote.any.sync
; PARTED-NOT: call
; PARTED:     }
define void @kernel(ptr %cell) "cocl-kernel" {
entry:
  %thread = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
  %isFirst = icmp ult i32 %thread, 32
  br i1 %isFirst, label %first, label %second
first:
  %wish = load i1, ptr %cell
  %firstGoesOn = call i1 @llvm.nvvm.vote.any.sync(i32 -1, i1 %wish)
  br i1 %firstGoesOn, label %first, label %exit
second:
  %secondGoesOn = call i1 @llvm.nvvm.vote.any.sync(i32 -1, i1 false)
  br i1 %secondGoesOn, label %second, label %exit
exit:
  ret void
}
