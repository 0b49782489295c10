#include "textflag.h"

// WIDEN_PEAK takes 16 values into a running peak. It compares their bits without the sign, by which
// a NaN is the largest of all, and so is not lost.
#define WIDEN_PEAK(offset, peak) \
	VMOVUPS offset(SI)(AX*4), Z4; \
	VMULPS  offset(DX)(AX*4), Z4, Z4; \
	VPANDD  Z5, Z4, Z4; \
	VPMAXUD Z4, peak, peak

// func peak(x *float32, stride, rows int, gains []float32) float32
TEXT ·peak(SB), NOSPLIT, $0-52
	MOVQ         x+0(FP), SI
	MOVQ         stride+8(FP), R8
	MOVQ         rows+16(FP), BX
	MOVQ         gains_base+24(FP), DX
	MOVQ         gains_len+32(FP), CX
	VPXORD       Z0, Z0, Z0
	VPXORD       Z1, Z1, Z1
	MOVL         $0x7fffffff, AX
	VPBROADCASTD AX, Z5

row:
	XORQ AX, AX

next:
	WIDEN_PEAK(0, Z0)
	WIDEN_PEAK(64, Z1)
	ADDQ $32, AX
	CMPQ AX, CX
	JL   next
	LEAQ (SI)(R8*4), SI
	DECQ BX
	JG   row

	VPMAXUD       Z1, Z0, Z0
	VEXTRACTI64X4 $1, Z0, Y1
	VPMAXUD       Y1, Y0, Y0
	VEXTRACTI128  $1, Y0, X1
	VPMAXUD       X1, X0, X0
	VPSHUFD       $0x4e, X0, X1
	VPMAXUD       X1, X0, X0
	VPSHUFD       $0xb1, X0, X1
	VPMAXUD       X1, X0, X0
	VMOVSS        X0, ret+48(FP)
	VZEROUPPER
	RET

// func round(bytes []uint8, x, gains []float32, scale float32, zero int32)
TEXT ·round(SB), NOSPLIT, $0-80
	MOVQ         bytes_base+0(FP), DI
	MOVQ         x_base+24(FP), SI
	MOVQ         x_len+32(FP), CX
	MOVQ         gains_base+48(FP), DX
	VBROADCASTSS scale+72(FP), Z1
	MOVL         zero+76(FP), AX
	VPBROADCASTD AX, Z2
	VPXORD       Z3, Z3, Z3

next:
	VMULPS    (SI), Z1, Z0
	VMULPS    (DX), Z0, Z0
	VCVTPS2DQ Z0, Z0
	VPADDD    Z2, Z0, Z0
	VPMAXSD   Z3, Z0, Z0
	VPMOVUSDB Z0, (DI)
	ADDQ      $64, SI
	ADDQ      $64, DX
	ADDQ      $16, DI
	SUBQ      $16, CX
	JG        next
	VZEROUPPER
	RET

// func pairUp(to *pair, x *float32, apart, stride, rows, columns int, scale float32)
TEXT ·pairUp(SB), NOSPLIT, $0-52
	MOVQ         to+0(FP), DI
	MOVQ         x+8(FP), SI
	MOVQ         apart+16(FP), R9
	MOVQ         stride+24(FP), R8
	MOVQ         rows+32(FP), BX
	MOVQ         columns+40(FP), CX
	VBROADCASTSS scale+48(FP), Z2
	MOVL         $0x55555555, AX // the low half of each pair
	KMOVD        AX, K1

row:
	LEAQ (SI)(R9*4), DX
	XORQ AX, AX

next:
	VMULPS    (SI)(AX*4), Z2, Z0
	VMULPS    (DX)(AX*4), Z2, Z1
	VCVTPS2DQ Z0, Z0
	VCVTPS2DQ Z1, Z1
	VPSLLD    $16, Z1, Z1
	VMOVDQU16 Z0, K1, Z1
	VMOVDQU32 Z1, (DI)
	ADDQ      $64, DI
	ADDQ      $16, AX
	CMPQ      AX, CX
	JL        next
	LEAQ      (SI)(R8*4), SI
	DECQ      BX
	JG        row
	VZEROUPPER
	RET
