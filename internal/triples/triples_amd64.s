#include "textflag.h"
#include "go_asm.h"

// AT makes a register the offset, in words, of the slot that an operand holds.
#define AT(operand, register) MOVL operand, register; LEAQ (register)(register*2), register

// bitsAhead is the prefetch distance for the bits that admit IDs, which are mostly in the second-level cache already.
#define bitsAhead 16

// func storeAhead(to, from *Triple, slots *uint32, stride, count int)
TEXT ·storeAhead(SB), NOSPLIT, $0-40
	MOVQ   to+0(FP), DI
	MOVQ   from+8(FP), DX
	MOVQ   slots+16(FP), SI
	MOVQ   stride+24(FP), BX
	MOVQ   count+32(FP), CX
	IMUL3Q $const_ahead, BX, R10
	PCALIGN $64

loop:
	AT((SI)(R10*1), AX)
	PREFETCHT1 (DI)(AX*4)
	PREFETCHT1 8(DI)(AX*4)
	AT((SI), AX)
	MOVQ (DX), R8
	MOVL 8(DX), R9
	MOVQ R8, (DI)(AX*4)
	MOVL R9, 8(DI)(AX*4)
	ADDQ $12, DX
	ADDQ BX, SI
	DECQ CX
	JNZ  loop
	RET

// func storeSoundAhead(to, from *Triple, ids *[2]uint32, count int, first *uint64, generations *int8, slots int) int
TEXT ·storeSoundAhead(SB), NOSPLIT, $0-64
	MOVQ to+0(FP), DI
	MOVQ from+8(FP), DX
	MOVQ ids+16(FP), SI
	MOVQ count+24(FP), CX
	MOVQ first+32(FP), R10
	MOVQ generations+40(FP), R11
	MOVQ slots+48(FP), R12
	MOVQ $0x7f8000007f800000, R13 // the exponents of two floats
	MOVQ R13, X1
	PSHUFD $0, X1, X1
	PCALIGN $64

loop:
	AT((const_ahead*8)(SI), AX)
	PREFETCHT1 (DI)(AX*4)
	PREFETCHT1 8(DI)(AX*4)
	MOVL (bitsAhead*8)(SI), AX
	SHRL $6, AX
	PREFETCHT0 (R10)(AX*8)
	MOVL (SI), AX
	CMPQ AX, R12
	JAE  done
	CMPL 4(SI), $1
	JNE  later
	MOVQ AX, BX
	SHRQ $6, BX
	MOVQ (R10)(BX*8), BX
	BTQ  AX, BX
	JCC  done

admitted:
	// A float is not finite if its exponent is all ones. The fourth belongs to the next move.
	MOVOU    (DX), X0
	PAND     X1, X0
	PCMPEQL  X1, X0
	MOVMSKPS X0, BX
	TESTL    $7, BX
	JNZ      done
	LEAQ     (AX)(AX*2), AX
	MOVQ     (DX), R8
	MOVL     8(DX), R9
	MOVQ     R8, (DI)(AX*4)
	MOVL     R9, 8(DI)(AX*4)
	ADDQ     $12, DX
	ADDQ     $8, SI
	DECQ     CX
	JNZ      loop

done:
	MOVQ count+24(FP), AX
	SUBQ CX, AX
	MOVQ AX, ret+56(FP)
	RET

later:
	MOVBLSX (R11)(AX*1), BX
	CMPL    BX, 4(SI)
	JEQ     admitted
	JMP     done

// func placeAhead(to, from *Triple, slots *uint32, count int)
TEXT ·placeAhead(SB), NOSPLIT, $0-32
	MOVQ to+0(FP), DI
	MOVQ from+8(FP), DX
	MOVQ slots+16(FP), SI
	MOVQ count+24(FP), CX

