#include "textflag.h"
#include "go_asm.h"

// func leadingAhead(table []int8, ids [][2]uint32) (count int)
TEXT ·leadingAhead(SB), NOSPLIT, $0-56
	MOVQ  table_base+0(FP), DI
	MOVQ  table_len+8(FP), R9
	MOVQ  ids_base+24(FP), SI
	MOVQ  ids_len+32(FP), CX
	XORL  BX, BX
	TESTQ CX, CX
	JZ    done
	PCALIGN $64

loop:
	MOVL       (const_ahead*8)(SI)(BX*8), AX
	PREFETCHT0 (DI)(AX*1) // which no address can fault
	MOVL       (SI)(BX*8), AX
	CMPQ       AX, R9
	JAE        done
	MOVBLSX    (DI)(AX*1), AX
	CMPL       AX, 4(SI)(BX*8)
	JNE        done
	INCQ       BX
	CMPQ       BX, CX
	JB         loop

done:
	MOVQ BX, count+48(FP)
	RET

// FOUR compares the generations of four IDs with X7.
#define FOUR(offset, into) \
	MOVUPS  (offset)(SI), into  \
	MOVUPS  (offset+16)(SI), X4 \
	SHUFPS  $0xdd, X4, into     \
	PCMPEQL X7, into

// SIXTEEN adds the bits of sixteen IDs to AX.
#define SIXTEEN(first) \
	FOUR(8*first, X0)    \
	FOUR(8*first+32, X1) \
	FOUR(8*first+64, X2) \
	FOUR(8*first+96, X3) \
	PACKSSLW X1, X0      \
	PACKSSLW X3, X2      \
	PACKSSWB X2, X0      \
	PMOVMSKB X0, DX      \
	SHLQ     $first, DX  \
	ORQ      DX, AX

// func firstBits(ids *[64][2]uint32) uint64
TEXT ·firstBits(SB), NOSPLIT, $0-16
	MOVQ    ids+0(FP), SI
	XORL    AX, AX
	PCMPEQL X7, X7
	PSRLL   $31, X7 // four ones
	SIXTEEN(0)
	SIXTEEN(16)
	SIXTEEN(32)
	SIXTEEN(48)
	MOVQ    AX, ret+8(FP)
	RET
