#include "go_asm.h"
#include "textflag.h"

// A row of a strip is two registers.
#define CLEAR_ROW(left, right) \
	VPXORD left, left, left; \
	VPXORD right, right, right

#define ADD_TO_ROW(factor, left, right) \
	VPBROADCASTD factor, Z18; \
	VPDPWSSD     Z16, Z18, left; \
	VPDPWSSD     Z17, Z18, right

#define STORE_ROW(left, right) \
	VCVTDQ2PS left, left; \
	VCVTDQ2PS right, right; \
	VMULPS    Z16, left, left; \
	VMULPS    Z16, right, right; \
	VMOVUPS   left, (DI); \
	VMOVUPS   right, 64(DI); \
	LEAQ      (DI)(R8*4), DI

// func multiplyStrip(c *float32, cRow int, a *pair, aRow, aColumn int, b *pair, bRow, depth int, unit float32)
TEXT ·multiplyStrip(SB), NOSPLIT, $0-68
	MOVQ a+16(FP), SI    // rows 0 to 3
	MOVQ aRow+24(FP), R8
	SHLQ $2, R8          // one row, in bytes
	LEAQ (R8)(R8*2), R9  // three rows
	LEAQ (SI)(R8*4), DI  // rows 4 to 7
	MOVQ aColumn+32(FP), R10
	MOVQ b+40(FP), DX
	MOVQ bRow+48(FP), R11
	MOVQ depth+56(FP), CX
	CLEAR_ROW(Z0, Z1)
	CLEAR_ROW(Z2, Z3)
	CLEAR_ROW(Z4, Z5)
	CLEAR_ROW(Z6, Z7)
	CLEAR_ROW(Z8, Z9)
	CLEAR_ROW(Z10, Z11)
	CLEAR_ROW(Z12, Z13)
	CLEAR_ROW(Z14, Z15)
	PCALIGN $64

next:
	VMOVUPS (DX), Z16
	VMOVUPS 64(DX), Z17
	ADD_TO_ROW((SI), Z0, Z1)
	ADD_TO_ROW((SI)(R8*1), Z2, Z3)
	ADD_TO_ROW((SI)(R8*2), Z4, Z5)
	ADD_TO_ROW((SI)(R9*1), Z6, Z7)
	ADD_TO_ROW((DI), Z8, Z9)
	ADD_TO_ROW((DI)(R8*1), Z10, Z11)
	ADD_TO_ROW((DI)(R8*2), Z12, Z13)
	ADD_TO_ROW((DI)(R9*1), Z14, Z15)
	LEAQ    (SI)(R10*4), SI
	LEAQ    (DI)(R10*4), DI
	LEAQ    (DX)(R11*4), DX
	DECQ    CX
	JG      next

	MOVQ         c+0(FP), DI
	MOVQ         cRow+8(FP), R8
	VBROADCASTSS unit+64(FP), Z16
	STORE_ROW(Z0, Z1)
	STORE_ROW(Z2, Z3)
	STORE_ROW(Z4, Z5)
	STORE_ROW(Z6, Z7)
	STORE_ROW(Z8, Z9)
	STORE_ROW(Z10, Z11)
	STORE_ROW(Z12, Z13)
	STORE_ROW(Z14, Z15)
	VZEROUPPER
	RET

// The least-squares quartic for 2^f from −½ to ½, which is right to 3 parts in a million.
DATA powers<>+0(SB)/4, $0.99999919
DATA powers<>+4(SB)/4, $0.69312197
DATA powers<>+8(SB)/4, $0.24024981
DATA powers<>+12(SB)/4, $0.05591704
DATA powers<>+16(SB)/4, $0.00956051
GLOBL powers<>(SB), RODATA|NOPTR, $20

// No weight is less than 2 to this power, since denormal numbers are slow.
DATA leastExponent<>+0(SB)/4, $-60.0
GLOBL leastExponent<>(SB), RODATA|NOPTR, $4

DATA one<>+0(SB)/4, $1.0
GLOBL one<>(SB), RODATA|NOPTR, $4

// EXPONENTIATE replaces 16 scores with 2^(scale·(score − top)), and adds those to sum.
#define EXPONENTIATE(offset, top, sum) \
	VMOVUPS     offset(DI), Z4; \
	VSUBPS      top, Z4, Z4; \
	VMULPS      Z21, Z4, Z4; \
	VMAXPS      Z4, Z22, Z4; \
	VRNDSCALEPS $0, Z4, Z5; \
	VSUBPS      Z5, Z4, Z4; \
	VMOVAPS     Z20, Z6; \
	VFMADD213PS Z19, Z4, Z6; \
	VFMADD213PS Z18, Z4, Z6; \
	VFMADD213PS Z17, Z4, Z6; \
	VFMADD213PS Z16, Z4, Z6; \
	VSCALEFPS   Z5, Z6, Z6; \
	VADDPS      Z6, sum, sum; \
	VMOVUPS     Z6, offset(DI)

#define NEXT_ROW(loop) \
	ADDQ $(4*const_Strip), DI; \
	CMPQ DI, CX; \
	JB   loop; \
	MOVQ SI, DI

// func softmax(scores []float32, scale float32)
TEXT ·softmax(SB), NOSPLIT, $0-28
	MOVQ         scores_base+0(FP), SI
	MOVQ         scores_len+8(FP), CX
	LEAQ         (SI)(CX*4), CX
	MOVQ         SI, DI
	VBROADCASTSS powers<>+0(SB), Z16
	VBROADCASTSS powers<>+4(SB), Z17
	VBROADCASTSS powers<>+8(SB), Z18
	VBROADCASTSS powers<>+12(SB), Z19
	VBROADCASTSS powers<>+16(SB), Z20
	VBROADCASTSS scale+24(FP), Z21
	VBROADCASTSS leastExponent<>(SB), Z22
	VMOVUPS      (DI), Z0
	VMOVUPS      64(DI), Z1
	CLEAR_ROW(Z2, Z3)

top:
	VMAXPS (DI), Z0, Z0
	VMAXPS 64(DI), Z1, Z1
	NEXT_ROW(top)

exponentiate:
	EXPONENTIATE(0, Z0, Z2)
	EXPONENTIATE(64, Z1, Z3)
	NEXT_ROW(exponentiate)

	VBROADCASTSS one<>(SB), Z4
	VDIVPS       Z2, Z4, Z2
	VDIVPS       Z3, Z4, Z3

normalise:
	VMULPS  (DI), Z2, Z0
	VMULPS  64(DI), Z3, Z1
	VMOVUPS Z0, (DI)
	VMOVUPS Z1, 64(DI)
	NEXT_ROW(normalise)
	VZEROUPPER
	RET