loop:
	AT((const_ahead*4)(SI), AX)
	PREFETCHT1 (DI)(AX*4)
	PREFETCHT1 (DX)(AX*4)
	AT((SI), AX)
	MOVQ (DX)(AX*4), R8
	MOVL 8(DX)(AX*4), R9
	MOVQ R8, (DI)(AX*4)
	MOVL R9, 8(DI)(AX*4)
	ADDQ $4, SI
	DECQ CX
	JNZ  loop
	RET

// func placeQuadsAhead(to, from *Quad, slots *uint32, count int)
TEXT ·placeQuadsAhead(SB), NOSPLIT, $0-32
	MOVQ to+0(FP), DI
	MOVQ from+8(FP), DX
	MOVQ slots+16(FP), SI
	MOVQ count+24(FP), CX

loop:
	MOVL       (const_ahead*4)(SI), AX
	SHLQ       $4, AX
	PREFETCHT1 (DI)(AX*1)
	PREFETCHT1 (DX)(AX*1)
	MOVL       (SI), AX
	SHLQ       $4, AX
	MOVUPS     (DX)(AX*1), X0
	MOVUPS     X0, (DI)(AX*1)
	ADDQ       $4, SI
	DECQ       CX
	JNZ        loop
	RET

// func storeRotationsAhead(to, from *Quad, ids, changed *[2]uint32, count int) int
TEXT ·storeRotationsAhead(SB), NOSPLIT, $0-48
	MOVQ to+0(FP), DI
	MOVQ from+8(FP), DX
	MOVQ ids+16(FP), SI
	MOVQ changed+24(FP), R8
	MOVQ count+32(FP), CX
	XORQ R9, R9

loop:
	MOVL       (const_ahead*8)(SI), AX
	SHLQ       $4, AX
	PREFETCHT1 (DI)(AX*1)
	MOVL       (SI), AX
	SHLQ       $4, AX
	MOVUPS     (DX), X0
	SHUFPS     $0x39, X0, X0 // W goes last
	MOVUPS     (DI)(AX*1), X1
	CMPPS      X0, X1, $4 // not equal
	MOVMSKPS   X1, BX
	TESTL      BX, BX
	JZ         next
	MOVUPS     X0, (DI)(AX*1)
	MOVQ       (SI), BX
	MOVQ       BX, (R8)(R9*8)
	INCQ       R9

next:
	ADDQ $16, DX
	ADDQ $8, SI
	DECQ CX
	JNZ  loop
	MOVQ R9, ret+40(FP)
	RET

// func prefetch(column unsafe.Pointer, size int, slots *uint32, stride, count int)
TEXT ·prefetch(SB), NOSPLIT, $0-40
	MOVQ column+0(FP), DI
	MOVQ size+8(FP), DX
	MOVQ slots+16(FP), SI
	MOVQ stride+24(FP), BX
	MOVQ count+32(FP), CX
	LEAQ -4(DI)(DX*1), R8 // the first element's last word

loop:
	MOVL       (SI), AX
	IMULQ      DX, AX
	PREFETCHT1 (DI)(AX*1)
	PREFETCHT1 (R8)(AX*1)
	ADDQ       BX, SI
	DECQ       CX
	JNZ        loop
	RET

// func finiteDozens(values *float32, dozens int) bool
TEXT ·finiteDozens(SB), NOSPLIT, $0-17
	MOVQ  values+0(FP), SI
	MOVQ  dozens+8(FP), CX
	XORPS X3, X3

loop:
	// x - x is zero, unless it is NaN.
	MOVUPS (SI), X0
	MOVUPS 16(SI), X1
	MOVUPS 32(SI), X2
	SUBPS  X0, X0
	SUBPS  X1, X1
	SUBPS  X2, X2
	ORPS   X0, X1
	ORPS   X2, X1
	ORPS   X1, X3
	ADDQ   $48, SI
	DECQ   CX
	JNZ    loop

	CMPPS    X3, X3, $3 // unordered
	MOVMSKPS X3, AX
	TESTL    AX, AX
	SETEQ    ret+16(FP)
	RET
