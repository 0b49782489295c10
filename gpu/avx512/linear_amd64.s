#include "go_asm.h"
#include "textflag.h"

// A row of a tile is summed in four registers, and Z24 to Z27 hold what all rows share.
#define LOAD_SHARED(offset, from) \
	VMOVDQU32 (offset+0)(from), Z24; \
	VMOVDQU32 (offset+64)(from), Z25; \
	VMOVDQU32 (offset+128)(from), Z26; \
	VMOVDQU32 (offset+192)(from), Z27

#define START_ROW(a, b, c, d) \
	VMOVDQA32 Z24, a; \
	VMOVDQA32 Z25, b; \
	VMOVDQA32 Z26, c; \
	VMOVDQA32 Z27, d

#define ADD_GROUP(bytes, a, b, c, d) \
	VPBROADCASTD bytes, Z28; \
	VPDPBUSD     Z24, Z28, a; \
	VPDPBUSD     Z25, Z28, b; \
	VPDPBUSD     Z26, Z28, c; \
	VPDPBUSD     Z27, Z28, d

#define STORE_SUM(offset, sum, scale) \
	VCVTDQ2PS   sum, sum; \
	VMULPS      scale, sum, sum; \
	VFMADD213PS offset(DX), Z28, sum; \
	VMOVUPS     sum, offset(DI)

#define STORE_ROW(a, b, c, d) \
	VBROADCASTSS (SI), Z28; \
	STORE_SUM(0, a, Z24); \
	STORE_SUM(64, b, Z25); \
	STORE_SUM(128, c, Z26); \
	STORE_SUM(192, d, Z27); \
	ADDQ         $4, SI; \
	LEAQ         (DI)(R8*4), DI; \
	DECQ         CX; \
	JZ           done

// func multiplyTile(y *float32, stride int, row []uint8, units []float32, p *panel, bias *float32, ahead *int8, pace int)
TEXT ·multiplyTile(SB), NOSPLIT, $0-96
	MOVQ y+0(FP), DI
	MOVQ stride+8(FP), R8
	MOVQ units_len+48(FP), CX

fetch: // so that the results' memory has come by the time they are ready
	PREFETCHT1 (DI)
	PREFETCHT1 64(DI)
	PREFETCHT1 128(DI)
	PREFETCHT1 192(DI)
	LEAQ       (DI)(R8*4), DI
	DECQ       CX
	JG         fetch

	MOVQ row_base+16(FP), SI // rows 0 to 2
	MOVQ row_len+24(FP), R8
	LEAQ (SI)(R8*2), DI      // rows 3 to 5
	ADDQ R8, DI
	MOVQ R8, CX
	MOVQ p+64(FP), BX
	MOVQ panel_weights(BX), DX
	MOVQ ahead+80(FP), R9
	MOVQ pace+88(FP), R10

	LOAD_SHARED(panel_offsets, BX)
	START_ROW(Z0, Z1, Z2, Z3)
	START_ROW(Z4, Z5, Z6, Z7)
	START_ROW(Z8, Z9, Z10, Z11)
	START_ROW(Z12, Z13, Z14, Z15)
	START_ROW(Z16, Z17, Z18, Z19)
	START_ROW(Z20, Z21, Z22, Z23)
	PCALIGN $64

next:
	LOAD_SHARED(0, DX)
	PREFETCHT1 (R9)
	ADD_GROUP((SI), Z0, Z1, Z2, Z3)
	ADD_GROUP((SI)(R8*1), Z4, Z5, Z6, Z7)
	ADD_GROUP((SI)(R8*2), Z8, Z9, Z10, Z11)
	ADD_GROUP((DI), Z12, Z13, Z14, Z15)
	ADD_GROUP((DI)(R8*1), Z16, Z17, Z18, Z19)
	ADD_GROUP((DI)(R8*2), Z20, Z21, Z22, Z23)
	ADDQ       $(const_Panel*const_group), DX
	ADDQ       $const_group, SI
	ADDQ       $const_group, DI
	ADDQ       R10, R9
	SUBQ       $const_group, CX
	JG         next

	MOVQ y+0(FP), DI
	MOVQ stride+8(FP), R8
	MOVQ units_base+40(FP), SI
	MOVQ units_len+48(FP), CX
	MOVQ bias+72(FP), DX
	LOAD_SHARED(panel_scales, BX)
	STORE_ROW(Z0, Z1, Z2, Z3)
	STORE_ROW(Z4, Z5, Z6, Z7)
	STORE_ROW(Z8, Z9, Z10, Z11)
	STORE_ROW(Z12, Z13, Z14, Z15)
	STORE_ROW(Z16, Z17, Z18, Z19)
	STORE_ROW(Z20, Z21, Z22, Z23)

done:
	VZEROUPPER
	RET
