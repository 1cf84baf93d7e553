; What every compiled program starts with.

declare double @log(double) nobuiltin nounwind willreturn memory(none)
declare double @log2(double) nobuiltin nounwind willreturn memory(none)
declare double @exp(double) nobuiltin nounwind willreturn memory(none)
declare double @tanh(double) nobuiltin nounwind willreturn memory(none)
declare double @pow(double, double) nobuiltin nounwind willreturn memory(none)
declare double @fmod(double, double) nobuiltin nounwind willreturn memory(none)
declare double @llvm.sqrt.f64(double)
declare double @llvm.fabs.f64(double)
declare double @llvm.trunc.f64(double)
declare double @llvm.rint.f64(double)
declare double @llvm.floor.f64(double)
declare double @llvm.ceil.f64(double)
declare i64 @llvm.smax.i64(i64, i64)
declare i64 @llvm.abs.i64(i64, i1)
declare i64 @llvm.ctpop.i64(i64)
declare i64 @llvm.ctlz.i64(i64, i1)
declare ptr @llvm.frameaddress.p0(i32)
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

; Python rounds a quotient down, and the machine rounds it towards zero.
define internal i1 @rounded_up(i64 %a, i64 %b) alwaysinline {
  %left = srem i64 %a, %b
  %inexact = icmp ne i64 %left, 0
  %signs = xor i64 %left, %b
  %opposed = icmp slt i64 %signs, 0
  %up = and i1 %inexact, %opposed
  ret i1 %up
}

define internal i64 @floor_quotient(i64 %a, i64 %b) alwaysinline {
  %quotient = sdiv i64 %a, %b
  %up = call i1 @rounded_up(i64 %a, i64 %b)
  %excess = zext i1 %up to i64
  %floor = sub i64 %quotient, %excess
  ret i64 %floor
}

define internal i64 @floor_remainder(i64 %a, i64 %b) alwaysinline {
  %left = srem i64 %a, %b
  %up = call i1 @rounded_up(i64 %a, i64 %b)
  %lacking = select i1 %up, i64 %b, i64 0
  %remainder = add i64 %left, %lacking
  ret i64 %remainder
}

; A failure is blamed on a line and a cause, each half of a word. The first of each is kept.
define internal void @blame(ptr %word, i64 %blamed) alwaysinline {
  %old = load i64, ptr %word
  %halves = bitcast i64 %old to <2 x i32>
  %offered = bitcast i64 %blamed to <2 x i32>
  %free = icmp eq <2 x i32> %halves, zeroinitializer
  %kept = select <2 x i1> %free, <2 x i32> %offered, <2 x i32> %halves
  %new = bitcast <2 x i32> %kept to i64
  store i64 %new, ptr %word
  ret void
}

; A check nearly always passes.
!0 = !{!"branch_weights", i32 100000, i32 1}
; The root of the regions of memory.
!1 = !{!"memory"}
