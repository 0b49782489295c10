#include "go_asm.h"
#include "textflag.h"

#define SPLAT(whole, to) \
	MOVL         $(whole), AX; \
	VPBROADCASTD AX, to; \
	VCVTDQ2PS    to, to

// COEFFICIENT looks up each value's piece, Z2, in a table of two registers.
#define COEFFICIENT(low, high, to) \
	VMOVAPS   Z2, to; \
	VPERMI2PS high, low, to

// ACTIVATE works on 16 values. Z0 is x, Z1 its place among the pieces and then t, and Z3 the gate.
#define ACTIVATE(offset) \
	VMOVUPS     offset(DI), Z0; \
	VMOVAPS     Z0, Z1; \
	VFMADD213PS Z25, Z24, Z1; \
	VMAXPS      Z26, Z1, Z1; \
	VMINPS      Z27, Z1, Z1; \
	VCVTTPS2DQ  Z1, Z2; \
	VREDUCEPS   $1, Z1, Z1; \
	COEFFICIENT(Z22, Z23, Z3); \
	COEFFICIENT(Z20, Z21, Z4); \
	VFMADD213PS Z4, Z1, Z3; \
	COEFFICIENT(Z18, Z19, Z4); \
	VFMADD213PS Z4, Z1, Z3; \
	COEFFICIENT(Z16, Z17, Z4); \
	VFMADD213PS Z4, Z1, Z3; \
	VMULPS      Z3, Z0, Z0; \
	VMOVUPS     Z0, offset(DI)

// func activate(y *float32, stride, rows int, a *Activation)
TEXT ·activate(SB), NOSPLIT, $0-32
	MOVQ    y+0(FP), DI
	MOVQ    stride+8(FP), R8
	MOVQ    rows+16(FP), CX
	MOVQ    a+24(FP), SI
	VMOVUPS 0(SI), Z16
	VMOVUPS 64(SI), Z17
	VMOVUPS 128(SI), Z18
	VMOVUPS 192(SI), Z19
	VMOVUPS 256(SI), Z20
	VMOVUPS 320(SI), Z21
	VMOVUPS 384(SI), Z22
	VMOVUPS 448(SI), Z23
	SPLAT(const_piecesPerUnit, Z24)
	SPLAT(const_pieces/2, Z25)
	SPLAT(0, Z26)
	SPLAT(const_pieces-1, Z27)

next:
	ACTIVATE(0)
	ACTIVATE(64)
	ACTIVATE(128)
	ACTIVATE(192)
	LEAQ (DI)(R8*4), DI
	DECQ CX
	JG   next
	VZEROUPPER
	RET
