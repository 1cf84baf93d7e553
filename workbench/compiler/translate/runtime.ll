; What every compiled program starts with. A name after a dollar sign is a constant of limits.py.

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
declare i64 @llvm.fshl.i64(i64, i64, i64)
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
define internal i64 @floor_quotient(i64 %a, i64 %b) alwaysinline {
  %positive = icmp sgt i64 %b, 0
  br i1 %positive, label %usual, label %signed, !prof !0
usual:
  %sign = ashr i64 %a, 63
  %mirrored = xor i64 %a, %sign
  %size = udiv i64 %mirrored, %b
  %quotient = xor i64 %size, %sign
  ret i64 %quotient
signed:
  %cut = sdiv i64 %a, %b
  %left = srem i64 %a, %b
  %rounded.up = icmp sgt i64 %left, 0
  %excess = zext i1 %rounded.up to i64
  %floor = sub i64 %cut, %excess
  ret i64 %floor
}

define internal i64 @floor_remainder(i64 %a, i64 %b) alwaysinline {
  %quotient = call i64 @floor_quotient(i64 %a, i64 %b)
  %whole = mul i64 %quotient, %b
  %remainder = sub i64 %a, %whole
  ret i64 %remainder
}

; A negative index counts from the end.
define internal i64 @checked_index(
  ptr %context, i32 %line, i32 %cause, i64 %index, i64 %length
) alwaysinline {
  %inside = icmp ult i64 %index, %length
  br i1 %inside, label %done, label %outside, !prof !0
done:
  ret i64 %index
outside:
  %back = add i64 %index, %length
  %negative = icmp ult i64 %back, %length
  br i1 %negative, label %counted.back, label %failed
counted.back:
  ret i64 %back
failed:
  call void @fail(ptr %context, i32 %line, i32 %cause)
  unreachable
}

; Doubles the room of a list, at least, in place if it is the last in the arena.
define internal preserve_mostcc void @grow(
  ptr %context, ptr %list, i64 %needed, i32 %line, i32 %cause
) noinline cold nounwind {
  %bounds = getelementptr i64, ptr %context, i64 $HEAP_TOP
  %room.word = getelementptr i64, ptr %list, i64 1
  %items.word = getelementptr i64, ptr %list, i64 2
  %end.word = getelementptr i64, ptr %context, i64 $HEAP_END
  %room = load i64, ptr %room.word
  %twice = shl i64 %room, 1
  %more = call i64 @llvm.smax.i64(i64 %twice, i64 %needed)
  %top = load ptr, ptr %bounds
  %end = load ptr, ptr %end.word
  %items = load ptr, ptr %items.word
  %beyond = getelementptr i64, ptr %items, i64 %room
  %is.last = icmp eq ptr %beyond, %top
  %start = select i1 %is.last, ptr %items, ptr %top
  %next = getelementptr i64, ptr %start, i64 %more
  %fits = icmp ule ptr %next, %end
  br i1 %fits, label %roomy, label %full
roomy:
  br i1 %is.last, label %widen, label %move
move:
  %bytes = shl i64 %room, 3
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %top, ptr align 8 %items, i64 %bytes, i1 false)
  store ptr %top, ptr %items.word
  br label %widen
widen:
  store i64 %more, ptr %room.word
  store ptr %next, ptr %bounds
  ret void
full:
  call void @fail(ptr %context, i32 %line, i32 %cause)
  unreachable
}

define internal void @copy_words(ptr %target, ptr %source, i64 %words) alwaysinline {
  %bytes = shl i64 %words, 3
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %target, ptr align 8 %source, i64 %bytes, i1 false)
  ret void
}

; Copies some words to where there is room for eight more, as there is behind their source.
define internal void @copy_roughly(ptr %target, ptr %source, i64 %words) alwaysinline {
  %few = icmp ule i64 %words, 8
  br i1 %few, label %fixed, label %exact
fixed:
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %target, ptr align 8 %source, i64 64, i1 false)
  ret void
exact:
  call void @copy_words(ptr %target, ptr %source, i64 %words)
  ret void
}

; The C library's _setjmp and longjmp. On Windows, the null has the jump skip the unwinding of frames.
declare i32 @workbench_set_jump(ptr, ptr) returns_twice nounwind
declare void @workbench_jump(ptr, i32) noreturn nounwind

; Runs an entry point. It gives 1, or 0 after a failure at any depth.
define internal i64 @attempt(ptr %entry, ptr %context, ptr %arguments) noinline nounwind {
  %way.out = alloca [128 x i64], align 16
  %word = getelementptr i64, ptr %context, i64 $WAY_OUT
  store ptr %way.out, ptr %word
  %jumped = call i32 @workbench_set_jump(ptr %way.out, ptr null) returns_twice
  %first = icmp eq i32 %jumped, 0
  br i1 %first, label %run, label %failed
run:
  call void %entry(ptr %context, ptr %arguments)
  ret i64 1
failed:
  ret i64 0
}

; A failure is blamed on a line and a cause, each half of a word. Nothing on the way out needs
; tidying, so no caller has to test for it.
define internal void @fail(ptr %context, i32 %line, i32 %cause) noinline cold noreturn nounwind
  "call-inline-cost"="0" {
  %cause.half = getelementptr i64, ptr %context, i64 $BLAME
  %line.half = getelementptr i32, ptr %cause.half, i64 1
  store i32 %cause, ptr %cause.half
  store i32 %line, ptr %line.half
  %word = getelementptr i64, ptr %context, i64 $WAY_OUT
  %way.out = load ptr, ptr %word
  call void @workbench_jump(ptr %way.out, i32 1)
  unreachable
}

define internal void @count_change(ptr %context, i64 %place) alwaysinline {
  %word = getelementptr inbounds i64, ptr %context, i64 %place
  %old = load i64, ptr %word
  %new = add i64 %old, 1
  store i64 %new, ptr %word
  ret void
}

; A check nearly always passes.
!0 = !{!"branch_weights", i32 100000, i32 1}
; The root of the regions of memory.
!1 = !{!"memory"}
; The range of a length.
!2 = !{i64 0, i64 4294967296}
